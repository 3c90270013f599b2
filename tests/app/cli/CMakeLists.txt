solverscope_library(cli_test_support SOURCES cli.cpp
  PUBLIC SolverScope::campaign SolverScope::json SolverScope::test_support GTest::gmock)

add_library(simulated_nvml MODULE simulated_nvml.cpp)
solverscope_configure(simulated_nvml)
set_target_properties(simulated_nvml PROPERTIES OUTPUT_NAME nvidia-ml SUFFIX .so.1
  LIBRARY_OUTPUT_DIRECTORY "${SOLVERSCOPE_BIN_DIR}/tests/simulated-nvml")

solverscope_test(cli_test SOURCES audit_test.cpp commands_test.cpp compare_test.cpp
  fairness_test.cpp faults_test.cpp foreign_evidence_test.cpp libraries_test.cpp machine_test.cpp resume_test.cpp
  trust_test.cpp verify_test.cpp
  benchmark_files_test.cpp defaults_test.cpp outputs_test.cpp reported_test.cpp
  PRIVATE SolverScope::cli_test_support DEPENDS solverscope simulated_nvml)
target_compile_definitions(cli_test PRIVATE
  SOLVERSCOPE_HAS_CUDA=$<IF:$<BOOL:${SOLVERSCOPE_HAS_CUDA}>,true,false>
  SOLVERSCOPE_HAS_GUI=$<IF:$<BOOL:${SOLVERSCOPE_HAS_GUI}>,true,false>)

solverscope_test(cli_gpu_test GPU SOURCES gpu_test.cpp
  PRIVATE SolverScope::cli_test_support DEPENDS solverscope)
add_subdirectory(trace)
add_subdirectory(capture)
add_subdirectory(remote)
add_subdirectory(solvers)
add_subdirectory(ab)
