# SolverScope::worker is a shared library, so that its users need none of its dependencies' headers.
add_library(solverscope_worker SHARED worker.cpp)
add_library(SolverScope::worker ALIAS solverscope_worker)
solverscope_configure(solverscope_worker)
target_link_libraries(solverscope_worker PRIVATE SolverScope::server)
target_link_options(solverscope_worker PRIVATE LINKER:--as-needed,--exclude-libs,ALL)
target_include_directories(solverscope_worker PUBLIC
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include;${PROJECT_SOURCE_DIR}/solvers/include>"
  "$<INSTALL_INTERFACE:include>")
target_compile_features(solverscope_worker PUBLIC cxx_std_20)
set_target_properties(solverscope_worker PROPERTIES EXPORT_NAME worker
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib" INSTALL_RPATH "$ORIGIN/solverscope/runtime")

install(TARGETS solverscope_worker EXPORT worker DESTINATION lib COMPONENT library)
install(EXPORT worker NAMESPACE SolverScope:: DESTINATION lib/cmake/SolverScope COMPONENT library)
install(DIRECTORY include/solverscope DESTINATION include COMPONENT library)
