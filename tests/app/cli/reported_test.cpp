// The situations that users of similar tools have reported.

#include "tests/app/cli/cli.hpp"

#include "profiler/system/installation.hpp"

namespace solverscope::test {
namespace {

TEST(Reported, EverySituationEndsAsItShould) {
    const auto folder = fixtures() / "reported";
    int tried = 0;
    for (const JsonValue& entry : parseJson(readText(folder / "cases.json"))) {
        ++tried;
        SCOPED_TRACE(entry["name"].get<std::string>());
        const Outcome outcome = runProgram(Words{"env", "-C", folder, programPath("solverscope")} +
                                           entry["args"].get<Words>());
        EXPECT_THAT(entry["exit"].get<std::vector<int>>(), testing::Contains(outcome.exitCode))
            << outcome.err;
        EXPECT_THAT(outcome.out + outcome.err, testing::ContainsRegex(entry.value("says", ".")));
        const JsonValue values = entry.value("json", JsonValue::object());
        for (const auto& expected : values.items()) {
            std::string pointer = "/" + expected.key();
            std::ranges::replace(pointer, '.', '/');
            const JsonValue found = outcome.json().at(JsonValue::json_pointer(pointer));
            if (expected.value().is_number_float()) {
                EXPECT_DOUBLE_EQ(found.get<double>(), expected.value().get<double>()) << pointer;
            } else {
                EXPECT_EQ(found, expected.value()) << pointer;
            }
        }
    }
    EXPECT_GT(tried, 0);
}

} // namespace
} // namespace solverscope::test
