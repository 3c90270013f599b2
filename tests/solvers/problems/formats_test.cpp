#include "solverscope/error.hpp"
#include "solverscope/files.hpp"
#include "tests/support/archives.hpp"
#include "tests/support/files.hpp"
#include "tests/support/systems.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <array>
#include <bit>
#include <random>

namespace solverscope::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

const Rows kSixRows{{7, -1, 0, 0, 0, 3}, {-1, 5, 2, 0, 0, 0},  {0, 2, 9, 0, -4, 0},
                    {0, 0, 0, 6, 0, 0},  {0, 0, -4, 0, 11, 1}, {3, 0, 0, 0, 1, 8}};
const std::vector<double> kSixB{1.5, 0, -2, 0.1, 5, 6};
constexpr int kMatrixClass = 1211216;
constexpr int kVectorClass = 1211214;

std::filesystem::path written(std::string_view name) {
    return fixtures() / "formats" / name;
}

void expectSameMatrix(const Matrix& found, const Matrix& expected) {
    EXPECT_EQ(found.format, expected.format);
    EXPECT_EQ(found.n, expected.n);
    EXPECT_TRUE(found.rowStarts == expected.rowStarts);
    EXPECT_TRUE(found.columns == expected.columns);
    EXPECT_TRUE(found.values == expected.values);
}

template <class T>
std::string bigEndian(const std::vector<T>& numbers) {
    std::string bytes;
    for (const T number : numbers) {
        const auto own = std::bit_cast<std::array<char, sizeof(T)>>(number);
        bytes.append(own.rbegin(), own.rend());
    }
    return bytes;
}

std::string npyStart(std::string_view type, std::string_view shape) {
    const std::string header =
        fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({}), }}\n", type, shape);
    return std::string("\x93NUMPY\x01\0", 8) + static_cast<char>(header.size()) + '\0' + header;
}

class Formats : public testing::Test {
protected:
    void expectRefusal(const std::string& bytes, const std::string& cause) const {
        EXPECT_THAT([&] { readMatrix(dir.write("input", bytes)); },
                    ThrowsMessage<Error>(AllOf(HasSubstr(dir / "input"), HasSubstr(cause))));
    }

    TempDir dir;
};

TEST_F(Formats, EveryWriterGivesTheSameCsr) {
    for (const char* name : {"six.mtx",
                             "csr.npz",
                             "csc-float32-stored.npz",
                             "coo-int16.npz",
                             "coo-coords.npz",
                             "dia.npz",
                             "dia-fortran.npz",
                             "bsr.npz",
                             "bsr-fortran.npz",
                             "csr-int64-duplicates.npz",
                             "csr-zip64.npz",
                             "int32-aij.petsc",
                             "int32-system.petsc",
                             "int32-system.petsc.gz",
                             "int64-many.petsc",
                             "system.tar.gz",
                             "posix.tar",
                             "only.tar.gz",
                             "named-b.tar.gz",
                             "two-sides.tar.gz"}) {
        SCOPED_TRACE(name);
        expectSameMatrix(readMatrix(dir.write("nameless", readText(written(name)))),
                         matrixOf(kSixRows, Format::Csr));
    }
}

TEST_F(Formats, EveryWriterGivesTheSameDenseMatrix) {
    for (const char* name : {"dense.npz", "int32-dense.petsc", "int64-dense.petsc"}) {
        SCOPED_TRACE(name);
        expectSameMatrix(readMatrix(written(name)), matrixOf(kSixRows, Format::Dense));
    }
}

TEST_F(Formats, AFileThatHoldsItsRightHandSideGivesIt) {
    for (const char* name :
         {"int32-system.petsc", "int32-system.petsc.gz", "int32-many.petsc", "int64-many.petsc",
          "int32-dense.petsc", "system.tar.gz", "posix.tar", "flat.tar.gz"}) {
        EXPECT_TRUE(holdsRightHandSide(written(name))) << name;
        EXPECT_EQ(readVector(written(name), 6), kSixB) << name;
    }
    for (const char* name : {"six.mtx", "csr.npz", "int32-aij.petsc", "int32-vector.petsc",
                             "only.tar.gz", "named-b.tar.gz", "two-sides.tar.gz", "absent"}) {
        EXPECT_FALSE(holdsRightHandSide(written(name))) << name;
    }
}

