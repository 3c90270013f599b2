target_sources(trace_test PRIVATE
  chrome_test.cpp export_test.cpp imports.cpp nsys_csv_test.cpp nsys_sqlite_test.cpp
  merged_files_test.cpp open_trace_test.cpp)
target_link_libraries(trace_test PRIVATE
  SolverScope::trace_formats fmt::fmt SQLite3::SQLite3 ZLIB::ZLIB)
