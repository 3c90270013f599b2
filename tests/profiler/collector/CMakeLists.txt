if(NOT TARGET solverscope_collector)
  return()
endif()

# Stands in for the driver and for CUPTI's recording, so that the collector runs without a GPU.
add_library(simulated_driver MODULE simulated_driver.cpp)
solverscope_configure(simulated_driver)
target_link_libraries(simulated_driver PRIVATE CUDA::toolkit)
target_link_options(simulated_driver PRIVATE LINKER:-soname,libcuda.so.1)
set_target_properties(simulated_driver PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY "${SOLVERSCOPE_BIN_DIR}/tests/programs")
solverscope_program(simulated_cupti SOURCES simulated_cupti.cpp simulated_program.cpp
  PRIVATE CUDA::cupti ${CMAKE_DL_LIBS})
add_dependencies(simulated_cupti simulated_driver)
set_target_properties(simulated_cupti PROPERTIES ENABLE_EXPORTS ON)

solverscope_program(known_calls SOURCES known_calls.cu
  PRIVATE CUDA::cudart Threads::Threads ${CMAKE_DL_LIBS})
# The tests of stacks look for its lines.
target_compile_options(known_calls PRIVATE -g)
# Linked as CUDA it gets no run path, and so misses a toolkit that is not on the loader's path.
set_target_properties(known_calls PROPERTIES LINKER_LANGUAGE CXX)
solverscope_program(hard_to_record SOURCES hard_to_record.cu PRIVATE CUDA::cudart ${CMAKE_DL_LIBS})
set_target_properties(hard_to_record PROPERTIES CUDA_SEPARABLE_COMPILATION ON
  CUDA_RESOLVE_DEVICE_SYMBOLS ON CUDA_ARCHITECTURES 80 LINKER_LANGUAGE CXX)
set_target_properties(simulated_cupti known_calls hard_to_record PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${SOLVERSCOPE_BIN_DIR}/tests/programs")

solverscope_library(collector_test_support SOURCES capture.cpp
  PUBLIC SolverScope::trace_test_support PRIVATE SolverScope::test_support)

solverscope_test(collector_test SOURCES collector_test.cpp
  PRIVATE SolverScope::collector_test_support ${CMAKE_DL_LIBS}
  DEPENDS solverscope_collector simulated_cupti known_calls)

solverscope_test(collector_gpu_test GPU SOURCES collector_gpu_test.cpp hard_to_record_gpu_test.cpp
  PRIVATE SolverScope::collector_test_support SolverScope::analysis
  DEPENDS solverscope_collector known_calls hard_to_record)
