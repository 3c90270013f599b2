#include "app/gui/startup/invocation.hpp"
#include "solverscope/error.hpp"

#include <gmock/gmock.h>

namespace solverscope::test {
namespace {

Invocation parsedLine(const QString& line) {
    return parseInvocation(("solverscope-gui " + line).split(' '));
}

TEST(WindowOptions, ValuesMayStartWithAMinusAndPathsMayFollowRepeatedOptions) {
    const Invocation call =
        parsedLine("a --hide scope=api --hide scope=session b --export table:ratios --output r.png "
                   "--sort -ratio --view -5us:10us --label A=x --label b=y c --scale=3 -- -d");
    EXPECT_EQ(call.paths.join(' ').toStdString(), "a b c -d");
    EXPECT_EQ(call.choice.filter.hidden.size(), 2);
    EXPECT_EQ(call.choice.table.sortBy, "ratio");
    EXPECT_TRUE(call.choice.table.descending);
    EXPECT_EQ(call.style.pngScale, 3);
    EXPECT_EQ(call.traces.view, (TimeSlice{-5000, 10'000}));
    EXPECT_EQ(call.traces.labels.size(), 2);
}

TEST(WindowOptions, OptionsThatDoNotGoTogetherAreRefused) {
    for (const char* line :
         {"--run quick a", "--run quick --losses", "--lesson scopes --find x",
          "--lesson scopes --show plan", "a --export scopes --output a.png --present",
          "--export scopes --output a.png", "a --export scopes --output a.svg --scale 2",
          "a --output a.png", "a --sort ratio", "a --range r --whole", "a --repetition 0",
          "--screen 2", "--theme light --theme dark", "--screenshot a.jpg", "a --label x"}) {
        EXPECT_THROW(parsedLine(line), Error) << line;
    }
}

} // namespace
} // namespace solverscope::test
