solverscope_test(campaign_test SOURCES
    checks/gate_test.cpp
    checks/tolerance_search_test.cpp
    run/sampling_test.cpp
    setup/variant_test.cpp
    machine/cpu_choice_test.cpp
    setup/schedule_test.cpp
  PRIVATE SolverScope::campaign)
