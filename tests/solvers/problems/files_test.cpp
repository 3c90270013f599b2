#include "solverscope/error.hpp"
#include "solverscope/files.hpp"
#include "tests/support/archives.hpp"
#include "tests/support/files.hpp"
#include "tests/support/systems.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <random>
#include <sstream>

namespace solverscope::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

const Rows kFileRows{{7, -1, 0}, {-1, 5, 2}, {0, 2, 9}};
const std::string kSymmetric = "%%MatrixMarket matrix coordinate real symmetric\n";
const std::string kGeneral = "%%MatrixMarket matrix coordinate real general\n";
const std::string kArray = "%%MatrixMarket matrix array real general\n";
const std::string kLowerTriangle = kSymmetric + "3 3 5\n1 1 7\n2 1 -1\n2 2 5\n3 2 2\n3 3 9\n";

template <class T>
std::string npyBytes(const std::string& type, const std::string& shape, std::vector<T> values,
                     bool fortran = false) {
    const std::string header = "{'descr': '" + type +
                               "', 'fortran_order': " + (fortran ? "True" : "False") +
                               ", 'shape': (" + shape + "), }\n";
    std::string data(values.size() * sizeof(T), '\0');
    std::memcpy(data.data(), values.data(), data.size());
    for (auto it = data.begin(); type[0] == '>' && it != data.end(); it += sizeof(T)) {
        std::reverse(it, it + sizeof(T));
    }
    return std::string("\x93NUMPY\x01\0", 8) + static_cast<char>(header.size()) + '\0' + header +
           data;
}

std::string commentLines(int mib) {
    std::string text(static_cast<std::size_t>(mib) << 20, '%');
    for (std::size_t end = 999; end < text.size(); end += 1000) {
        text[end] = '\n';
    }
    return text;
}

class Files : public testing::Test {
protected:
    Matrix matrix(const std::string& bytes) const { return readMatrix(dir.write("a.mtx", bytes)); }

    std::vector<double> vector(const std::string& bytes) const {
        return readVector(dir.write("b.txt", bytes), 3);
    }

    void expectMatrix(const std::string& bytes, const Rows& rows, Format format) const {
        SCOPED_TRACE(bytes);
        const Matrix found = matrix(bytes);
        const Matrix expected = matrixOf(rows, format);
        EXPECT_EQ(found.format, format);
        EXPECT_EQ(found.values, expected.values);
        EXPECT_EQ(found.columns, expected.columns);
        EXPECT_EQ(found.rowStarts, expected.rowStarts);
    }

    TempDir dir;
};

TEST_F(Files, CoordinateSpellingsGiveTheSameMatrix) {
    for (const std::string& bytes : {
             kLowerTriangle,
             gzipOf(kLowerTriangle),
             kGeneral + "3 3 7\n1 1 7\n2 1 -1\n1 2 -1\n2 2 5\n3 2 2\n2 3 2\n3 3 9\n",
             kGeneral + "3 3 7\n1 1 7\n1 2 -1\n2 1 -1\n2 2 5\n2 3 2\n3 2 2\n3 3 9\n",
             kSymmetric + "3 3 5\n3 3 9\n1 2 -1\n2 3 2\n2 2 5\n1 1 7",
             kGeneral + "3 3 9\n3 3 9\n1 1 3\n2 1 -1\n1 2 -1\n2 2 5\n3 2 2\n1 1 4\n2 3 1\n2 3 1\n",
             kSymmetric + "3 3 5\n1 1 0.7D+01\n2 1 -1.d0\n2 2 +5E0\n3 2 .2e1\n+3 3.0 9\n",
             std::string("\xEF\xBB\xBF\r\n%%matrixmarket MATRIX Coordinate INTEGER Symmetric\r\n"
                         "% note\r\n\r\n 3\t3\t5 \r\n1\t1\t7\r\n\r\n2 1 -1\r\n% more\r\n2 2 5\r\n"
                         "3 2 2\r\n3 3 9\r\n\r\n"),
             std::string("%%MatrixMarket matrix coordinate real symmetric\r3 3 5\r1 1 7\r2 1 -1\r"
                         "2 2 5\r3 2 2\r3 3 9\r"),
         }) {
        expectMatrix(bytes, kFileRows, Format::Csr);
    }
    expectMatrix("%%MatrixMarket matrix coordinate pattern symmetric\n2 2 2\n1 1\n2 1\n",
                 {{1, 1}, {1, 0}}, Format::Csr);
}

