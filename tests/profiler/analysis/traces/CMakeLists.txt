target_sources(analysis_test PRIVATE diff_test.cpp findings_test.cpp leak_test.cpp program.cpp
  stats_test.cpp)
target_link_libraries(analysis_test PRIVATE SolverScope::trace_test_support)
