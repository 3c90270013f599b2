solverscope_library(window_test_support SOURCES window_fixture.cpp
  PUBLIC SolverScope::gui SolverScope::qt_test_support)
target_compile_options(solverscope_window_test_support PRIVATE -O0)

solverscope_test(gui_test
  SOURCES campaign_test.cpp explain_test.cpp export_test.cpp invented_evidence.cpp learn_test.cpp
          plan_test.cpp remote_test.cpp results_test.cpp scene_test.cpp start_test.cpp
          tools_test.cpp views_test.cpp
  PRIVATE SolverScope::window_test_support SolverScope::evidence
  DEPENDS solverscope solverscope-gui solverscope-worker)

solverscope_test(gui_gpu_test GPU SOURCES gpu_test.cpp
  PRIVATE SolverScope::window_test_support SolverScope::campaign
  DEPENDS solverscope solverscope-worker)
add_subdirectory(traces)
