solverscope_library(system
  SOURCES cancellation.cpp child_process.cpp file_lock.cpp files.cpp installation.cpp
          native_worker.cpp private_paths.cpp process_group.cpp sha256.cpp shell_words.cpp
  PUBLIC SolverScope::core
  PRIVATE fmt::fmt OpenSSL::Crypto)
