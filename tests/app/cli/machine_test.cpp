// The GPU lock, contention, doctor and the example worker.

#include "tests/app/cli/cli.hpp"

#include "app/worker/openblas_kernels.hpp"
#include "profiler/campaign/checks/doctor_facts.hpp"
#include "profiler/evidence/reader.hpp"
#include "profiler/system/child_process.hpp"
#include "profiler/system/installation.hpp"
#include "profiler/system/shell_words.hpp"

namespace solverscope::test {
namespace {

using testing::HasSubstr;

using testing::ElementsAre;

/// A campaign of a worker that claims to be on that GPU.
Words onSimulatedGpu(const TempDir& dir, const std::string& output, const Words& variables,
                     const Words& worker) {
    return Words{"env", "SOLVERSCOPE_LOCK_DIR=" + dir.path().string(),
                 "LD_LIBRARY_PATH=" + (buildDir() / "bin/tests/simulated-nvml").string()} +
           variables +
           Words{programPath("solverscope"),
                 "run",
                 "--cases",
                 "dense-4",
                 "--scopes",
                 "api",
                 "--candidates",
                 worker.back(),
                 "--worker",
                 faultyWorker(worker),
                 "--output",
                 dir / output} +
           kBrief;
}

TEST(Contention, MarksABlockAndKeepsIt) {
    const TempDir dir;
    const auto blockWith = [&](const std::string& variable, const std::string& uuid) {
        EXPECT_EQ(
            runProgram(onSimulatedGpu(dir, variable, {variable}, {"--gpu", uuid, "mine"})).exitCode,
            0);
        return readEvidence(dir / variable).blocks.at(0);
    };
    // An idle GPU's low clocks are no throttling, and graphics clients are only noted.
    const Block quiet = blockWith("SIMULATED_THROTTLING=1", "known");
    EXPECT_THAT(quiet.contention, ElementsAre());
    EXPECT_THAT(quiet.notes, ElementsAre(HasSubstr("graphics clients")));
    EXPECT_THAT(blockWith("SIMULATED_THROTTLING=0x40", "known").contention,
                ElementsAre(HasSubstr("by heat")));
    EXPECT_THAT(blockWith("SIMULATED_PROCESSES=1", "known").contention,
                ElementsAre(HasSubstr("another compute process")));
    EXPECT_THAT(cli({"report", dir / "SIMULATED_PROCESSES=1"}).out,
                HasSubstr("1 of 1 block ran contended"));
    EXPECT_THAT(blockWith("SIMULATED_PROCESSES=3", "unknown").notes,
                ElementsAre(HasSubstr("not fully watched")));
}

TEST(GpuLock, ASecondCampaignWaitsForTheSameGpuOnly) {
    const TempDir dir;
    std::optional<ChildProcess> first(
        std::in_place,
        Launch{onSimulatedGpu(dir, "first", {},
                              {"--pid-file", dir / "pid", "--gpu", "known", "sleeper"})});
    ASSERT_TRUE(eventually([&] { return std::filesystem::exists(dir / "pid"); }));
    EXPECT_EQ(runProgram(onSimulatedGpu(dir, "other", {}, {"--gpu", "other", "mine"})).exitCode, 0);

    const std::string log = dir.write("log", "");
    const ChildProcess second(
        {{"sh", "-c",
          joinWords(onSimulatedGpu(dir, "second", {}, {"--gpu", "known", "mine"})) + " 2>" +
              joinWords({log})}});
    ASSERT_TRUE(eventually([&] { return readText(log).find("waiting") != std::string::npos; }));
    EXPECT_FALSE(std::filesystem::exists(dir / "second"));
    first.reset();
    ASSERT_TRUE(eventually([&] { return second.ending().has_value(); }));
    EXPECT_EQ(second.ending(), "exited with status 0");
}

TEST(Doctor, SaysWhatWasMeasuredAndGivesRemedies) {
    const Outcome doctor = cli({"doctor", "--json", "--python", "/no/such/python"});
    EXPECT_EQ(doctor.exitCode, 0) << doctor.out;
    std::map<std::string, JsonValue> checks;
    const JsonValue rows = doctor.json()["rows"];
    for (const JsonValue& row : rows) {
        checks[row["check"]] = row;
    }
    for (const char* name : {"CPU", "BLAS", "WSL", "Native thread pools", "native"}) {
        EXPECT_EQ(checks[name]["state"], "measured") << name;
    }
    EXPECT_EQ(checks["torch"]["state"], "not available");
    EXPECT_THAT(checks["torch"]["remedy"].get<std::string>(), HasSubstr("--python"));
    EXPECT_EQ(checks["CUPTI capture"]["state"],
              whyUnavailable({"cuda-native"}) ? "not tested" : "measured");
}

TEST(Doctor, NoticesAnOpenBlasThatDoesNotKnowTheProcessor) {
    const auto remedies = [](const std::string& simd, const std::string& ours,
                             const std::string& pythons) {
        Words found;
        for (const Check& check :
             hostChecks({{"kernel", "Linux"}},
                        {{"simd", simd}, {"openblas", "OpenBLAS 0.3.21 DYNAMIC_ARCH " + ours}},
                        {{"thread_pools", "openblas 0.3.21 " + pythons + ": 1"}})) {
            if (check.remedy) {
                found.push_back(check.name + ": " + *check.remedy);
            }
        }
        return found;
    };
    EXPECT_THAT(remedies("AVX3", "Prescott", "SkylakeX"),
                ElementsAre(testing::MatchesRegex("BLAS: .*OPENBLAS_CORETYPE=SkylakeX")));
    EXPECT_THAT(remedies("AVX2", "Zen", "Prescott"),
                ElementsAre(testing::MatchesRegex("Python .*OPENBLAS_CORETYPE=Haswell")));
    EXPECT_THAT(remedies("SSE4", "Prescott", "Prescott"), ElementsAre());
}

TEST(NativeWorker, CorrectsAnOpenBlasThatDoesNotKnowTheProcessor) {
    EXPECT_STREQ(betterOpenBlasKernels("Prescott", true, true).value(), "SkylakeX");
    EXPECT_STREQ(betterOpenBlasKernels("Prescott", true, false).value(), "Haswell");
    EXPECT_FALSE(betterOpenBlasKernels("Prescott", false, false));
    EXPECT_FALSE(betterOpenBlasKernels("Zen", true, true));
}

TEST(Doctor, KnowsWhichArchitecturesCoverAGpu) {
    EXPECT_EQ(architecturesCover("75-real 80-real 90", "8.6"), true);
    EXPECT_EQ(architecturesCover("75-real 80-real 90", "12.0"), true);
    EXPECT_EQ(architecturesCover("75-real 80-real", "9.0"), false);
    EXPECT_EQ(architecturesCover("86 90", "8.0"), false);
    EXPECT_EQ(architecturesCover("native", "8.0"), std::nullopt);
}

TEST(ExampleWorker, IsMeasuredGatedAndAuditedBesideOurs) {
    const auto python = pythonWithNumpy();
    if (!python) {
        GTEST_SKIP() << "no Python with NumPy";
    }
    const TempDir dir;
    const Words worker{"--worker",
                       joinWords({*python, sourceDir() / "resources/examples/example_worker.py"})};
    const Outcome run = cli(Words{"run", "--cases", "dense-16,poisson-8", "--candidates",
                                  "native,example-cg", "--scopes", "api", "--output", dir / "e"} +
                            kBrief + worker);
    ASSERT_EQ(run.exitCode, 0) << run.err;
    EXPECT_EQ(tableRows(dir / "e", "ratios", {"--reference", "native"}).size(), 2U);
    const Outcome audit = cli(Words{"audit"} + worker);
    EXPECT_EQ(audit.exitCode, 0) << audit.out;
    EXPECT_THAT(audit.out, HasSubstr("example-cg"));
}

} // namespace
} // namespace solverscope::test
