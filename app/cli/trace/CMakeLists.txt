target_sources(solverscope PRIVATE trace_commands.cpp)
