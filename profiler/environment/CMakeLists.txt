string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
string(STRIP "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}}" flags)
set(build_info "${CMAKE_CURRENT_BINARY_DIR}/build_info.hpp")

add_custom_target(solverscope_build_info
  COMMAND "${CMAKE_COMMAND}" "-DSOURCE_DIR=${PROJECT_SOURCE_DIR}" "-DOUTPUT=${build_info}"
          "-DVERSION=${PROJECT_VERSION}" "-DFLAGS=${flags}"
          "-DCOMPILER=${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}"
          -P "${CMAKE_CURRENT_SOURCE_DIR}/build_info.cmake"
  BYPRODUCTS "${build_info}"
  COMMENT "Checking the source revision"
  VERBATIM)

solverscope_library(environment
  SOURCES host.cpp
  PUBLIC SolverScope::model
  PRIVATE SolverScope::system fmt::fmt)
target_include_directories(solverscope_environment SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
add_dependencies(solverscope_environment solverscope_build_info)

pkg_check_modules(HWLOC REQUIRED IMPORTED_TARGET GLOBAL hwloc>=2.4)
solverscope_library(cpus SOURCES cpu_load.cpp cpu_topology.cpp
  PRIVATE SolverScope::core PkgConfig::HWLOC)
