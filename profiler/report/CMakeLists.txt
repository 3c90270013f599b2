solverscope_library(report
  SOURCES captions.cpp cells.cpp cross_tables.cpp headlines.cpp latex_text.cpp page_layout.cpp
          render.cpp render_data.cpp render_html.cpp render_latex.cpp render_markdown.cpp
          render_text.cpp report.cpp result_tables.cpp row_filter.cpp row_name.cpp
          saved_reports.cpp setup_tables.cpp table.cpp table_choice.cpp
  PUBLIC SolverScope::analysis
  PRIVATE SolverScope::json SolverScope::system fmt::fmt)
add_subdirectory(traces)
add_subdirectory(strict)
