// No output replaces an input, and no failure costs an earlier file.

#include "tests/app/cli/cli.hpp"

#include "profiler/system/installation.hpp"
#include "profiler/system/shell_words.hpp"

namespace solverscope::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

/// Here, and behind a launcher that stays on this machine.
std::vector<Words> bothPlaces() {
    return {{}, {"--launcher", "env", "--remote-program", programPath("solverscope")}};
}

void expectRefusedAndKept(const Words& command, const fs::path& file, const char* cause) {
    const std::string before = readText(file);
    const Outcome outcome = cli(command);
    EXPECT_EQ(outcome.exitCode, 2) << joinWords(command);
    EXPECT_THAT(outcome.err, HasSubstr(cause));
    EXPECT_EQ(readText(file), before);
}

Outcome underSizeLimit(const Words& arguments) {
    return runProgram(
        Words{"sh", "-c", "ulimit -f 2; exec \"$@\"", "sh", programPath("solverscope")} +
        arguments);
}

TEST(Outputs, NoSpellingOfAnInputIsWritten) {
    const TempDir dir;
    const fs::path matrix = dir.write("a.mtx", "2 1\n1 2\n");
    const fs::path vector = dir.write("v.txt", "1 2\n");
    fs::create_directory(dir / "sub");
    fs::create_symlink("a.mtx", dir / "soft");
    fs::create_hard_link(matrix, dir / "hard");
    for (const Words& place : bothPlaces()) {
        for (const char* name : {"a.mtx", "sub/../a.mtx", "soft", "hard"}) {
            expectRefusedAndKept(Words{"solve", matrix, "--output", dir / name} + place, matrix,
                                 "is an input");
        }
        for (const char* option : {"--rhs", "--x0"}) {
            expectRefusedAndKept(Words{"solve", matrix, option, vector, "--output", vector} + place,
                                 vector, "is an input");
        }
    }
    expectRefusedAndKept(
        {"solve", "dense-4", "--worker", joinWords({"python3", vector}), "--output", vector},
        vector, "is an input");
    expectRefusedAndKept({"trace", "export", matrix, "--format", "csv", "--output", dir / "soft"},
                         matrix, "is an input");
}

TEST(Outputs, NothingIsWrittenOverEvidence) {
    const TempDir dir;
    fs::copy(sourceDir() / "tests/fixtures/version-1/evidence", dir / "e",
             fs::copy_options::recursive);
    const fs::path trace = dir / "e/captures/0000-dense-8-cuda-native-session.sstrace";
    fs::create_symlink("e/blocks/0000.json", dir / "link");
    const Words exportTo{"trace", "export", trace, "--format", "csv", "--output"};
    for (const Words& command :
         {exportTo + Words{dir / "e/manifest.json"}, exportTo + Words{dir / "link"},
          Words{"solve", "dense-4", "--output", dir / "e/reports/report.md"},
          Words{"replay", dir / "e", "--output", dir / "e/confirmation"}}) {
        expectRefusedAndKept(command, dir / "e/manifest.json", "belongs to the evidence");
    }
    EXPECT_EQ(cli(exportTo + Words{dir / "e/events.csv"}).exitCode, 0);
    EXPECT_EQ(cli({"verify", dir / "e"}).exitCode, 0);
}

TEST(Outputs, AFailedSolveReplacesNothing) {
    for (const Words& place : bothPlaces()) {
        const TempDir dir;
        const Words solve = Words{"solve", "poisson-8", "--output", dir / "x.mtx"} + place;
        EXPECT_EQ(cli(solve + Words{"--maxiter", "1"}).exitCode, 1);
        const std::string lastIterate = readText(dir / "x.mtx");
        EXPECT_THAT(lastIterate, HasSubstr("64 1"));
        EXPECT_EQ(cli(solve).exitCode, 0);
        const std::string solution = readText(dir / "x.mtx");
        EXPECT_NE(solution, lastIterate);

        const Outcome failed = cli(solve + Words{"--maxiter", "1"});
        EXPECT_EQ(failed.exitCode, 1);
        EXPECT_THAT(failed.err, HasSubstr("left as it was"));
        EXPECT_EQ(readText(dir / "x.mtx"), solution);
    }
}

TEST(Outputs, AFileSizeLimitIsAnErrorThatCostsNoFile) {
    const TempDir dir;
    dir.write("x.mtx", "earlier");
    fs::create_symlink("x.mtx", dir / "link");
    for (const char* name : {"x.mtx", "link"}) {
        const Outcome solve = underSizeLimit({"solve", "poisson-32", "--output", dir / name});
        EXPECT_EQ(solve.exitCode, 2);
        EXPECT_THAT(solve.err, HasSubstr("file-size limit of 1024 bytes"));
        EXPECT_EQ(readText(dir / "x.mtx"), "earlier");
    }
    EXPECT_EQ(std::distance(fs::directory_iterator(dir.path()), {}), 2);
    EXPECT_THAT(underSizeLimit({"solve", "poisson-32", "--history"}).err,
                HasSubstr("File too large"));

    EXPECT_EQ(cli({"solve", "poisson-32", "--output", dir / "link"}).exitCode, 0);
    EXPECT_TRUE(fs::is_symlink(dir / "link"));
    EXPECT_THAT(readText(dir / "x.mtx"), HasSubstr("1024 1"));
}

TEST(Outputs, ProgramsThatWeStartKeepTheDefaultActionAtTheLimit) {
    const TempDir dir;
    const std::string worker = joinWords(
        {"sh", "-c", R"(head -c 9000 /dev/zero >"$0"; kill -l $? >"$0")", dir / "ending"});
    underSizeLimit({"solve", "dense-4", "--worker", worker});
    EXPECT_EQ(readText(dir / "ending"), "XFSZ\n");
}

TEST(Outputs, StandardOutputKeepsWhatItHas) {
    EXPECT_THAT(cli({"solve", "dense-4", "--output", "/dev/stdout"}).out,
                testing::ContainsRegex("^case .*passed\n%%MatrixMarket"));
}

} // namespace
} // namespace solverscope::test