TEST_F(Files, SparseDialectsOfRealWritersGiveTheSameMatrix) {
    const std::string entries = kLowerTriangle.substr(kSymmetric.size());
    for (const std::string& bytes : {
             "%%MatrixMarket matrix coordinate real hermitian\n%\n" + entries,
             "\u00A0%%MatrixMarket\u00A0matrix\u202Fcoordinate \xA0real\u00A0symmetric\u00A0\n" +
                 entries,
             "Stiffness of a rod\n\n" + kLowerTriangle,
             kSymmetric + "3\u00A03 5\n\u00A0\n\u00A01 1 7\u00A0\n2 1 -1\n2 2 5\n3 2 2\n3 3 9\n",
             // Fortran: list-directed with commas and repeats; then fixed widths.
             " " + kSymmetric + " 2*3,  5\n 2*1,  7.\n 2 , 1 , -1.\n 2*2, 5.\n 3, 2*2\n 2*3 9.\n",
             kSymmetric + "3 3 5\n 1 1 0.7+001\n 2 1-.1000E+01\n 2 2 50.-001\n 3 2 2Q0\n 3 3 9f0\n",
             // A spreadsheet.
             std::string("%%MatrixMarket,matrix,coordinate,real,symmetric\n3,3,5,,\n,,,,\n1,1,7,,\n"
                         "2;1;-1\n\"2\",\"2\",\"5\"\n3,2,2.0\n3,3,9\n"),
             // MATLAB's save -ascii for spconvert, and NumPy's savetxt of a COO matrix.
             std::string(
                 " 1.0e+00 1.0e+00 7\n 2.0e+00 1.0e+00 -1\n 1 2 -1\n 2 2 5\n 3 2 2\n 2 3 2\n"
                 " 3 3 9\n 3 3 0\n"),
             std::string("row,col,value\n0,0,7\n0,1,-1\n1,0,-1\n1,1,5\n1,2,2\n2,1,2\n2,2,9\n"),
         }) {
        expectMatrix(bytes, kFileRows, Format::Csr);
    }
    expectMatrix(
        "%%MatrixMarket matrix coordinate unsigned-integer symmetric\n2 2 2\n1 1 4\n2 2 3\n",
        {{4, 0}, {0, 3}}, Format::Csr);
}

TEST_F(Files, DenseDialectsOfRealWritersGiveTheSameMatrix) {
    for (const std::string& bytes :
         {std::string("%%MatrixMarket mtx array real symmetric\n3 3\n 7\n-1\n 0\n 5\n 2\n 9\n"),
          kArray + "3 3\n 7. -1. 0. -1.\n 5. 2. 0. 2.\n 9.\n",
          std::string("7,-1,0\n-1,5,2\n0,2,9\n"),
          std::string("# A\n7.0\t-1.0\t0.0\n-1.0\t5.0\t2.0\n0.0\t2.0\t9.0\n")}) {
        expectMatrix(bytes, kFileRows, Format::Dense);
    }
    expectMatrix("2,1\n1,2\n", {{2, 1}, {1, 2}}, Format::Dense);
}

TEST_F(Files, ThreeLinesOfThreeAreReadInTheFormThatCanBePositiveDefinite) {
    expectMatrix("2 1 1\n1 2 1\n1 1 2\n", {{2, 1, 1}, {1, 2, 1}, {1, 1, 2}}, Format::Dense);
    expectMatrix("1 1 4\n2 2 5\n3 3 6\n", {{4, 0, 0}, {0, 5, 0}, {0, 0, 6}}, Format::Csr);
}

