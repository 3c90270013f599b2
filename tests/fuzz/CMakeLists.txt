solverscope_library(fuzz_targets
  SOURCES document_targets.cpp matrix_target.cpp seeds.cpp targets.cpp trace_targets.cpp
  PUBLIC SolverScope::test_support
  PRIVATE SolverScope::evidence SolverScope::json SolverScope::protocol SolverScope::report
          SolverScope::notes SolverScope::trace_formats SQLite3::SQLite3 ZLIB::ZLIB)

solverscope_test(fuzz_test SOURCES fuzz_test.cpp PRIVATE SolverScope::fuzz_targets)

# Every build compiles what libFuzzer calls, and only the preset "fuzz" can link it.
solverscope_library(fuzz_entry SOURCES entry.cpp mutator.cpp
  PRIVATE SolverScope::fuzz_targets SolverScope::json)
if(SOLVERSCOPE_FUZZ)
  # The mutator's own branches say nothing about an input.
  target_compile_options(solverscope_fuzz_entry PRIVATE -fno-sanitize=fuzzer-no-link)
  solverscope_program(solverscope-fuzz SOURCES $<TARGET_OBJECTS:solverscope_fuzz_entry>
    PRIVATE SolverScope::fuzz_targets)
  target_link_options(solverscope-fuzz PRIVATE -fsanitize=fuzzer)
  # Tracing comparisons finds a parser's keywords, and only slows what comes after it.
  foreach(target IN ITEMS solverscope_analysis solverscope_report)
    target_compile_options(${target} PRIVATE -fno-sanitize-coverage=trace-cmp)
  endforeach()
else()
  # Optimising these takes longer than running them once.
  foreach(target IN ITEMS solverscope_fuzz_targets solverscope_fuzz_entry)
    target_compile_options(${target} PRIVATE -O0)
  endforeach()
endif()
