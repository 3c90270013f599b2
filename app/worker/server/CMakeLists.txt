solverscope_library(server SOURCES library_backend.cpp process_memory.cpp server.cpp
  PUBLIC SolverScope::environment SolverScope::protocol fmt::fmt)
