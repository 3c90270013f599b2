if(SOLVERSCOPE_HAS_GUI)
  solverscope_benchmark(timeline_frames SOURCES timeline_frames.cpp PRIVATE SolverScope::gui)
  solverscope_benchmark(window_actions SOURCES window_actions.cpp PRIVATE SolverScope::gui)
endif()
