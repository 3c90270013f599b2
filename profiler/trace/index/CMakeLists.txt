target_sources(solverscope_trace PRIVATE
  event_subset.cpp lane_index.cpp level_index.cpp packed_times.cpp sorted_times.cpp trace_index.cpp)
