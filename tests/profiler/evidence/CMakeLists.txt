solverscope_test(evidence_test SOURCES evidence_test.cpp output_guard_test.cpp released_formats_test.cpp
  PRIVATE SolverScope::analysis SolverScope::capture SolverScope::evidence SolverScope::json)
