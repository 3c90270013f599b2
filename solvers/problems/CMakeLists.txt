solverscope_library(problems
  SOURCES assembly.cpp built_in.cpp fields.cpp input_file.cpp matrix_market.cpp normal_stream.cpp
          npy.cpp number_text.cpp plain_matrix.cpp plain_vector.cpp read_matrix.cpp read_vector.cpp
          size_guard.cpp symmetry.cpp text_start.cpp
  PUBLIC SolverScope::core
  PRIVATE $<BUILD_INTERFACE:FastFloat::fast_float> fmt::fmt ZLIB::ZLIB)
# A case has the same bytes, and so the same hash, whether or not the CPU fuses multiply-adds.
target_compile_options(solverscope_problems PRIVATE -O3 -ffp-contract=off)
