solverscope_test(install_test SOURCES library_test.cpp package_test.cpp
  PRIVATE SolverScope::cli_test_support DEPENDS programs solverscope_worker)
target_compile_definitions(install_test PRIVATE
  SOLVERSCOPE_CMAKE="${CMAKE_COMMAND}" SOLVERSCOPE_CPACK="${CMAKE_CPACK_COMMAND}"
  SOLVERSCOPE_HAS_CUDA=$<IF:$<BOOL:${SOLVERSCOPE_HAS_CUDA}>,true,false>
  SOLVERSCOPE_HAS_GUI=$<IF:$<BOOL:${SOLVERSCOPE_HAS_GUI}>,true,false>)

# The tests build the example as its user would. Here it gets our warnings and clang-tidy.
add_library(solverscope_heat_rod OBJECT "${PROJECT_SOURCE_DIR}/resources/examples/library/heat_rod.cpp")
target_link_libraries(solverscope_heat_rod PRIVATE SolverScope::cpu)
solverscope_configure(solverscope_heat_rod)
add_library(solverscope_sor OBJECT "${PROJECT_SOURCE_DIR}/resources/examples/worker/sor_worker.cpp")
target_link_libraries(solverscope_sor PRIVATE SolverScope::worker)
solverscope_configure(solverscope_sor)

# Whoever links the installed archives needs their compiler, sanitizers and OpenMP.
set(toolchain "")
foreach(name IN ITEMS CMAKE_CXX_COMPILER CMAKE_CXX_FLAGS CMAKE_EXE_LINKER_FLAGS OpenMP_CXX_FLAGS
                      OpenMP_CXX_LIB_NAMES OpenMP_omp_LIBRARY)
  if(name MATCHES "^CMAKE" OR OpenMP_omp_LIBRARY)
    string(APPEND toolchain "set(${name} [[${${name}}]] CACHE STRING \"\")\n")
  endif()
endforeach()
file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/toolchain.cmake" "${toolchain}")
