target_sources(solverscope_analysis PRIVATE change_points.cpp levels.cpp trend.cpp)
