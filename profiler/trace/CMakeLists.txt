add_subdirectory(record)

find_library(SOLVERSCOPE_ZSTD_LIBRARY zstd REQUIRED)
find_path(SOLVERSCOPE_ZSTD_INCLUDE_DIR zstd.h REQUIRED)

solverscope_library(trace
  SOURCES
    context_blocks.cpp gpu_numbers.cpp
    call_classes.cpp contradicted_times.cpp memory_bound.cpp missing_work.cpp range_members.cpp
    calls.cpp counts.cpp file_events.cpp file_sections.cpp file_tables.cpp graph_loops.cpp health.cpp recording.cpp
    spans.cpp spool_reader.cpp string_pool.cpp trace.cpp trace_file.cpp
  PUBLIC SolverScope::model SolverScope::trace_record
  PRIVATE fmt::fmt "${SOLVERSCOPE_ZSTD_LIBRARY}")
target_include_directories(solverscope_trace SYSTEM PRIVATE "${SOLVERSCOPE_ZSTD_INCLUDE_DIR}")
add_subdirectory(formats)
add_subdirectory(index)
