solverscope_library(report
  SOURCES
    report.cpp row_filter.cpp row_name.cpp saved_reports.cpp table.cpp table_choice.cpp
    render/latex_text.cpp render/page_layout.cpp render/render.cpp render/render_data.cpp
    render/render_html.cpp render/render_latex.cpp render/render_markdown.cpp render/render_text.cpp
    tables/captions.cpp tables/cells.cpp tables/cross_tables.cpp tables/headlines.cpp
    tables/break_even_table.cpp tables/ranking_tables.cpp tables/result_tables.cpp
    tables/hierarchy_table.cpp tables/setup_tables.cpp tables/trend_tables.cpp
  PUBLIC SolverScope::analysis
  PRIVATE SolverScope::json SolverScope::system fmt::fmt)
add_subdirectory(traces)
add_subdirectory(strict)
