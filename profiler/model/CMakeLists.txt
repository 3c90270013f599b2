pkg_check_modules(UTF8PROC REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)
solverscope_library(model
  SOURCES ab_design.cpp code_hashes.cpp configuration.cpp metrics.cpp plan.cpp presets.cpp
          campaign.cpp candidate.cpp variant.cpp
  PUBLIC SolverScope::core PkgConfig::UTF8PROC
  PRIVATE fmt::fmt)
