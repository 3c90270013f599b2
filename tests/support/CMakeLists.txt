solverscope_library(test_support
  SOURCES archives.cpp files.cpp mesh_systems.cpp systems.cpp
  PUBLIC SolverScope::problems
  PRIVATE LibArchive::LibArchive)
target_compile_definitions(solverscope_test_support PRIVATE
  SOLVERSCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
