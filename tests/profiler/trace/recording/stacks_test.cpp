#include "profiler/trace/recording/spool_stacks.hpp"

#include "tests/support/files.hpp"

#include <gtest/gtest.h>

#include <dlfcn.h>

namespace solverscope::test {
namespace {

TEST(Symbols, GiveTheFunctionAndLineOfAnAddressThroughInlinedCalls) {
    const std::string library = buildDir() / "bin/tests/programs/libknown_lines.so";
    void* handle = dlopen(library.c_str(), RTLD_NOW);
    ASSERT_NE(handle, nullptr) << dlerror();
    void* address = nullptr;
    const int line =
        reinterpret_cast<int (*)(void**)>(dlsym(handle, "callFromKnownLine"))(&address);
    Dl_info loaded{};
    ASSERT_NE(dladdr(address, &loaded), 0);

    Symbols symbols;
    const std::vector<SourcePlace> places = symbols.placesAt(
        library, static_cast<char*>(address) - static_cast<char*>(loaded.dli_fbase) - 1);
    ASSERT_EQ(places.size(), 2U);
    EXPECT_EQ(places[0].function, "callFromKnownLine");
    EXPECT_EQ(std::filesystem::path(places[0].file).filename(), "known_lines.cpp");
    EXPECT_EQ(places[0].line, line);
    EXPECT_EQ(places[1].function, "inlinedCaller");
    int linesOutsideFunctions = 0;
    for (std::uint64_t offset = 0; offset < 0x4000; ++offset) {
        const SourcePlace place = symbols.placesAt(library, offset).front();
        linesOutsideFunctions += place.line > 0 && place.function.empty() ? 1 : 0;
    }
    EXPECT_LT(linesOutsideFunctions, 48) << "only padding has a line, and the start-up code none";
    dlclose(handle);
}

TEST(Symbols, KnowNothingOfAFileThatIsNoModule) {
    const TempDir dir;
    Symbols symbols;
    for (const std::string path : {dir.write("text", "no ELF"), dir / "absent", dir.path()}) {
        EXPECT_EQ(symbols.placesAt(path, 64).at(0).function, "");
        EXPECT_EQ(symbols.buildIdOf(path), "");
    }
}

TEST(StoredPaths, AreNeverAbsoluteAndTellTheUsersCodeFromInstalledCode) {
    for (const auto& [path, stored, own] : std::vector<std::tuple<std::string, std::string, bool>>{
             {std::filesystem::current_path() / "src/model.py", "src/model.py", true},
             {"/home/someone/secret/train.py", "train.py", true},
             {"/home/someone/.venv/lib/python3.12/site-packages/torch/nn.py", "torch/nn.py", false},
             {"/usr/lib/python3.12/random.py", "random.py", false}}) {
        EXPECT_EQ(storedPath(path).path, stored);
        EXPECT_EQ(storedPath(path).own, own) << path;
    }
}

} // namespace
} // namespace solverscope::test
