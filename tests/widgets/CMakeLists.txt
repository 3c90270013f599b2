solverscope_library(qt_test_support SOURCES qt_fixture.cpp
  PUBLIC SolverScope::widgets SolverScope::test_support Qt6::Test GTest::gmock)

solverscope_test(widgets_test SOURCES
    chart/chart_test.cpp
    matrix/pattern_test.cpp
    style/theme_test.cpp
    table/table_test.cpp
  PRIVATE SolverScope::qt_test_support)
add_subdirectory(timeline)
