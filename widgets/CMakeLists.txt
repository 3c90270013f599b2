solverscope_library(widgets
  SOURCES
    figure_export.cpp
    boxes/box_view.cpp boxes/boxes.cpp
    chart/axis.cpp chart/axis_ticks.cpp chart/chart_layout.cpp chart/chart_legend.cpp
    chart/chart_painting.cpp chart/chart_view.cpp chart/chart_zoom.cpp chart/curve_painting.cpp
    chart/panel_place.cpp chart/plot_painter.cpp
    controls/banner.cpp controls/check_list.cpp controls/choice_button.cpp controls/controls.cpp
    controls/empty_state.cpp controls/task_bar.cpp
    matrix/pattern_view.cpp
    style/candidate_style.cpp style/text.cpp style/theme.cpp
    table/table_model.cpp table/table_painting.cpp table/table_view.cpp
    timeline/canvas.cpp timeline/event_text.cpp timeline/lane_painter.cpp timeline/row_actions.cpp
    timeline/time_scale.cpp
    timeline/timeline_actions.cpp timeline/timeline_figure.cpp timeline/timeline_input.cpp
    timeline/timeline_layout.cpp timeline/timeline_painter.cpp timeline/timeline_panel.cpp
    timeline/timeline_ruler.cpp timeline/timeline_view.cpp
  PUBLIC SolverScope::report SolverScope::trace Qt6::Widgets
  PRIVATE SolverScope::system QCustomPlotQt6::QCustomPlotQt6 Qt6::Svg)
target_compile_definitions(solverscope_widgets PRIVATE QCUSTOMPLOT_USE_LIBRARY)
set_target_properties(solverscope_widgets PROPERTIES AUTOMOC ON)

set(resources icons/check.png icons/down.png icons/solverscope.svg icons/up.png style.qss)
list(TRANSFORM resources PREPEND "${PROJECT_SOURCE_DIR}/resources/")
qt_add_resources(solverscope_widgets appearance
  PREFIX / BASE "${PROJECT_SOURCE_DIR}/resources" FILES ${resources})
