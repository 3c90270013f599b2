#include "tests/support/files.hpp"

#include <gtest/gtest.h>

#include <map>
#include <regex>

namespace solverscope::test {
namespace {

/// A folder may include only folders of a lower level, which also rules out cycles.
const std::map<std::string, int> kFolderLevels{{"views", 0},        {"traces", 1},
                                               {"scene", 2},        {"jobs", 2},
                                               {"pages", 3},        {"pages/learn", 4},
                                               {"pages/plan", 4},   {"pages/results", 4},
                                               {"pages/start", 4},  {"pages/tools", 4},
                                               {"pages/traces", 4}, {"window", 5},
                                               {"startup", 6},      {".", 7}};

TEST(Layers, EveryIncludeOfTheWindowPointsDown) {
    const std::filesystem::path root = sourceDir() / "app/gui";
    const std::regex include(R"(#include "app/gui/(.+)/)");
    int checked = 0;
    for (const auto& file : std::filesystem::recursive_directory_iterator(root)) {
        const std::string from = file.path().parent_path().lexically_relative(root);
        ASSERT_TRUE(kFolderLevels.contains(from)) << from << " has no level";
        const std::string text = file.is_regular_file() ? readText(file) : "";
        for (std::sregex_iterator match(text.begin(), text.end(), include), end; match != end;
             ++match, ++checked) {
            const std::string to = match->str(1);
            EXPECT_TRUE(to == from || kFolderLevels.at(to) < kFolderLevels.at(from))
                << file << " includes " << to;
        }
    }
    EXPECT_GT(checked, 100);
}

} // namespace
} // namespace solverscope::test
