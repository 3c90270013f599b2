# CPack reads this for each generator. `cpack -D SOLVERSCOPE_HEADLESS=ON` leaves the window out.

set(CPACK_PACKAGE_NAME solverscope)
set(other_package solverscope-headless)
set(components headless)
set(programs bin/solverscope)
if(SOLVERSCOPE_HEADLESS OR NOT CPACK_SOLVERSCOPE_HAS_GUI)
  set(CPACK_PACKAGE_NAME solverscope-headless)
  set(other_package solverscope)
else()
  list(APPEND components window)
  list(APPEND programs bin/solverscope-gui)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "fonts-dejavu-core, qt6-qpa-plugins, ")
endif()
set(CPACK_PACKAGE_FILE_NAME
  "${CPACK_PACKAGE_NAME}-${CPACK_PACKAGE_VERSION}-linux-${CPACK_SOLVERSCOPE_PROCESSOR}")

if(CPACK_GENERATOR STREQUAL "DEB")
  list(APPEND components debian)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
  set(CPACK_DEBIAN_PACKAGE_SECTION science)
  set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA "${CMAKE_CURRENT_LIST_DIR}/../debian/prerm")
  set(CPACK_DEBIAN_PACKAGE_CONFLICTS ${other_package})
  set(CPACK_DEBIAN_PACKAGE_REPLACES ${other_package})
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "libhypre-dev, libpetsc-real-dev, libsuitesparse-dev, openssh-client, python3-venv")
  string(CONCAT CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "SolverScope runs solvers on the CPU and on NVIDIA GPUs beside their peers,\n"
    "accepts a result only on an independent true residual, and records the CUDA\n"
    "traces that explain a difference in time.")

  # NVIDIA's libraries are optional, so the dependencies are those of the programs without them.
  set(worker lib/solverscope/solverscope-cpu-worker)
  if(NOT EXISTS "${CPACK_SOLVERSCOPE_BUILD}/${worker}")
    set(worker bin/solverscope-worker)
  endif()
  list(APPEND programs ${worker})
  list(TRANSFORM programs PREPEND "${CPACK_SOLVERSCOPE_BUILD}/")
  file(WRITE "${CPACK_PACKAGE_DIRECTORY}/_CPack_Packages/debian/control" "")
  execute_process(COMMAND dpkg-shlibdeps -O --warnings=0 ${programs}
    WORKING_DIRECTORY "${CPACK_PACKAGE_DIRECTORY}/_CPack_Packages"
    OUTPUT_VARIABLE libraries OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  string(REPLACE "shlibs:Depends=" "" libraries "${libraries}")
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS "${libraries}")
else()
  list(TRANSFORM components APPEND -runtime OUTPUT_VARIABLE runtimes)
  list(APPEND components ${runtimes})
endif()

set(CPACK_INSTALL_CMAKE_PROJECTS "")
foreach(component IN LISTS components ITEMS library)
  list(APPEND CPACK_INSTALL_CMAKE_PROJECTS "${CPACK_SOLVERSCOPE_BUILD}" SolverScope ${component} /)
endforeach()
