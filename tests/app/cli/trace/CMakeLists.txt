target_sources(cli_test PRIVATE stats_diff_test.cpp)
target_sources(cli_gpu_test PRIVATE diff_gpu_test.cpp)
target_sources(cli_test PRIVATE export_command_test.cpp reported_traces_test.cpp)
