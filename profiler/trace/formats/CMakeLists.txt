find_package(simdjson REQUIRED)

solverscope_library(trace_formats
  SOURCES
    event_words.cpp open_trace.cpp trace_folder.cpp
    assembly/distinct_calls.cpp assembly/launch_evidence.cpp assembly/profiler_steps.cpp
    assembly/trace_assembler.cpp assembly/used_gpus.cpp assembly/work_owners.cpp
    chrome/chrome_events.cpp chrome/chrome_export.cpp chrome/chrome_flows.cpp
    chrome/chrome_layout.cpp chrome/chrome_parser.cpp chrome/chrome_reader.cpp
    chrome/json_scanner.cpp
    export/csv_export.cpp export/export_assembler.cpp export/export_notes.cpp
    export/export_trace.cpp
    input/csv_lines.cpp input/decimal.cpp input/import_source.cpp input/sqlite_file.cpp
    nsys/nsys_csv.cpp nsys/nsys_database.cpp nsys/nsys_gpus.cpp nsys/nsys_nvtx.cpp
    nsys/nsys_report.cpp nsys/nsys_sqlite.cpp
  PUBLIC SolverScope::system SolverScope::trace
  PRIVATE SolverScope::json fmt::fmt simdjson::simdjson SQLite3::SQLite3 ZLIB::ZLIB)
