find_package(Eigen3 3.4 QUIET NO_MODULE)
if(NOT Eigen3_FOUND)
  message(NOTICE "SolverScope: building without eigen-cg: Eigen 3.4 was not found")
  return()
endif()

function(solverscope_eigen_module name)
  set(target solverscope_eigen_${name})
  add_library(${target} MODULE eigen_module.cpp)
  solverscope_configure(${target})
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/solvers/include")
  target_link_libraries(${target} PRIVATE Eigen3::Eigen OpenMP::OpenMP_CXX)
  # GCC 12 finds undefined values in its own AVX-512 header.
  target_compile_options(${target} PRIVATE -O3 ${ARGN}
    $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized> -Wno-uninitialized)
  string(JOIN " " flags -O3 ${ARGN})
  target_compile_definitions(${target} PRIVATE SOLVERSCOPE_EIGEN_FLAGS="${flags}")
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME solverscope-eigen-${name}
    LIBRARY_OUTPUT_DIRECTORY "${SOLVERSCOPE_HELPER_DIR}"
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON)
  add_dependencies(solverscope-worker ${target})
  solverscope_install(${target} lib/solverscope headless)
endfunction()

solverscope_eigen_module(baseline)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  solverscope_eigen_module(avx2 -mavx2 -mfma)
  solverscope_eigen_module(avx512 -mavx512f -mavx512dq -mavx512vl -mavx512bw -mfma)
  # The other two builds have the same source, so clang-tidy skips them.
  set_target_properties(solverscope_eigen_avx2 solverscope_eigen_avx512 PROPERTIES
    EXPORT_COMPILE_COMMANDS OFF)
endif()