TEST_F(Formats, EveryWriterGivesTheSameVector) {
    for (const char* name : {"vector.npz", "vector-coo.npz", "vector-csr.npz", "vector-csc.npz",
                             "int32-vector.petsc", "int64-vector.petsc"}) {
        EXPECT_EQ(readVector(written(name), 6), kSixB) << name;
        EXPECT_THAT([&] { readVector(written(name), 5); },
                    ThrowsMessage<Error>(HasSubstr("wrong length")));
    }
}

TEST_F(Formats, MatrixRefusalsNameTheFileAndTheCause) {
    for (const auto& [name, cause] : std::vector<std::array<std::string, 2>>{
             {"complex.npz", "['data.npy']: the array is complex ('<c16')"},
             {"pickled.npz", "['A.npy']: the array holds pickled"},
             {"several.npz", "holds 2: 'A', 'b'"},
             {"unsymmetric.npz", "unsymmetric: (2, 1) is -1 but (1, 2) is 0"},
             {"vector.npz", "2 dimensions"},
             {"vector-csc.npz", "not square"},
             {"bad-shape.npz", "of memory"},
             {"bad-index.npz", "is 6, but must be from 0 to 5"},
             {"bad-offsets.npz", "never fall"},
             {"bad-length.npz", "shape (16), but the other arrays need (15)"},
             {"bad-value.npz", "NaN"},
             {"bad-blocks.npz", "do not tile"},
             {"complex-aij.petsc", "complex"},
             {"complex-system.petsc", "complex"},
             {"single-aij.petsc", "single-precision"},
             {"single-system.petsc", "single-precision"},
             {"int32-vector.petsc", "starts with a vector"},
             {"two-matrices.tar.gz", "holds 'one/one.mtx', 'two/two.mtx'"},
             {"flat.tar.gz", "holds 'six.mtx', 'six_b.mtx'"},
             {"unsymmetric.tar.gz", "['six/six.mtx']:5: the matrix is unsymmetric"},
         }) {
        expectRefusal(readText(written(name)), cause);
    }
    const std::string npz = readText(written("csr.npz"));
    expectRefusal(gzipOf(npz), "cannot be gzipped");
    expectRefusal(zipOf({{"six.mtx", "1"}}), "no .npz file, since it holds 'six.mtx'");
    expectRefusal(zipOf({{"a.npy", "1"}, {"a.npy", "2"}}), "the same name");
    expectRefusal(tarOf({{"a/a.mtx", "1"}, {"a/a.mtx", "2"}}), "holds 'a/a.mtx', 'a/a.mtx'");
    expectRefusal(tarOf({{"\x1b[2J", "1"}}), "holds '\\x1b[2J'");
}

TEST_F(Formats, VectorRefusalsNameTheFileAndTheCause) {
    for (const auto& refusal : std::vector<std::array<std::string, 2>>{
             {"csr.npz", "expected a vector, but this is 6 x 6"},
             {"int32-aij.petsc", "holds no vector"},
             {"complex-vector.petsc", "complex"},
             {"complex-system.petsc", "complex"},
             {"single-system.petsc", "single-precision"},
             {"two-sides.tar.gz", "expected a vector, but this is 6 x 2"},
             {"only.tar.gz", "NAME_b.mtx, but the archive holds 'other.mtx'"},
         }) {
        EXPECT_THAT([&] { readVector(written(refusal[0]), 6); },
                    ThrowsMessage<Error>(AllOf(HasSubstr(refusal[0]), HasSubstr(refusal[1]))));
    }
}

TEST_F(Formats, ALyingHeaderIsRefusedBeforeItsDataIsRead) {
    const std::string petsc = bigEndian<int>({kMatrixClass, 1000, 1000, 50'000'000});
    expectRefusal(petsc, "cannot hold");
    expectRefusal(gzipOf(petsc), "cannot hold");
    expectRefusal(bigEndian<int>({kMatrixClass, 9000, 9000, -1}), "cannot hold");
    expectRefusal(bigEndian<int>({kMatrixClass, -6, -6, 0}), "a size of -6");
    expectRefusal(bigEndian<int>({kMatrixClass, 1, 1, 1, 0, 0, 0, 0}), "the rows have 0 entries");
    expectRefusal(zipOf({{"a.npy", npyStart("<f8", "9000, 9000")}}), "cannot hold");
    expectRefusal(zipOf({{"a.npy", npyStart("<f8", "0, 1e300")}}), "cannot hold");
}

