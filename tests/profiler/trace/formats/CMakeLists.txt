target_sources(trace_test PRIVATE
    imports.cpp open_trace_test.cpp
    assembly/merged_files_test.cpp
    chrome/chrome_test.cpp
    export/export_test.cpp
    nsys/nsys_csv_test.cpp nsys/nsys_sqlite_test.cpp)
target_link_libraries(trace_test PRIVATE
  SolverScope::trace_formats fmt::fmt SQLite3::SQLite3 ZLIB::ZLIB)
