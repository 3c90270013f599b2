solverscope_program(solverscope
  SOURCES audit_command.cpp campaign_commands.cpp campaign_driver.cpp compare_command.cpp
          measuring_options.cpp verify_command.cpp gui_command.cpp main.cpp parser.cpp plan_arguments.cpp progress_printer.cpp
          report_commands.cpp solve_command.cpp options.cpp outputs.cpp trend_command.cpp tune_command.cpp
          ab_arguments.cpp
  PRIVATE SolverScope::campaign SolverScope::environment SolverScope::json SolverScope::report
          SolverScope::trace_formats CLI11::CLI11 fmt::fmt)
add_dependencies(solverscope solverscope-worker timers)
if(TARGET solverscope_collector)
  add_dependencies(solverscope solverscope_collector)
endif()
add_subdirectory(capture)
add_subdirectory(trace)
add_subdirectory(remote)