TEST_F(Files, PositionsOfAnyLengthAreReadExactly) {
    for (const std::string digits :
         {"9", "98", "987", "9876", "98765", "987654", "9876543", "98765432", "987654321"}) {
        const std::string text = fmt::format("{}2 2 1\n{} 1 1.25000\n", kGeneral, digits);
        EXPECT_THAT([&] { matrix(text); }, ThrowsMessage<Error>(HasSubstr("row " + digits + " ")));
    }
    for (std::size_t zeros = 0; zeros < 12; ++zeros) {
        const std::string two = std::string(zeros, '0') + "2 ";
        EXPECT_THAT(matrix(fmt::format("{0}2 2 1\n{1}{1}1.25000\n", kGeneral, two)).columns,
                    ElementsAre(1));
    }
}

TEST_F(Files, DenseSpellingsGiveTheSameMatrix) {
    const std::vector<double> values{7, -1, 0, -1, 5, 2, 0, 2, 9};
    for (const std::string& bytes :
         {kArray + "3 3\n7\n-1\n0\n-1\n5\n2\n0\n2\n9\n",
          std::string("%%MatrixMarket matrix array real symmetric\n3 3\n7\n-1\n0\n5\n2\n9\n"),
          npyBytes("<f8", "3, 3", values), npyBytes(">f8", "3, 3", values, true),
          gzipOf(npyBytes("<f4", "3, 3", std::vector<float>(values.begin(), values.end()))),
          npyBytes("<i2", "3, 3", std::vector<std::int16_t>(values.begin(), values.end()))}) {
        expectMatrix(bytes, kFileRows, Format::Dense);
    }
}

TEST_F(Files, AsymmetryWithinRoundingIsKeptAsItStands) {
    const Rows rows{{2, 1}, {1.0000000000000004, 2}};
    expectMatrix(kGeneral + "2 2 4\n1 1 2\n2 1 1.0000000000000004\n1 2 1\n2 2 2\n", rows,
                 Format::Csr);
    expectMatrix(kArray + "2 2\n2\n1.0000000000000004\n1\n2\n", rows, Format::Dense);
    expectMatrix(npyBytes<double>("<f8", "2, 2", {2, 1.0000000000000004, 1, 2}, true), rows,
                 Format::Dense);
}

TEST_F(Files, ShuffledAndSplitEntriesAssembleToTheOriginal) {
    std::mt19937 random(3);
    const Matrix original = randomSystem({.n = 20000, .denseRow = true}).a;
    std::vector<std::string> lines;
    for (Index i = 0; i < original.n; ++i) {
        for (Index k = original.rowStarts[i]; k < original.rowStarts[i + 1]; ++k) {
            const int copies = random() % 4 == 0 ? 2 : 1;
            std::ostringstream line;
            line.precision(17);
            line << i + 1 << ' ' << original.columns[k] + 1 << ' ' << original.values[k] / copies;
            lines.insert(lines.end(), copies, line.str());
        }
    }
    std::ranges::shuffle(lines, random);
    std::string text = kGeneral + "20000 20000 " + std::to_string(lines.size()) + "\n";
    for (const std::string& line : lines) {
        text += line + "\n";
    }
    ASSERT_GT(text.size(), std::size_t{3} << 20) << "it has to cross the reader's buffer";
    const Matrix found = matrix(text);
    EXPECT_TRUE(found.values == original.values);
    EXPECT_TRUE(found.columns == original.columns);
    EXPECT_TRUE(found.rowStarts == original.rowStarts);
}

