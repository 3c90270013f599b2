#include "tests/widgets/qt_fixture.hpp"
#include "widgets/matrix/pattern_view.hpp"

namespace solverscope::test {
namespace {

using Patterns = QtFixture;

TEST_F(Patterns, ALoneEntrySurvivesShrinking) {
    constexpr std::size_t kSide = 200;
    SparsityPattern pattern{kSide, std::vector<std::int64_t>(kSide * kSide)};
    pattern.counts[0] = 1'000'000;
    pattern.counts[41 * kSide + 161] = 1;
    PatternView view;
    view.setPattern(pattern);
    view.resize(52, 52);
    const QImage image = view.grab().toImage();
    EXPECT_NE(image.pixel(41, 11), image.pixel(25, 25));
    EXPECT_EQ(image.pixel(11, 41), image.pixel(25, 25));
}

} // namespace
} // namespace solverscope::test
