solverscope_library(campaign
  SOURCES
    checks/audit.cpp checks/clock_check.cpp checks/doctor.cpp checks/doctor_facts.cpp
    checks/gate.cpp checks/gated_solve.cpp checks/tolerance_search.cpp
    commands/command_runner.cpp commands/command_setup.cpp commands/command_timer.cpp
    machine/cpu_choice.cpp machine/cpu_watch.cpp machine/gpu_watch.cpp machine/machine_locks.cpp
    run/block_runner.cpp run/campaign_runner.cpp run/capture_runner.cpp run/case_runner.cpp
    run/paired_runner.cpp run/progress_tracker.cpp run/sampling.cpp run/solver_runner.cpp
    run/williams.cpp
    setup/ab_setup.cpp setup/campaign_setup.cpp setup/cases.cpp setup/confirmation.cpp
    setup/programs.cpp setup/references.cpp setup/rerun.cpp setup/schedule.cpp
    tune/screening.cpp tune/tuned_campaign.cpp
    workers/block_workers.cpp workers/candidate_registry.cpp workers/catalogue.cpp
    workers/loaded_code.cpp workers/preloaded_workers.cpp workers/worker.cpp
    workers/worker_specs.cpp
  PUBLIC SolverScope::analysis SolverScope::evidence SolverScope::problems SolverScope::protocol
  PRIVATE SolverScope::capture SolverScope::cpus SolverScope::environment fmt::fmt)
