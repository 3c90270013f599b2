solverscope_test(report_test SOURCES
    filter_test.cpp report_test.cpp
    render/latex_test.cpp
  PRIVATE SolverScope::json SolverScope::report)
