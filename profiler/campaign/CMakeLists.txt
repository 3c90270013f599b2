solverscope_library(campaign
  SOURCES ab_bench.cpp audit.cpp bench.cpp block_runner.cpp campaign_runner.cpp capture_runner.cpp
          cases.cpp clock_check.cpp confirmation.cpp cpu_choice.cpp cpu_watch.cpp crew.cpp doctor.cpp
          doctor_facts.cpp gate.cpp gpu_watch.cpp loaded_code.cpp machine_locks.cpp programs.cpp
          progress_tracker.cpp rerun.cpp reserve.cpp roster.cpp schedule.cpp williams.cpp worker.cpp
          worker_specs.cpp
  PUBLIC SolverScope::analysis SolverScope::evidence SolverScope::problems SolverScope::protocol
  PRIVATE SolverScope::capture SolverScope::cpus SolverScope::environment fmt::fmt)
