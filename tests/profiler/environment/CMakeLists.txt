solverscope_test(environment_test SOURCES cpu_topology_test.cpp host_test.cpp
  PRIVATE SolverScope::cpus SolverScope::environment PkgConfig::HWLOC)
