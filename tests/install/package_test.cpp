#include "tests/app/cli/cli.hpp"

#include <regex>

namespace solverscope::test {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class Package : public ::testing::Test {
protected:
    fs::path pack(const Words& options) {
        const Outcome made =
            runProgram(Words{SOLVERSCOPE_CPACK, "--config", buildDir() / "CPackConfig.cmake", "-B",
                             folder / "packages"} +
                       options);
        if (made.exitCode != 0) {
            throw Error("cpack failed: " + made.out + made.err);
        }
        fs::remove_all(folder / "packages/_CPack_Packages");
        return fs::directory_iterator(folder / "packages")->path();
    }

    static std::string said(const Words& command) {
        const Outcome outcome = runProgram(command);
        EXPECT_EQ(outcome.exitCode, 0) << command.at(1) << ": " << outcome.err;
        return outcome.out;
    }

    TempDir folder;
    fs::path root = folder / "some where";
    std::string program = root / "bin/solverscope";
};

TEST_F(Package, TheArchiveWorksWhereverItIsUnpacked) {
    fs::create_directory(root);
    said({"tar", "-xf", pack({"-G", "TGZ"}), "--strip-components=1", "-C", root});
    const std::string libraries = said({"ldd", program, root / "bin/solverscope-worker"});
    for (const char* name : {"libfmt", "libsimdjson", "libhwy", "libhwloc", "libopenblas",
                             "libgfortran", "libarchive", "libnettle", "libxml2"}) {
        EXPECT_THAT(libraries,
                    HasSubstr(root.string() + "/bin/../lib/solverscope/runtime/" + name));
    }
    EXPECT_THAT(said({"ldd", program}), HasSubstr("/runtime/libxml2"));
    said(Words{program, "run", "--cases", "dense-16", "--candidates", "native,eigen-cg", "--output",
               folder / "run"} +
         kBrief);
    EXPECT_EQ(tableRows(folder / "run", "medians").size(), 6);
    const std::string sample = root / "share/solverscope/samples/self-test";
    said({program, "verify", sample});
    EXPECT_TRUE(fs::exists(root / "lib/solverscope/python/worker.py"));
    EXPECT_FALSE(fs::exists(root / "lib/solverscope/python-interpreter"));
    if (SOLVERSCOPE_HAS_GUI) {
        said({"env", "QT_QPA_PLATFORM=offscreen", "XDG_CONFIG_HOME=" + folder.path().string(),
              program, "gui", "--lesson", "verdicts", "--screenshot", folder / "lesson.png"});
        EXPECT_GT(fs::file_size(folder / "lesson.png"), 10'000);
    }
}

TEST_F(Package, TheHeadlessDebNeedsNeitherQtNorCuda) {
    if (runProgram({"sh", "-c", "command -v dpkg-shlibdeps"}).exitCode != 0) {
        GTEST_SKIP() << "dpkg-dev is not installed";
    }
    const fs::path deb = pack({"-G", "DEB", "-D", "SOLVERSCOPE_HEADLESS=ON"});
    EXPECT_THAT(said({"dpkg-deb", "--field", deb, "Depends"}),
                AllOf(HasSubstr("libopenblas"), HasSubstr("libsimdjson"), Not(HasSubstr("qt")),
                      Not(HasSubstr("cuda"))));
    EXPECT_THAT(said({"dpkg-deb", "--contents", deb}),
                AllOf(HasSubstr("./usr/bin/solverscope-worker"), HasSubstr("man1/solverscope.1"),
                      HasSubstr("completions/solverscope"), Not(HasSubstr("solverscope-gui"))));
}

TEST_F(Package, WithoutNvidiasLibrariesTheCpuSolversStillRun) {
    if (!SOLVERSCOPE_HAS_CUDA) {
        GTEST_SKIP() << "this build has no CUDA";
    }
    said({SOLVERSCOPE_CMAKE, "--install", buildDir(), "--component", "headless", "--prefix", root});
    std::string worker = readText(root / "bin/solverscope-worker");
    worker.replace(worker.find("libcublas.so"), 9, "libabsent");
    folder.write("some where/bin/solverscope-worker", worker);
    said({program, "solve", "dense-16", "--candidate", "eigen-cg"});
    const Outcome gpu = runProgram({program, "solve", "dense-16", "--candidate", "cuda-native"});
    EXPECT_EQ(gpu.exitCode, 2);
    EXPECT_THAT(gpu.err, HasSubstr("are not installed"));
}

TEST_F(Package, CoversEveryGpuWhicheverTheBuilderHas) {
    if (!SOLVERSCOPE_HAS_CUDA) {
        GTEST_SKIP() << "this build has no CUDA";
    }
    fs::permissions(folder.write("nvidia-smi", "#!/bin/sh\necho 8.6\n"), fs::perms::owner_all);
    const auto architectures = [&](const std::string& preset) {
        said({"env", "-u", "CUDAARCHS",
              "PATH=" + folder.path().string() + ":" + std::getenv("PATH"), SOLVERSCOPE_CMAKE, "-S",
              sourceDir(), "-B", folder / preset, "--preset", preset,
              "-DSOLVERSCOPE_PROGRAMS=OFF"});
        return readText(folder / preset / "CMakeCache.txt");
    };
    EXPECT_THAT(architectures("release"), HasSubstr("CUDA_ARCHITECTURES:STRING=86\n"));
    EXPECT_THAT(architectures("package"),
                ::testing::ContainsRegex(
                    "CUDA_ARCHITECTURES:STRING=75-real;80-real;([0-9]+-real;)*[0-9]+\n"));
    EXPECT_THAT(readText(sourceDir() / "scripts/package"), HasSubstr("preset=package"));
}

TEST(Manual, TheManPageHasEveryCommand) {
    const std::string page = readText(sourceDir() / "resources/solverscope.1");
    const std::string help = cli({"--help"}).out;
    const std::regex command("\n  ([a-z]+)  ");
    int commands = 0;
    for (std::sregex_iterator at(help.begin(), help.end(), command), end; at != end;
         ++at, ++commands) {
        EXPECT_THAT(page, HasSubstr(".TP\n.B " + at->str(1) + '\n'));
    }
    EXPECT_GT(commands, 10);
}

TEST(Manual, BashCompletesCommandsOptionsAndValues) {
    const auto completions = [](const Words& typed) {
        return runProgram(Words{"bash", "-c",
                                R"(source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
                                   _solverscope; printf %s "${COMPREPLY[*]}")",
                                sourceDir() / "resources/completion.bash",
                                buildDir() / "bin/solverscope"} +
                          typed)
            .out;
    };
    EXPECT_EQ(completions({"re"}), "replay report");
    EXPECT_EQ(completions({"trace", "d"}), "diff");
    EXPECT_EQ(completions({"trace", "capture", "--pro"}), "--probe --profiler-api");
    EXPECT_EQ(completions({"solve", "dense-8", "--scope", ""}), "api session prepared");
    EXPECT_EQ(completions({"run", "--preset", "la"}), "ladder large");
    EXPECT_EQ(completions({"trace", "capture", "--", "python", "--"}), "");
}

} // namespace
} // namespace solverscope::test
