solverscope_library(gui
  SOURCES
    jobs/campaign_runner.cpp jobs/candidate_probe.cpp jobs/capture_requests.cpp jobs/cli_process.cpp
    jobs/explainer.cpp jobs/latest_job.cpp jobs/launcher_choice.cpp jobs/results_loader.cpp
    jobs/matrix_survey.cpp jobs/run_arguments.cpp
    pages/export_dialog.cpp pages/output_buttons.cpp
    pages/learn/facts_costs.cpp pages/learn/facts_numerics.cpp pages/learn/facts_verdict.cpp
    pages/learn/learn_page.cpp pages/learn/lesson.cpp pages/learn/lesson_bar.cpp
    pages/learn/facts_setup.cpp pages/learn/facts_starvation.cpp pages/learn/lesson_data.cpp
    pages/learn/notes_file.cpp pages/learn/slides.cpp
    pages/plan/candidates_card.cpp pages/plan/cases_card.cpp pages/plan/commands_card.cpp
    pages/plan/launcher_row.cpp
    pages/plan/matrix_card.cpp pages/plan/plan_chooser.cpp pages/plan/plan_page.cpp
    pages/plan/settings_card.cpp pages/plan/sides_row.cpp pages/plan/solver_dialog.cpp
    pages/plan/tune_box.cpp pages/plan/variant_dialog.cpp pages/plan/variant_list.cpp
    pages/results/filter_bar.cpp pages/results/recipe_panel.cpp pages/results/results_page.cpp
    pages/results/view_tabs.cpp
    pages/start/entry_list.cpp pages/start/machine_card.cpp pages/start/start_page.cpp
    pages/tools/tool_form.cpp pages/tools/tools.cpp pages/tools/tools_page.cpp
    pages/traces/event_finder.cpp pages/traces/repetition_chooser.cpp pages/traces/trace_tabs.cpp
    pages/traces/traces_page.cpp pages/traces/traces_toolbar.cpp pages/traces/event_details.cpp
    pages/traces/flame_panel.cpp pages/traces/histogram_panel.cpp pages/traces/source_editor.cpp
    pages/traces/trace_loader.cpp pages/traces/trace_tables.cpp
    scene/matrix_path.cpp scene/samples.cpp scene/scene.cpp scene/scene_figure.cpp
    scene/scene_options.cpp
    startup/invocation.cpp startup/launch.cpp startup/view_export.cpp
    traces/loaded_trace.cpp traces/trace_choice.cpp traces/trace_source.cpp traces/trace_stack.cpp
    traces/trace_views.cpp traces/counted_stack.cpp traces/event_choices.cpp traces/event_facts.cpp
    traces/kernel_colours.cpp pictures/picture_figures.cpp traces/row_choices.cpp
    traces/short_names.cpp
    pictures/flame_picture.cpp pictures/flame_tree.cpp
    pictures/histogram_picture.cpp pictures/picture_parts.cpp
    pictures/ranks_picture.cpp pictures/summary_picture.cpp
    views/break_even_chart.cpp views/roofline_chart.cpp
    views/chart_builder.cpp views/chart_edits.cpp views/convergence_chart.cpp views/forest_chart.cpp
    views/lifecycle_chart.cpp views/ratios_chart.cpp views/rounds_chart.cpp views/row_marks.cpp
    views/scaling_chart.cpp views/scopes_chart.cpp views/sources.cpp views/view_choice.cpp
    views/trend_chart.cpp views/views.cpp
    window/bookmark_dialog.cpp
    window/campaign_controller.cpp window/keys_sheet.cpp window/lesson_controller.cpp
    window/main_window.cpp window/page_rail.cpp window/program_dialog.cpp window/run_bar.cpp
  PUBLIC SolverScope::widgets SolverScope::protocol
  PRIVATE SolverScope::environment SolverScope::evidence SolverScope::problems SolverScope::system
          SolverScope::notes SolverScope::trace_formats CLI11::CLI11)
set_target_properties(solverscope_gui PROPERTIES AUTOMOC ON)

file(GLOB lessons CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/resources/lessons/*.json")
qt_add_resources(solverscope_gui lessons
  PREFIX / BASE "${PROJECT_SOURCE_DIR}/resources" FILES ${lessons})

solverscope_program(solverscope-gui SOURCES main.cpp PRIVATE SolverScope::gui)
