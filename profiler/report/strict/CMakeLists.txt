target_sources(solverscope_report PRIVATE cause_tables.cpp strict_report.cpp strict_tables.cpp)