TEST_F(Formats, UnpackingIsLimited) {
    const std::string zeros(std::size_t{48} << 20, '\0');
    const std::string six = readText(written("six.mtx"));
    expectRefusal(gzipOf(tarOf({{"six/padding", zeros}, {"six/six.mtx", six}})), "100 times");
    expectRefusal(gzipOf(tarOf({{"six/six.mtx", six + std::string(3'000'000, '\n')}})),
                  "extract it from the archive");
    expectRefusal(tarOf(Members(10'001, {"a", ""})), "10000 members");
    expectRefusal(
        gzipOf(bigEndian<std::int64_t>({kMatrixClass, 1, 1, 6'000'000, 6'000'000}) + zeros + zeros),
        "100 times");
    const std::string indexes = npyStart("<i8", "3000000,") + zeros.substr(0, 24'000'000);
    expectRefusal(zipOf({{"format.npy", npyStart("|S3", "") + "coo"},
                         {"shape.npy", npyStart("|i1", "2,") + "\1\1"},
                         {"data.npy", npyStart("|i1", "3000000,") + zeros.substr(0, 3'000'000)},
                         {"row.npy", indexes},
                         {"col.npy", indexes}}),
                  "100 times");
}

TEST_F(Formats, ASystemLargerThanTheBufferIsReadWhole) {
    const Problem problem = randomSystem({.n = 20'001});
    const Matrix& a = problem.a;
    std::vector<Index> lengths(a.n);
    for (Index row = 0; row < a.n; ++row) {
        lengths[row] = a.rowStarts[row + 1] - a.rowStarts[row];
    }
    const std::string petsc = bigEndian<int>({kMatrixClass, a.n, a.n, a.rowStarts.back()}) +
                              bigEndian(lengths) + bigEndian(a.columns) + bigEndian(a.values) +
                              bigEndian<int>({kVectorClass, a.n}) + bigEndian(problem.b);
    ASSERT_GT(petsc.size(), 1U << 20);
    for (const std::string& bytes : {petsc, gzipOf(petsc)}) {
        const auto file = dir.write("input", bytes);
        expectSameMatrix(readMatrix(file), a);
        EXPECT_TRUE(readVector(file, a.n) == problem.b);
    }
}

TEST_F(Formats, EveryTruncationIsRefused) {
    for (const char* name :
         {"csr.npz", "int32-aij.petsc", "int32-system.petsc.gz", "system.tar.gz"}) {
        const std::string bytes = readText(written(name));
        for (std::size_t size = 1; size < bytes.size(); ++size) {
            SCOPED_TRACE(fmt::format("{} bytes of {}", size, name));
            // Too little of a file cannot be recognised.
            const bool recognised = size > (std::string_view(name).ends_with(".gz") ? 200 : 4);
            expectRefusal(bytes.substr(0, size), recognised ? "truncated" : "");
        }
    }
}

TEST_F(Formats, DamageIsRefusedOrChangesNothingThatHasAChecksum) {
    std::mt19937 random(1);
    for (const std::string_view name :
         {"csr-zip64.npz", "csc-float32-stored.npz", "bsr.npz", "dia.npz", "int32-system.petsc.gz",
          "int64-many.petsc", "system.tar.gz", "posix.tar"}) {
        const std::string original = readText(written(name));
        for (int trial = 0; trial < 300; ++trial) {
            std::string bytes = original;
            const std::size_t at = random() % bytes.size();
            bytes[at] = static_cast<char>(bytes[at] ^ (1 << random() % 8));
            SCOPED_TRACE(fmt::format("byte {} of {}", at, name));
            const auto file = dir.write("input", bytes);
            try {
                const Matrix a = readMatrix(file);
                const auto b = holdsRightHandSide(file) ? readVector(file, a.n) : kSixB;
                if (name.ends_with("z")) {
                    expectSameMatrix(a, matrixOf(kSixRows, Format::Csr));
                    EXPECT_EQ(b, kSixB);
                }
            } catch (const Error& error) {
                EXPECT_THAT(error.what(), HasSubstr(file));
            }
        }
    }
}

} // namespace
} // namespace solverscope::test