TEST_F(Files, RefusalsNameTheFileTheLineAndTheCause) {
    const std::string packed = gzipOf(kLowerTriangle);
    for (const auto& [bytes, place, cause] : std::vector<std::array<std::string, 3>>{
             {kSymmetric + "3 3 5\n1 1 7\n2 1 -1\n", "a.mtx:4:", "truncated"},
             {kSymmetric + "1 1 1\n1 1\n", "a.mtx:3:", "truncated"},
             {packed.substr(0, packed.size() - 12), "a.mtx", "truncated"},
             {kSymmetric + "1 1 1\n1 1 7\n1 1 7\n", "a.mtx:4:", "more entries"},
             {kSymmetric + "900 900 1\n901 1 7\n", "a.mtx:3:", "row 901 exceeds the declared size"},
             {kSymmetric + "2 2 1\n1 0 7\n", "a.mtx:3:", "counts from 1"},
             {kSymmetric + "1 1 1\n1 1 nan\n", "a.mtx:3:", "NaN"},
             {kSymmetric + "1 1 1\n1 1 -1e999\n", "a.mtx:3:", "infinity"},
             {kSymmetric + "1 1 2\n1 1 1e308\n1 1 1e308\n", "a.mtx:4:", "infinity"},
             {kSymmetric + "1 1 1\n1 1 2,5\n", "a.mtx:3:", "decimal point"},
             {kSymmetric + "1 1 1\n1 1 2 0\n", "a.mtx:3:", "'0' follows"},
             {"%%MatrixMarket matrix coordinate complex general\n", "a.mtx:1:", "complex"},
             {kGeneral + "2 3 1\n1 1 1\n", "a.mtx:2:", "not square"},
             {kGeneral + "2 2 3\n1 1 1\n2 1 0.5\n2 2 1\n", "a.mtx:4:", "unsymmetric"},
             {kArray + "2 2\n1\n0.5\n0.5001\n1\n", "a.mtx:4:", "unsymmetric"},
             {kSymmetric + "2 2 2\n2 1 1\n1 2 1\n", "a.mtx:4:", "both triangles"},
             {kGeneral + "1e15 1e15 1\n", "a.mtx:2:", "of memory"},
             {kArray + "40000000 40000000\n", "a.mtx:2:", "of memory"},
             {"My matrix\n", "a.mtx:1:", "banner"},
             {std::string("MATLAB 5.0 MAT-file\0\1", 21), "a.mtx:", "binary"},
             {"%%MatrixMarket matrix array real skew-symmetric\n", "a.mtx:1:", "skew-symmetric"},
             {"%%MatrixMarket matrix\u200B array real general\n", "a.mtx:1:", "not ASCII"},
             {kSymmetric + "1 1 1\n1 1 \u22122\n", "a.mtx:3:", "typographic minus"},
             {kSymmetric + "1 1 1\n1 1 2\u00A0500\n", "a.mtx:3:", "no-break space"},
             {kSymmetric + "2 2 1\n2 1,5\n", "a.mtx:3:", "decimal point"},
             {kSymmetric + "1 1 1\n1;1;2,5\n", "a.mtx:3:", "decimal point"},
             {kSymmetric + "1 1 1\n1,1,2,5\n", "a.mtx:3:", "decimal point"},
             {kSymmetric + "1 1 1\n1,,1,2\n", "a.mtx:3:", "empty field"},
             {kSymmetric + "1 1 1\n1 1 *****\n", "a.mtx:3:", "Fortran writes asterisks"},
             {kSymmetric + "1 1 1\n1 1 2*5\n", "a.mtx:3:", "'2*5' follows"},
             {kArray + "2 2\n2,5\n5,2\n", "a.mtx:3:", "one number or two"},
             {"3 3 5\n1 1 7\n2 1 -1\n2 2 5\n3 2 2\n3 3 9\n",
              "a.mtx:", "entry or the matrix's size"},
             {"1 1 7\n2 1 -1\n2 2 5\n3 3 9\n", "a.mtx:", "banner that says 'symmetric'"},
             {"l 1 7\n1 1 7\n2 2 5\n", "a.mtx:1:", "found 'l'"},
             {",1,7\n1,1,7\n2,2,5\n", "a.mtx:1:", "empty field"},
             {"1 2\n2 1\n3 3\n", "a.mtx:3:", "not square"},
             {"1 2 3 4\n2 1\n", "a.mtx:2:", "has 2 numbers and the first has 4"},
             {"0.5 1 2\n1 1 2\n", "a.mtx:", "0.5 is not an index"},
             {"1 1 1\n1e15 1e15 1\n", "a.mtx:", "of memory"},
             {"999999999999*0\n", "a.mtx:1:", "of memory"},
             {"\xFF\xFE%", "a.mtx:", "UTF-16"},
             {"", "a.mtx:", "empty"},
             {kSymmetric + std::string(2'000'000, '1'), "a.mtx:2:", "longer than the limit"},
             {gzipOf(kLowerTriangle + commentLines(34)), "a.mtx:", "unpacks to more than"},
             {npyBytes<double>("<f8", "2, 2", {1, 0, 0}), "a.mtx:", "truncated"},
             {npyBytes<double>("<c16", "1, 1", {1, 0}), "a.mtx:", "complex"},
             {npyBytes<double>("<f8", "9999999, 9999999", {1}), "a.mtx:", "of memory"},
         }) {
        const std::string& input = bytes;
        EXPECT_THAT([&] { matrix(input); },
                    ThrowsMessage<Error>(AllOf(HasSubstr(place), HasSubstr(cause))));
    }
}

