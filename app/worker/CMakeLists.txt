add_subdirectory(server)
add_subdirectory(public)

solverscope_library(openblas_kernels SOURCES openblas_kernels.cpp PUBLIC PkgConfig::OPENBLAS)
solverscope_library(nvml SOURCES nvml.cpp PUBLIC SolverScope::model PRIVATE fmt::fmt ${CMAKE_DL_LIBS})
solverscope_library(native_worker
  SOURCES cpu_backend.cpp eigen_backend.cpp gpu_candidates.cpp main.cpp
  PUBLIC SolverScope::cpu SolverScope::server
  PRIVATE SolverScope::nvml SolverScope::openblas_kernels Threads::Threads ${CMAKE_DL_LIBS})

function(solverscope_worker_without_cuda name reason)
  solverscope_program(${name} SOURCES no_gpu_backend.cpp PRIVATE SolverScope::native_worker)
  target_compile_definitions(${name} PRIVATE SOLVERSCOPE_NO_CUDA_REASON="${reason}")
endfunction()

if(TARGET SolverScope::cuda)
  list(JOIN CMAKE_CUDA_ARCHITECTURES " " architectures)
  solverscope_library(gpu_identity SOURCES gpu_identity.cpp
    PUBLIC SolverScope::model SolverScope::cuda CUDA::cudart CUDA::cublas CUDA::cusparse
    PRIVATE SolverScope::nvml fmt::fmt)
  solverscope_program(solverscope-worker SOURCES cuda_backend.cpp
    PRIVATE SolverScope::native_worker SolverScope::gpu_identity)
  target_compile_definitions(solverscope_gpu_identity PRIVATE
    SOLVERSCOPE_CUDA_COMPILER="nvcc ${CMAKE_CUDA_COMPILER_VERSION}"
    SOLVERSCOPE_CUDA_ARCHITECTURES="${architectures}")

  # This worker runs on machines that lack NVIDIA's libraries, where the CUDA one cannot start.
  solverscope_worker_without_cuda(solverscope-cpu-worker
    "the runtime, cuBLAS and cuSPARSE of CUDA ${CUDAToolkit_VERSION_MAJOR} are not installed, or not on LD_LIBRARY_PATH")
  set_target_properties(solverscope-cpu-worker PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${SOLVERSCOPE_HELPER_DIR}")
  add_dependencies(solverscope-worker solverscope-cpu-worker)
  solverscope_install(solverscope-cpu-worker lib/solverscope headless)
else()
  solverscope_worker_without_cuda(solverscope-worker
    "this build has no CUDA: ${SOLVERSCOPE_NO_CUDA_REASON}")
endif()
solverscope_install(solverscope-worker bin headless)
add_subdirectory(eigen)
if(SOLVERSCOPE_PEERS)
  add_subdirectory(peers)
endif()
# The coordinator would take the worker of an earlier configuration for one of this build.
get_property(peer_workers GLOBAL PROPERTY SOLVERSCOPE_PEER_WORKERS)
foreach(name IN ITEMS petsc-mpi hypre hypre-mpi cholmod)
  if(NOT "${SOLVERSCOPE_HELPER_DIR}/solverscope-${name}-worker" IN_LIST peer_workers)
    file(REMOVE "${SOLVERSCOPE_HELPER_DIR}/solverscope-${name}-worker")
  endif()
endforeach()

file(GLOB_RECURSE python_sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
  python/*.py)
foreach(source IN LISTS python_sources)
  configure_file("${source}" "${SOLVERSCOPE_HELPER_DIR}/${source}" COPYONLY)
endforeach()
install(DIRECTORY python DESTINATION lib/solverscope COMPONENT headless
  FILES_MATCHING PATTERN *.py PATTERN *.toml PATTERN __pycache__ EXCLUDE)
