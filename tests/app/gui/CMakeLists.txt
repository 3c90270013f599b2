solverscope_library(window_test_support SOURCES window_fixture.cpp
  PUBLIC SolverScope::gui SolverScope::qt_test_support)
target_compile_options(solverscope_window_test_support PRIVATE -O0)

solverscope_test(gui_test
  SOURCES
    invented_evidence.cpp layers_test.cpp
    jobs/capture_requests_test.cpp jobs/explain_test.cpp jobs/matrix_survey_test.cpp
    pages/learn/learn_test.cpp pages/learn/notes_test.cpp
    pages/plan/matrix_test.cpp pages/plan/plan_test.cpp pages/plan/variants_test.cpp
    pages/results/results_test.cpp
    pages/start/start_test.cpp
    pages/tools/tools_test.cpp
    pages/traces/investigation_test.cpp pages/traces/traces_test.cpp
    startup/export_test.cpp startup/invocation_test.cpp startup/trace_export_test.cpp
    views/setup_views_test.cpp views/views_test.cpp
    window/campaign_test.cpp window/commands_test.cpp
    window/remote_test.cpp window/scene_test.cpp window/tune_test.cpp
  PRIVATE SolverScope::window_test_support SolverScope::evidence
  DEPENDS solverscope solverscope-gui solverscope-worker)

solverscope_test(gui_gpu_test GPU SOURCES gpu_test.cpp
  PRIVATE SolverScope::window_test_support SolverScope::campaign
  DEPENDS solverscope solverscope-worker)
