set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# The programs find their helpers relative to themselves: bin/../lib/solverscope.
set(SOLVERSCOPE_BIN_DIR "${PROJECT_BINARY_DIR}/bin")
set(SOLVERSCOPE_HELPER_DIR "${PROJECT_BINARY_DIR}/lib/solverscope")
set(SOLVERSCOPE_DATA_DIR "${PROJECT_BINARY_DIR}/share/solverscope")

find_program(SOLVERSCOPE_CCACHE ccache)
if(SOLVERSCOPE_CCACHE AND PROJECT_IS_TOP_LEVEL AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER "${SOLVERSCOPE_CCACHE}")
  set(CMAKE_CUDA_COMPILER_LAUNCHER "${SOLVERSCOPE_CCACHE}")
endif()

function(solverscope_configure target)
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}")
  target_compile_options(${target} PRIVATE
    "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-Wshadow;-Wno-missing-field-initializers>")
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 reports overlapping copies inside std::string that do not exist.
    target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:-Wno-restrict>")
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_UNITY_BUILD)
    # In a unity build, GCC takes every source file for a header.
    target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:-Wno-subobject-linkage>")
  endif()
  set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${SOLVERSCOPE_WERROR})
endfunction()

# solverscope_library(NAME SOURCES ... [PUBLIC libraries...] [PRIVATE libraries...])
# declares the static library SolverScope::NAME.
function(solverscope_library name)
  cmake_parse_arguments(ARG "" "" "SOURCES;PUBLIC;PRIVATE" ${ARGN})
  add_library(solverscope_${name} STATIC ${ARG_SOURCES})
  add_library(SolverScope::${name} ALIAS solverscope_${name})
  target_link_libraries(solverscope_${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
  solverscope_configure(solverscope_${name})
endfunction()

# solverscope_program(NAME SOURCES ... [PRIVATE libraries...]) builds bin/NAME.
function(solverscope_program name)
  cmake_parse_arguments(ARG "" "" "SOURCES;PRIVATE" ${ARGN})
  add_executable(${name} ${ARG_SOURCES})
  target_link_libraries(${name} PRIVATE ${ARG_PRIVATE})
  target_link_options(${name} PRIVATE "$<HOST_LINK:LINKER:--as-needed>")
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${SOLVERSCOPE_BIN_DIR}")
  solverscope_configure(${name})
endfunction()

# solverscope_install(TARGET FOLDER COMPONENT) installs a program or a helper below the prefix. It
# looks for libraries in lib/solverscope/runtime, which a .tar.gz has, and where it was linked.
function(solverscope_install target folder component)
  cmake_path(SET runtime "lib/solverscope/runtime")
  cmake_path(RELATIVE_PATH runtime BASE_DIRECTORY "${folder}")
  set_target_properties(${target} PROPERTIES
    INSTALL_RPATH "$ORIGIN/${runtime}" INSTALL_RPATH_USE_LINK_PATH ON)
  # Unlike RUNPATH, RPATH also applies to the libraries that OpenBLAS and libarchive need.
  if(target MATCHES "^solverscope(-gui)?$|worker$")
    target_link_options(${target} PRIVATE "$<HOST_LINK:LINKER:--disable-new-dtags>")
  endif()
  install(TARGETS ${target} DESTINATION "${folder}" COMPONENT ${component})
endfunction()
