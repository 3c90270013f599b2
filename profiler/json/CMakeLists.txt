solverscope_library(json
  SOURCES codec.cpp parse.cpp
  PUBLIC SolverScope::model nlohmann_json::nlohmann_json
  PRIVATE fmt::fmt)
