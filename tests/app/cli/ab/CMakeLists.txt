target_sources(cli_test PRIVATE any_command_test.cpp pairs_test.cpp trend_test.cpp workers_test.cpp)
if(SOLVERSCOPE_HAS_CUDA)
  solverscope_program(nvtx_ranges SOURCES nvtx_ranges.cpp PRIVATE CUDA::toolkit ${CMAKE_DL_LIBS})
  set_target_properties(nvtx_ranges PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${SOLVERSCOPE_BIN_DIR}/tests/programs")
  add_dependencies(cli_test nvtx_ranges)
endif()
