solverscope_library(problems
  SOURCES assembly.cpp built_in.cpp normal_stream.cpp read_matrix.cpp read_near_null.cpp
    read_vector.cpp symmetry.cpp
    formats/file_format.cpp formats/matrix_market.cpp formats/npy.cpp formats/npz.cpp
    formats/petsc.cpp formats/plain_matrix.cpp formats/plain_vector.cpp formats/sparse_npz.cpp
    formats/suite_sparse.cpp
    input/archive.cpp input/binary_numbers.cpp input/fields.cpp input/input_file.cpp
    input/number_text.cpp input/size_guard.cpp input/text_start.cpp
  PUBLIC SolverScope::core
  PRIVATE $<BUILD_INTERFACE:FastFloat::fast_float> fmt::fmt LibArchive::LibArchive ZLIB::ZLIB)
# A case has the same bytes, and so the same hash, whether or not the CPU fuses multiply-adds.
target_compile_options(solverscope_problems PRIVATE -O3 -ffp-contract=off)
