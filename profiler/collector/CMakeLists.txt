if(NOT SOLVERSCOPE_HAS_CUDA)
  return()
endif()
if(NOT TARGET CUDA::cupti)
  message(NOTICE "SolverScope: building without the collector: the CUDA toolkit has no CUPTI")
  return()
endif()

add_library(solverscope_collector SHARED
  activity.cpp api_table.cpp buffer_pool.cpp collector.cpp driver_library.cpp injection.cpp
  loaded_libraries.cpp process_endings.cpp resource_tracker.cpp shared_spool.cpp wide_nvtx.cpp
  counters/counter_recorder.cpp counters/pm_session.cpp
  stacks/python_frames.cpp stacks/stack_recorder.cpp stacks/stack_table.cpp)
solverscope_configure(solverscope_collector)
target_link_libraries(solverscope_collector PRIVATE
  SolverScope::trace_record CUDA::cupti Threads::Threads ${CMAKE_DL_LIBS})

# The traced program may bring an older libstdc++, as Conda does, so the collector carries its own.
# CUPTI keeps pointers into the library, so it is never unloaded.
set(exports "${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
target_link_options(solverscope_collector PRIVATE
  -static-libstdc++ "LINKER:--version-script=${exports},--as-needed,-z,nodelete")
set_target_properties(solverscope_collector PROPERTIES
  OUTPUT_NAME solverscope-collector
  LIBRARY_OUTPUT_DIRECTORY "${SOLVERSCOPE_HELPER_DIR}"
  LINK_DEPENDS "${exports}")
solverscope_install(solverscope_collector lib/solverscope headless)
