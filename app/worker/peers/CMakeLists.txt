# Each library gets a worker of its own, which is built only if the library is found.

solverscope_library(single_rank SOURCES row_library.cpp single_rank.cpp
  PUBLIC SolverScope::server PRIVATE SolverScope::openblas_kernels)

set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI QUIET COMPONENTS CXX)
if(MPI_FOUND)
  solverscope_library(mpi_ranks SOURCES mpi_ranks.cpp rank.cpp row_library.cpp
    PUBLIC SolverScope::server MPI::MPI_CXX PRIVATE SolverScope::openblas_kernels)
endif()

# The coordinator starts a worker through MPI only if "mpi" is in its name.
function(solverscope_peer name)
  solverscope_program(solverscope-${name}-worker ${ARGN})
  set_target_properties(solverscope-${name}-worker PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${SOLVERSCOPE_HELPER_DIR}")
  add_dependencies(solverscope-worker solverscope-${name}-worker)
  solverscope_install(solverscope-${name}-worker lib/solverscope headless)
  set_property(GLOBAL APPEND PROPERTY SOLVERSCOPE_PEER_WORKERS
    "${SOLVERSCOPE_HELPER_DIR}/solverscope-${name}-worker")
  message(STATUS "SolverScope: building the worker ${name}")
endfunction()

pkg_search_module(PETSC QUIET IMPORTED_TARGET PETSc>=3.16 petsc>=3.16)
if(PETSC_FOUND AND MPI_FOUND)
  # Its flags are those that it was compiled with, and would clash with ours.
  set_property(TARGET PkgConfig::PETSC PROPERTY INTERFACE_COMPILE_OPTIONS "")
  add_library(solverscope_petsc INTERFACE)
  target_link_libraries(solverscope_petsc INTERFACE PkgConfig::PETSC MPI::MPI_CXX)
  solverscope_peer(petsc-mpi SOURCES petsc_worker.cpp PRIVATE SolverScope::mpi_ranks solverscope_petsc)
endif()

find_path(HYPRE_INCLUDE_DIR HYPRE_config.h HINTS "${HYPRE_ROOT}/include" PATH_SUFFIXES hypre NO_CACHE)
find_library(HYPRE_LIBRARY HYPRE HINTS "${HYPRE_ROOT}/lib" "${HYPRE_ROOT}/lib64" NO_CACHE)
if(HYPRE_INCLUDE_DIR AND HYPRE_LIBRARY)
  file(STRINGS "${HYPRE_INCLUDE_DIR}/HYPRE_config.h" hypre_build REGEX "^#define HYPRE_")
  add_library(solverscope_hypre INTERFACE)
  target_link_libraries(solverscope_hypre INTERFACE "${HYPRE_LIBRARY}")
  target_include_directories(solverscope_hypre SYSTEM INTERFACE "${HYPRE_INCLUDE_DIR}")
  set(hypre_worker SOURCES hypre_amg.cpp hypre_worker.cpp PRIVATE solverscope_hypre)
  if(hypre_build MATCHES "HYPRE_USING_CUDA ")
    list(APPEND hypre_worker SolverScope::gpu_identity)
    # A static hypre needs these after it on the linker's command line.
    target_link_libraries(solverscope_hypre INTERFACE
      CUDA::curand CUDA::cusolver CUDA::cusparse CUDA::cublas CUDA::cudart)
  endif()
  if(hypre_build MATCHES "HYPRE_USING_CUDA " AND NOT TARGET SolverScope::cuda)
    message(STATUS "SolverScope: no worker for hypre, because it needs CUDA and this build has none")
  elseif(hypre_build MATCHES "HYPRE_SEQUENTIAL ")
    solverscope_peer(hypre ${hypre_worker} SolverScope::single_rank)
  elseif(MPI_FOUND)
    target_link_libraries(solverscope_hypre INTERFACE MPI::MPI_CXX)
    solverscope_peer(hypre-mpi ${hypre_worker} SolverScope::mpi_ranks)
  endif()
endif()

find_path(CHOLMOD_INCLUDE_DIR cholmod.h PATH_SUFFIXES suitesparse)
find_library(CHOLMOD_LIBRARY cholmod)
if(CHOLMOD_INCLUDE_DIR AND CHOLMOD_LIBRARY)
  add_library(solverscope_cholmod INTERFACE)
  # OpenBLAS comes first, so that CHOLMOD gets it and not a reference BLAS.
  target_link_libraries(solverscope_cholmod INTERFACE PkgConfig::OPENBLAS "${CHOLMOD_LIBRARY}")
  target_include_directories(solverscope_cholmod SYSTEM INTERFACE "${CHOLMOD_INCLUDE_DIR}")
  solverscope_peer(cholmod SOURCES cholmod_worker.cpp
    PRIVATE solverscope_cholmod SolverScope::single_rank)
endif()