TEST_F(Files, JacobiRefusalNamesTheLineOfTheDiagonal) {
    const Matrix a = matrix(kSymmetric + "2 2 2\n1 1 7\n2 2 -5\n");
    EXPECT_THAT([&] { requirePositiveDiagonal(a, dir / "a.mtx"); },
                ThrowsMessage<Error>(AllOf(HasSubstr("a.mtx:4:"), HasSubstr("row 2 has -5"))));
}

TEST_F(Files, VectorsComeInEveryShape) {
    for (const std::string& bytes :
         {kArray + "3 1\n1.5\n0\n-2\n", kArray + "1 3\n1.5\n0\n-2\n",
          kGeneral + "3 1 2\n3 1 -2\n1 1 1.5\n",
          std::string("\xEF\xBB\xBF# b\r\n1.5\r\n\r\n0\r\n-2"), gzipOf("15D-1\n1e-999\n-2\n"),
          npyBytes<double>("<f8", "3,", {1.5, 0, -2}),
          npyBytes<double>("<f8", "3, 1", {1.5, 0, -2})}) {
        EXPECT_THAT(vector(bytes), ElementsAre(1.5, 0, -2)) << bytes;
    }
    for (const std::string& bytes : {std::string("1\n2\n"), std::string("1\n2\n3\n4\n"),
                                     kArray + "2 1\n1\n2\n", npyBytes<double>("<f8", "1,", {1})}) {
        EXPECT_THAT([&] { vector(bytes); }, ThrowsMessage<Error>(HasSubstr("wrong length")));
    }
}

TEST_F(Files, VectorDialectsOfRealWritersGiveTheSameVector) {
    const std::string sparse = "%%MatrixMarket vector coordinate real general\n";
    for (const std::string& bytes : std::vector<std::string>{
             "%%MatrixMarket vector array real general\n3\n1.5\n0\n-2\n",
             "%%MatrixMarket vector array real\n3 1\n1.5 0 -2\n",
             "%%MatrixMarket mtx array real general\n3 1\n 1.5\n 0\n-2\n",
             sparse + "3\n1 1.5\n2 0\n3 -2\n", sparse + "3 1\n1 1.5\n2 0\n3 -2\n",
             sparse + "3 2\n3 -2\n1 1.5\n", sparse + "3 1 2\n3 1 -2\n1 1 1.5\n", "1.5 0 -2",
             "1.5,0,-2\n", "1.5; 0; -2\n", "b\n1.5\n0\n-2\n", "Loads\n\nb1,b2,b3\n1.5,0,-2\n",
             "3\n1.5\n0\n-2\n", "3 1\n1.5\n0\n-2\n", " 1.5 0.\n -2.\n", ",0\n0,1.5\n1,0\n2,-2\n",
             "1 1.5\n2 0\n3 -2\n"}) {
        EXPECT_THAT(vector(bytes), ElementsAre(1.5, 0, -2)) << bytes;
    }
    EXPECT_THAT(vector(sparse + "3 1\n2 4\n"), ElementsAre(0, 4, 0));
    EXPECT_THAT(vector(" 2*0.25+100, 1.0-999\n"), ElementsAre(0.25e100, 0.25e100, 0));
}

