set(simd_sources dense_kernels.cpp sliced_kernels.cpp vector_kernels.cpp)

solverscope_library(cpu
  SOURCES ${simd_sources} blas_kernels.cpp csr_kernels.cpp multigrid.cpp operations.cpp operator.cpp
          scopes.cpp slice_shapes.cpp sliced_matrix.cpp snapshot.cpp sparse_algebra.cpp
  PUBLIC SolverScope::core
  PRIVATE fmt::fmt hwy::hwy OpenMP::OpenMP_CXX PkgConfig::OPENBLAS)
# Multiply-adds are fused where a kernel says so and nowhere else: compensated sums rely on it.
target_compile_options(solverscope_cpu PRIVATE -O3 -ffp-contract=off)
# The kernels keep vectors in arrays, which needs a vector length that is known when compiling.
target_compile_definitions(solverscope_cpu PRIVATE
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
set_source_files_properties(${simd_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
