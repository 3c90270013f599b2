solverscope_library(trace_test_support SOURCES traces.cpp PUBLIC SolverScope::trace)

solverscope_test(trace_test
  SOURCES
    memory_bound_test.cpp sparse_column_test.cpp
    calls/call_classes_test.cpp calls/counts_test.cpp calls/range_members_test.cpp
    file/trace_file_test.cpp
    health/contradicted_times_test.cpp health/graph_loops_test.cpp health/health_test.cpp
    record/cubin_test.cpp
    recording/recording_test.cpp recording/stacks_test.cpp
  PRIVATE SolverScope::trace_test_support ${CMAKE_DL_LIBS})
add_library(known_lines MODULE recording/known_lines.cpp)
solverscope_configure(known_lines)
target_compile_options(known_lines PRIVATE -g)
set_target_properties(known_lines PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY "${SOLVERSCOPE_BIN_DIR}/tests/programs")
add_dependencies(trace_test known_lines)
add_subdirectory(index)
add_subdirectory(formats)
