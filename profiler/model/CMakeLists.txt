solverscope_library(model
  SOURCES ab_design.cpp code_hashes.cpp configuration.cpp metrics.cpp plan.cpp presets.cpp
  PUBLIC SolverScope::core
  PRIVATE fmt::fmt)
