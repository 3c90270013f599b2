#include "profiler/system/private_paths.hpp"
#include "tests/support/files.hpp"

#include <gtest/gtest.h>

#include <cstdlib>

namespace solverscope::test {
namespace {

TEST(PrivatePaths, AreRemovedInEverySpellingAndNothingElseIs) {
    const TempDir dir;
    const std::string real = dir / "nfs";
    const std::string home = dir / "carol";
    std::filesystem::create_directory(real);
    std::filesystem::create_directory_symlink(real, home);
    setenv("HOME", (home + "/").c_str(), 1);
    setenv("USER", "carol", 1);
    EXPECT_EQ(withoutPrivatePaths("in '" + home + "'."), "in '~'.");
    EXPECT_EQ(withoutPrivatePaths(real + "/venv/a.py, line 3"), "~/venv/a.py, line 3");
    EXPECT_EQ(withoutPrivatePaths("/home/dave.smith/env and /Users/erin."), "~/env and ~.");
    EXPECT_EQ(withoutPrivatePaths("/scratch/carol/run"), "/scratch/USER/run");
    EXPECT_EQ(withoutPrivatePaths("/usr/lib/carols.so"), "/usr/lib/carols.so");
}

} // namespace
} // namespace solverscope::test
