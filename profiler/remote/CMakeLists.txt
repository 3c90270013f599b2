solverscope_library(remote
  SOURCES
    connection.cpp greeting.cpp link.cpp mirror.cpp remote_command.cpp scratch.cpp server.cpp
    session.cpp terminal_handover.cpp
  PUBLIC SolverScope::capture SolverScope::evidence SolverScope::protocol
  PRIVATE SolverScope::environment fmt::fmt)
