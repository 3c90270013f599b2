# find_package(SolverScope) gives SolverScope::cpu and SolverScope::problems.
# find_package(SolverScope COMPONENTS cuda) adds SolverScope::cuda.
# find_package(SolverScope COMPONENTS worker) gives only SolverScope::worker, which needs no other
# package.

include("${CMAKE_CURRENT_LIST_DIR}/worker.cmake" OPTIONAL)
if(SolverScope_FIND_COMPONENTS STREQUAL "worker" AND TARGET SolverScope::worker)
  set(SolverScope_worker_FOUND ON)
  return()
endif()

include(CMakeFindDependencyMacro)
find_dependency(fmt)
find_dependency(hwy)
find_dependency(OpenMP COMPONENTS CXX)
find_dependency(ZLIB)
find_dependency(LibArchive)
find_dependency(PkgConfig)
pkg_check_modules(OPENBLAS QUIET IMPORTED_TARGET openblas)
if(NOT OPENBLAS_FOUND)
  set(SolverScope_FOUND OFF)
  set(SolverScope_NOT_FOUND_MESSAGE "It needs OpenBLAS, which pkg-config does not find.")
  return()
endif()
include("${CMAKE_CURRENT_LIST_DIR}/cpu.cmake")

if("cuda" IN_LIST SolverScope_FIND_COMPONENTS AND EXISTS "${CMAKE_CURRENT_LIST_DIR}/cuda.cmake")
  find_package(CUDAToolkit 12.4 QUIET)
  if(CUDAToolkit_FOUND)
    include("${CMAKE_CURRENT_LIST_DIR}/cuda.cmake")
  endif()
endif()

foreach(SolverScope_part IN LISTS SolverScope_FIND_COMPONENTS)
  if(TARGET SolverScope::${SolverScope_part})
    set(SolverScope_${SolverScope_part}_FOUND ON)
  elseif(SolverScope_FIND_REQUIRED_${SolverScope_part})
    set(SolverScope_FOUND OFF)
    string(CONCAT SolverScope_NOT_FOUND_MESSAGE
      "There is no component ${SolverScope_part}. There are cpu, problems, worker and, if it was built "
      "with CUDA and the toolkit is found, cuda.")
  endif()
endforeach()
