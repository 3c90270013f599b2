solverscope_library(trace_test_support SOURCES traces.cpp PUBLIC SolverScope::trace)

solverscope_test(trace_test
  SOURCES counts_test.cpp graph_loops_test.cpp health_test.cpp recording_test.cpp trace_file_test.cpp
    cubin_test.cpp call_classes_test.cpp contradicted_times_test.cpp memory_bound_test.cpp range_members_test.cpp
  PRIVATE SolverScope::trace_test_support)
add_subdirectory(index)
add_subdirectory(formats)
