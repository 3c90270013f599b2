solverscope_test(system_test SOURCES private_paths_test.cpp system_test.cpp
  PRIVATE SolverScope::system)
