solverscope_library(evidence
  SOURCES benchmark_json.cpp benchmark_text.cpp documents.cpp google_benchmark.cpp inputs.cpp
          integrity.cpp output_guard.cpp reader.cpp writer.cpp
  PUBLIC SolverScope::model SolverScope::system
  PRIVATE SolverScope::json SolverScope::problems fmt::fmt ZLIB::ZLIB)
