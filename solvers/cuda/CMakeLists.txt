solverscope_library(cuda
  SOURCES
    arena.cpp nvtx_range.cpp probes.cpp ready_job.cpp runtime.cpp scopes.cpp snapshot.cpp workspace.cpp
    kernels/device_kernels.cu kernels/jacobi.cu kernels/survey.cu
    layouts/matrix_layout.cpp layouts/set_up_context.cu layouts/sliced_matrix.cu
    layouts/tiled_matrix.cu layouts/triangle.cu
    modes/device_mode.cpp modes/graph_mode.cpp modes/host_mode.cu modes/loop_graph.cpp
    modes/persistent_mode.cpp
    multigrid/cycle_kernels.cu multigrid/device_multigrid.cpp multigrid/set_up.cu
    multigrid/sparse_product.cu
    persistent/persistent_plan.cpp persistent/resident_dense.cu persistent/resident_sparse.cu
    persistent/streaming.cu
    vendor/cublas_product.cpp vendor/cusparse_handle.cpp vendor/cusparse_product.cpp
  PUBLIC SolverScope::core
  PRIVATE CUDA::cublas CUDA::cudart CUDA::cusparse fmt::fmt ${CMAKE_DL_LIBS})
target_compile_options(solverscope_cuda PRIVATE
  "$<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr;--extended-lambda;-Xcompiler=-Wall,-Wextra,-Wno-missing-field-initializers>")
