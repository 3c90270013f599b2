# Object libraries, because nothing refers to a test by name and an archive would drop it.
foreach(suite multigrid_suite policy_suite safeguard_suite)
  add_library(solverscope_${suite} OBJECT core/${suite}.cpp)
  target_link_libraries(solverscope_${suite} PUBLIC
    SolverScope::campaign SolverScope::test_support GTest::gmock)
  target_compile_options(solverscope_${suite} PRIVATE -O1)
  solverscope_configure(solverscope_${suite})
endforeach()

solverscope_test(problems_test SOURCES
    problems/built_in_test.cpp problems/files_test.cpp problems/formats_test.cpp
    problems/near_null_test.cpp
  PRIVATE fmt::fmt)

solverscope_test(cpu_test SOURCES cpu/cpu_test.cpp cpu/multigrid_test.cpp cpu/sliced_matrix_test.cpp
  PRIVATE SolverScope::cpu solverscope_multigrid_suite
    solverscope_policy_suite solverscope_safeguard_suite hwy::hwy)

if(SOLVERSCOPE_HAS_CUDA)
  solverscope_test(cuda_gpu_test GPU SOURCES cuda/cuda_dispatch_test.cpp cuda/cuda_test.cpp
      cuda/multigrid_gpu_test.cpp cuda/sparse_layouts_gpu_test.cpp
    PRIVATE SolverScope::cpu SolverScope::cuda solverscope_multigrid_suite
      solverscope_policy_suite solverscope_safeguard_suite CUDA::cudart)
endif()
