add_subdirectory(record)

find_library(SOLVERSCOPE_ZSTD_LIBRARY zstd REQUIRED)
find_path(SOLVERSCOPE_ZSTD_INCLUDE_DIR zstd.h REQUIRED)
find_library(SOLVERSCOPE_DW_LIBRARY dw REQUIRED)

solverscope_library(trace
  SOURCES
    attributes.cpp memory_bound.cpp string_pool.cpp trace.cpp
    calls/call_classes.cpp calls/calls.cpp calls/counts.cpp calls/range_members.cpp calls/spans.cpp
    file/file_counters.cpp file/file_events.cpp file/file_sections.cpp file/file_tables.cpp
    file/trace_file.cpp
    health/contradicted_times.cpp health/graph_loops.cpp health/health.cpp health/missing_work.cpp
    recording/context_blocks.cpp recording/gpu_numbers.cpp recording/recording.cpp
    recording/spool_reader.cpp recording/spool_stacks.cpp recording/symbols.cpp
  PUBLIC SolverScope::model SolverScope::trace_record
  PRIVATE fmt::fmt "${SOLVERSCOPE_ZSTD_LIBRARY}" "${SOLVERSCOPE_DW_LIBRARY}")
target_include_directories(solverscope_trace SYSTEM PRIVATE "${SOLVERSCOPE_ZSTD_INCLUDE_DIR}")
add_subdirectory(formats)
add_subdirectory(index)
