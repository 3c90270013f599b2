solverscope_test(analysis_test SOURCES break_even_test.cpp ratios_test.cpp strict/causes_test.cpp
  strict/controls_test.cpp strict/paired_test.cpp strict/strict_test.cpp trend/trend_test.cpp
  PRIVATE SolverScope::analysis)
add_subdirectory(traces)
