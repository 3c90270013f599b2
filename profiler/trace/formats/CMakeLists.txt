find_package(simdjson REQUIRED)

solverscope_library(trace_formats
  SOURCES
    chrome_events.cpp chrome_export.cpp chrome_flows.cpp chrome_layout.cpp chrome_parser.cpp
    chrome_reader.cpp csv_export.cpp csv_lines.cpp decimal.cpp distinct_calls.cpp event_words.cpp
    export_assembler.cpp export_notes.cpp export_trace.cpp import_source.cpp json_scanner.cpp
    launch_evidence.cpp nsys_csv.cpp nsys_database.cpp nsys_gpus.cpp nsys_nvtx.cpp nsys_report.cpp
    nsys_sqlite.cpp open_trace.cpp profiler_steps.cpp sqlite_file.cpp trace_assembler.cpp
    used_gpus.cpp work_owners.cpp
  PUBLIC SolverScope::system SolverScope::trace
  PRIVATE fmt::fmt simdjson::simdjson SQLite3::SQLite3 ZLIB::ZLIB)
