#include "solverscope/error.hpp"
#include "solverscope/files.hpp"
#include "tests/support/files.hpp"

#include <gmock/gmock.h>

namespace solverscope::test {
namespace {

std::string npyOfSix(const std::string& fields, const std::vector<double>& values) {
    const std::string header = "{'descr': '<f8', " + fields + "}\n";
    return std::string("\x93NUMPY\x01\x00", 8) + static_cast<char>(header.size()) + '\0' + header +
           std::string(reinterpret_cast<const char*>(values.data()), 6 * sizeof(double));
}

TEST(NearNullFiles, GiveTheSameVectorsInEveryFormatAndEitherWayRound) {
    const TempDir dir;
    const std::vector<double> byRows{1, 0, 2, 5.5, 3, -6};
    const std::vector<double> byColumns{1, 2, 3, 0, 5.5, -6};
    const std::string coordinates = "%%MatrixMarket matrix coordinate real general\n2 3 5\n1 1 "
                                    "1\n1 2 2\n1 3 3\n2 2 5.5\n2 3 -6\n";
    for (const std::string& text : std::vector<std::string>{
             "1 0\n2 5.5\n3 -6\n", "\xEF\xBB\xBFshift,turn\r\n1,0\r\n\r\n2,5.5\r\n3,-6",
             "1 2 3\n0 5.5 -6\n",
             "%%MatrixMarket matrix array real general\n3 2\n1\n2\n3\n0\n5.5\n-6\n", coordinates,
             npyOfSix("'fortran_order': False, 'shape': (3, 2), ", byRows),
             npyOfSix("'fortran_order': True, 'shape': (3, 2), ", byColumns),
             npyOfSix("'fortran_order': False, 'shape': (2, 3), ", byColumns)}) {
        EXPECT_EQ(readNearNull(dir.write("modes", text), 3), byRows) << text;
    }
    EXPECT_EQ(readNearNull(
                  dir.write("one", npyOfSix("'fortran_order': False, 'shape': (6,), ", byRows)), 6),
              byRows);
}

TEST(NearNullFiles, AreRefusedWithTheCause) {
    const TempDir dir;
    for (const auto& [text, cause] :
         {std::pair{"1 2\n3 4\n", "expected 3 rows"},
          {"1 2\n3\n4 5\n", "a line of 1 numbers follows one of 2"},
          {"N/A 1\n2 5\n3 6\n", "under the heading 'N/A 1'"},
          {"1 0\n2 0\n3 0\n", "vector 2 is zero"},
          {"1,5\n2,5\n3,5\n", "could be one number or two"},
          {"%%MatrixMarket matrix array real general\n3 9\n", "1 to 8"}}) {
        const auto file = dir.write("modes", text);
        EXPECT_THAT([&] { readNearNull(file, 3); },
                    testing::ThrowsMessage<Error>(testing::HasSubstr(cause)));
    }
}

} // namespace
} // namespace solverscope::test
