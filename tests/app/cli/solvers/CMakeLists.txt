solverscope_test(solvers_cli_test
  SOURCES amg_test.cpp functions_test.cpp peers_test.cpp tune_test.cpp variants_test.cpp
  PRIVATE SolverScope::cli_test_support DEPENDS solverscope)
target_sources(cli_gpu_test PRIVATE solvers_gpu_test.cpp)
