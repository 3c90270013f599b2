solverscope_test(campaign_test SOURCES cpu_choice_test.cpp gate_test.cpp schedule_test.cpp
  PRIVATE SolverScope::campaign)
