#include "tests/support/files.hpp"

#include <gtest/gtest.h>

#include <map>
#include <regex>

namespace solverscope::test {
namespace {

/// A folder may include only folders of a lower level, which also rules out cycles.
const std::map<std::string, int> kFolderLevels{
    {"views", 0},       {"traces", 1},      {"pictures", 2},
    {"scene", 3},       {"jobs", 3},        {"pages", 4},
    {"pages/learn", 5}, {"pages/plan", 5},  {"pages/results", 5},
    {"pages/start", 5}, {"pages/tools", 5}, {"pages/traces", 5},
    {"window", 6},      {"startup", 7},     {".", 8}};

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
