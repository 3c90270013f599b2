solverscope_library(core SOURCES arguments.cpp names.cpp options.cpp multigrid/cycle.cpp
  PRIVATE fmt::fmt)
target_include_directories(solverscope_core PUBLIC
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/solvers/include>" "$<INSTALL_INTERFACE:include>")
target_compile_features(solverscope_core PUBLIC cxx_std_20)
