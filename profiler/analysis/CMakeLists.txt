solverscope_library(analysis
  SOURCES estimators.cpp lifecycle_rows.cpp medians.cpp ratios.cpp row_key.cpp throughput.cpp
          break_even.cpp capture_match.cpp ranking.cpp rounds.cpp
  PUBLIC SolverScope::model SolverScope::trace
  PRIVATE fmt::fmt)
add_subdirectory(traces)
add_subdirectory(strict)
add_subdirectory(trend)