TEST_F(Files, AmbiguousOrDamagedVectorsAreRefusedWithTheCause) {
    for (const auto& [bytes, n, cause] : std::vector<std::tuple<std::string, Index, std::string>>{
             {"1,5\n2,5\n3,5\n", 3, "one number or two"},
             {"1,234.5\n2,345.5\n3,456.5\n", 3, "one number or two"},
             {"1,5\n2\n", 3, "one number or two"},
             {"1,5;2;3\n", 4, "decimal point"},
             {"1 2 3\n4 5 6\n", 6, "by rows or by columns"},
             {"1\n2 3\n", 3, "a line of 2 numbers follows one of 1"},
             {"NaN\n1\n2\n3\n", 3, "NaN"},
             {"1.O\n1\n2\n3\n", 3, "'1.O'"},
             {"1,,2,3\n", 3, "empty field"},
             {"b\n1\n2\n", 3, "2 entries under the heading 'b'"},
             {"%%MatrixMarket vector coordinate real general\n3 1\n1 1\n2 1\n", 3, "truncated"}}) {
        const auto file = dir.write("b.txt", bytes);
        const Index length = n;
        EXPECT_THAT([&] { readVector(file, length); }, ThrowsMessage<Error>(HasSubstr(cause)))
            << bytes;
    }
}

TEST_F(Files, RandomNumbersSurviveEverySpellingOnALineOfAnyLength) {
    std::mt19937 random(11);
    std::vector<double> expected(100'000);
    std::string line;
    for (double& value : expected) {
        value = std::ldexp(std::uniform_real_distribution(-1.0, 1.0)(random),
                           static_cast<int>(random() % 2000) - 1000);
        std::string text = fmt::format("{:.17e}", value);
        text.replace(text.find('e'), 1, std::array{"e", "E", "D", "q", ""}[random() % 5]);
        line += text + std::array{" ", "\t", ", ", " , ", "; ", "\u00A0"}[random() % 6];
    }
    ASSERT_GT(line.size(), std::size_t{2} << 20) << "it has to cross the reader's buffer";
    for (const std::string& head : {std::string("b\n"), kArray + "100000 1\n"}) {
        EXPECT_TRUE(readVector(dir.write("b.txt", head + line + "\n"), 100'000) == expected);
    }
    EXPECT_THAT([&] { readVector(dir.write("b.txt", "b\n" + line + "\nx\n"), 100'000); },
                ThrowsMessage<Error>(HasSubstr("b.txt:3:")));
}

TEST_F(Files, GzipLimitsFollowTheEntriesThatArriveAndNotThoseDeclared) {
    const std::string blankLines(std::size_t{3} << 20, '\n');
    const std::string declaresMany = kGeneral + "100000 100000 2000000\n";
    EXPECT_THAT([&] { matrix(gzipOf(declaresMany + blankLines)); },
                ThrowsMessage<Error>(HasSubstr("1000000 lines plus 2 an entry")));
    EXPECT_THAT([&] { matrix(gzipOf(declaresMany + commentLines(34))); },
                ThrowsMessage<Error>(HasSubstr("32 MiB plus 256 bytes an entry")));
    EXPECT_THAT([&] { readVector(dir.write("b.gz", gzipOf("1\n" + blankLines)), 2'000'000); },
                ThrowsMessage<Error>(HasSubstr("1000000 lines plus 2 an entry")));

    std::string repeats = declaresMany;
    std::string spacedZeros;
    for (int i = 0; i < 1'200'000; ++i) {
        repeats += "1 1 1.0000000000000000000000000000000000000000000000000000000000000000000000\n";
        spacedZeros += "0\n\n";
    }
    EXPECT_THAT([&] { matrix(gzipOf(repeats)); },
                ThrowsMessage<Error>(HasSubstr("100 times its size")));
    EXPECT_TRUE(readVector(dir.write("b.gz", gzipOf(spacedZeros)), 1'200'000) ==
                std::vector<double>(1'200'000));
}

TEST_F(Files, ASolutionReadsBackBitForBit) {
    const std::vector<double> x{0.1, -4.9e-324, 1.7976931348623157e308};
    EXPECT_EQ(vector(matrixMarketText(x)), x);
}

} // namespace
} // namespace solverscope::test
