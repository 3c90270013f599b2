target_sources(analysis_test PRIVATE
    program.cpp stats_test.cpp steps_test.cpp
    account/account_test.cpp
    attribution/attribution_test.cpp
    diff/diff_test.cpp
    findings/findings_test.cpp findings/leak_test.cpp
    kernels/kernels_test.cpp
    ranks/ranks_test.cpp)
target_link_libraries(analysis_test PRIVATE SolverScope::trace_test_support)
