# What times a command from outside, and an NVTX range from inside.

solverscope_program(solverscope-run-timer SOURCES run_timer.cpp)
set_target_properties(solverscope-run-timer PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${SOLVERSCOPE_HELPER_DIR}")
solverscope_install(solverscope-run-timer lib/solverscope headless)
add_custom_target(timers)
add_dependencies(timers solverscope-run-timer)

if(SOLVERSCOPE_HAS_CUDA)
  add_library(solverscope-range-timer MODULE range_timer.cpp)
  solverscope_configure(solverscope-range-timer)
  target_link_libraries(solverscope-range-timer PRIVATE CUDA::toolkit ${CMAKE_DL_LIBS})
  # As with the collector, the timed program may bring an older libstdc++.
  target_link_options(solverscope-range-timer PRIVATE
    -static-libstdc++ "LINKER:--exclude-libs,ALL,--as-needed,-z,nodelete")
  set_target_properties(solverscope-range-timer PROPERTIES
    CXX_VISIBILITY_PRESET hidden LIBRARY_OUTPUT_DIRECTORY "${SOLVERSCOPE_HELPER_DIR}")
  solverscope_install(solverscope-range-timer lib/solverscope headless)
  add_dependencies(timers solverscope-range-timer)
endif()
