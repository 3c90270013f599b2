target_sources(solverscope_report PRIVATE
  account_tables.cpp attribution_tables.cpp diff_tables.cpp rank_tables.cpp trace_json.cpp
  trace_reports.cpp trace_tables.cpp)
