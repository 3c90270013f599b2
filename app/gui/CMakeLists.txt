solverscope_library(gui
  SOURCES
    samples.cpp scene.cpp
    jobs/campaign_runner.cpp jobs/candidate_probe.cpp jobs/capture_requests.cpp jobs/cli_process.cpp
    jobs/explainer.cpp jobs/latest_job.cpp jobs/launcher_choice.cpp jobs/results_loader.cpp
    jobs/run_arguments.cpp
    pages/candidates_card.cpp pages/cases_card.cpp pages/filter_bar.cpp pages/launcher_row.cpp
    pages/output_buttons.cpp pages/plan_page.cpp pages/results_page.cpp pages/settings_card.cpp
    pages/sides_row.cpp pages/view_tabs.cpp
    startup/evidence_export.cpp startup/invocation.cpp startup/launch.cpp startup/usage.cpp
    views/chart_builder.cpp views/chart_edits.cpp views/convergence_chart.cpp views/forest_chart.cpp
    views/lifecycle_chart.cpp views/ratios_chart.cpp views/rounds_chart.cpp views/row_marks.cpp
    views/scaling_chart.cpp views/scopes_chart.cpp views/sources.cpp views/view_choice.cpp
    views/views.cpp
    window/keys_sheet.cpp window/main_window.cpp window/main_window_campaign.cpp
    window/main_window_opening.cpp window/main_window_teaching.cpp window/page_rail.cpp
    window/program_dialog.cpp window/run_bar.cpp
  PUBLIC SolverScope::widgets SolverScope::protocol
  PRIVATE SolverScope::environment SolverScope::evidence SolverScope::problems SolverScope::system)
set_target_properties(solverscope_gui PROPERTIES AUTOMOC ON)
add_subdirectory(start)
add_subdirectory(tools)
add_subdirectory(learn)
add_subdirectory(traces)

file(GLOB lessons CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/resources/lessons/*.json")
qt_add_resources(solverscope_gui lessons
  PREFIX / BASE "${PROJECT_SOURCE_DIR}/resources" FILES ${lessons})

solverscope_program(solverscope-gui SOURCES main.cpp PRIVATE SolverScope::gui)
