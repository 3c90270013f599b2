# What the collector shares with the trace library. It is loaded into other people's programs, so
# it uses the standard library alone.
solverscope_library(trace_record SOURCES api_names.cpp cubin.cpp spool_writer.cpp
  PUBLIC SolverScope::model)
