# Programs that scripts/benchmark runs. They measure, so they are no tests.
add_custom_target(benchmarks)
add_dependencies(benchmarks solverscope)

function(solverscope_benchmark name)
  solverscope_program(${name} ${ARGN})
  set_target_properties(${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${SOLVERSCOPE_BIN_DIR}/tests/programs")
  add_dependencies(benchmarks ${name})
endfunction()

solverscope_benchmark(read_matrix SOURCES read_matrix.cpp PRIVATE SolverScope::problems)
solverscope_benchmark(counted_sweeps SOURCES counted_sweeps.cpp)
solverscope_benchmark(repeated_solves SOURCES repeated_solves.cpp
  PRIVATE SolverScope::cpu SolverScope::problems SolverScope::worker)
if(SOLVERSCOPE_HAS_CUDA)
  solverscope_benchmark(gpu_floors SOURCES gpu_floors.cu PRIVATE SolverScope::cuda SolverScope::problems)
  solverscope_benchmark(event_flood SOURCES event_flood.cu PRIVATE CUDA::cudart ${CMAKE_DL_LIBS})
endif()
add_subdirectory(peers)
add_subdirectory(traces)
add_subdirectory(timeline)
