// The example program, built against the library as a stranger would.

#include "tests/app/cli/cli.hpp"

#include <cmath>
#include <numbers>

namespace solverscope::test {
namespace {

namespace fs = std::filesystem;

class LibraryUser : public ::testing::Test {
protected:
    static void cmake(const Words& arguments) {
        const Outcome outcome = runProgram(Words{SOLVERSCOPE_CMAKE} + arguments);
        ASSERT_EQ(outcome.exitCode, 0) << outcome.out << outcome.err;
    }

    void expectExampleWorks(const fs::path& source, const Words& options) {
        ASSERT_NO_FATAL_FAILURE(
            cmake(Words{"-S", source, "-B", folder / "build", "-G", "Ninja"} + options));
        ASSERT_NO_FATAL_FAILURE(cmake({"--build", folder / "build", "--target", "heat_rod"}));
        const std::string said = runProgram({folder / "build/heat_rod"}).out;
        // The first guess is an eigenvector, so each step divides it by that eigenvalue.
        const double eigenvalue = 1 + 40 * (2 - 2 * std::cos(std::numbers::pi / 200));
        EXPECT_NEAR(std::stod(said.substr(said.rfind(' '))), std::pow(eigenvalue, -100), 1e-5);
    }

    TempDir folder;
};

TEST_F(LibraryUser, FindsAnInstalledLibraryThatHasBeenMoved) {
    cmake({"--install", buildDir(), "--component", "library", "--prefix", folder / "first"});
    fs::rename(folder / "first", folder / "moved here");
    const std::string prefix = "-DCMAKE_PREFIX_PATH=" + (folder / "moved here").string();
    const std::string toolchain = "-C" + (buildDir() / "tests/install/toolchain.cmake").string();
    expectExampleWorks(sourceDir() / "resources/examples/library", {prefix, toolchain});

    folder.write("gpu.cpp", "#include <solverscope/cuda.hpp>\n"
                            "int main() { solverscope::cuda::Session session(4); }\n");
    folder.write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.25)\nproject(Gpu CXX)\n"
                                   "find_package(SolverScope REQUIRED COMPONENTS cuda)\n"
                                   "add_executable(gpu gpu.cpp)\n"
                                   "target_link_libraries(gpu SolverScope::cuda)\n");
    const Outcome gpu = runProgram({SOLVERSCOPE_CMAKE, "-S", folder.path(), "-B", folder / "gpu",
                                    "-G", "Ninja", prefix, toolchain});
    if (SOLVERSCOPE_HAS_CUDA) {
        ASSERT_EQ(gpu.exitCode, 0) << gpu.err;
        cmake({"--build", folder / "gpu"});
    } else {
        EXPECT_THAT(gpu.err, ::testing::HasSubstr("There is no component cuda"));
    }
}

TEST_F(LibraryUser, BuildsAWorkerWithASettingAndATimedSetUp) {
    cmake({"--install", buildDir(), "--component", "library", "--prefix", folder / "prefix"});
    ASSERT_NO_FATAL_FAILURE(
        cmake({"-S", sourceDir() / "resources/examples/worker", "-B", folder / "build", "-G",
               "Ninja", "-DCMAKE_PREFIX_PATH=" + (folder / "prefix").string(),
               "-C" + (buildDir() / "tests/install/toolchain.cmake").string()}));
    ASSERT_NO_FATAL_FAILURE(cmake({"--build", folder / "build"}));
    const Words worker{"--worker",  folder / "build/sor_worker",
                       "--cases",   "poisson-12",
                       "--variant", "gs=sor,omega=1",
                       "--variant", "fast=sor,omega=1.6"};
    const Outcome run =
        cli(Words{"run", "--scopes", "prepared", "--output", folder / "e"} + worker + kBrief);
    ASSERT_EQ(run.exitCode, 0) << run.err;
    const JsonValue rows = tableRows(folder / "e", "medians");
    ASSERT_EQ(rows.size(), 2U);
    EXPECT_GT(rows[0]["iterations"], 3 * rows[1]["iterations"].get<int>());
    EXPECT_GT(rows[0]["setup_ms"], 0);
    EXPECT_EQ(cli(Words{"audit"} + worker).exitCode, 0);
}

TEST_F(LibraryUser, FetchesTheLibraryFromAGitUrl) {
    // A repository of its own, so that what is tested is the source as it stands.
    const fs::path repository = folder / "repository";
    fs::create_directory(repository);
    for (const char* part : {"CMakeLists.txt", "scripts", "solvers"}) {
        fs::copy(sourceDir() / part, repository / part, fs::copy_options::recursive);
    }
    const Words git{
        "git", "-C", repository, "-c", "user.name=test", "-c", "user.email=test@example.org"};
    for (const Words& step : {Words{"init", "--initial-branch=main"},
                              {"add", "."},
                              {"commit", "--no-gpg-sign", "-m", "Copy"}}) {
        ASSERT_EQ(runProgram(git + step).exitCode, 0) << step[0];
    }
    expectExampleWorks(
        sourceDir() / "resources/examples/library",
        {"-DSOLVERSCOPE_URL=file://" + repository.string(), "-DSOLVERSCOPE_CUDA=OFF"});
}

} // namespace
} // namespace solverscope::test
