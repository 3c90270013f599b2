target_sources(solverscope_analysis PRIVATE
  bootstrap.cpp causes.cpp comparability.cpp comparison.cpp controls.cpp noise.cpp paired.cpp
  samples.cpp sides.cpp stored_comparison.cpp verdict.cpp)
