solverscope_library(notes SOURCES notes.cpp PRIVATE SolverScope::system fmt::fmt)
