// Captures with --stacks and --counters.

#include "tests/app/cli/capture/captured.hpp"

#include <algorithm>
#include <csignal>
#include <fstream>

namespace solverscope::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

/// "FILE:N (" for the first line of the file that holds the text.
std::string placeOfText(const std::filesystem::path& file, const std::string& text) {
    std::ifstream in(file);
    int number = 1;
    for (std::string line; std::getline(in, line) && line.find(text) == std::string::npos;) {
        ++number;
    }
    return file.filename().string() + ":" + std::to_string(number) + " (";
}

/// The stacks of the flame graph that hold the text.
Words stacksWith(const Captured& run, const std::string& text) {
    Words stacks;
    const JsonValue table =
        cli({"trace", "stats", run.file, "--table", "flame", "--format", "json"}).json();
    for (const JsonValue& row : table["rows"]) {
        if (const std::string stack = row["stack"]; stack.find(text) != std::string::npos) {
            stacks.push_back(stack);
        }
    }
    return stacks;
}

TEST(GpuStacks, GiveTheLineOfALaunchInCudaCode) {
    SKIP_UNLESS_AVAILABLE("cuda-native");
    const Captured plain({"--", testProgram("known_calls")});
    const Captured run({"--stacks", "--", testProgram("known_calls")});
    EXPECT_THAT(run.problems(), IsEmpty());
    EXPECT_EQ(run.counts(), plain.counts());
    const auto source = sourceDir() / "tests/profiler/collector/known_calls.cu";
    EXPECT_THAT(stacksWith(run, "increment"),
                testing::Contains(HasSubstr(placeOfText(source, "increment<<<"))));
    for (const std::string& text : run.trace.attributes.texts.texts()) {
        EXPECT_FALSE(text.starts_with('/')) << text;
    }
}

TEST(GpuStacks, GiveThePythonLineAndTheNativeFramesBelowIt) {
    SKIP_UNLESS_AVAILABLE("cuda-native");
    const Captured run(Words{"--stacks", "--"} + torchProgram("add"));
    if (run.outcome.exitCode == 77) {
        GTEST_SKIP() << "no PyTorch with CUDA";
    }
    EXPECT_THAT(run.problems(), IsEmpty());
    EXPECT_THAT(stacksWith(run, placeOfText(torchScript(), "x.add_(1)") + "add)"),
                testing::ElementsAre(HasSubstr("at::native::")));
}

TEST(GpuStacks, GiveTheLineOfPythonCodeThatHoldsUpTheGpu) {
    SKIP_UNLESS_AVAILABLE("cuda-native");
    const Captured run(Words{"--stacks", "--"} + torchProgram("host-work"));
    if (run.outcome.exitCode == 77) {
        GTEST_SKIP() << "no PyTorch with CUDA";
    }
    const JsonValue first = cli({"trace", "stats", run.file, "--json"}).json()["findings"][0];
    EXPECT_EQ(first["code"], "host_work");
    EXPECT_THAT(first["source"].dump(), HasSubstr(placeOfText(torchScript(), "float(i * i)")));
}

TEST(GpuStacks, FollowThreadsForksAndAnInterruption) {
    SKIP_UNLESS_AVAILABLE("cuda-native");
    const Captured backward(Words{"--stacks", "--"} + torchProgram("backward"));
    if (backward.outcome.exitCode == 77) {
        GTEST_SKIP() << "no PyTorch with CUDA";
    }
    EXPECT_EQ(backward.outcome.exitCode, 0);
    EXPECT_THAT(stacksWith(backward, "(backward)"), testing::Not(IsEmpty()));
    const Captured pool(Words{"--stacks", "--"} + torchProgram("pool-then-interrupt"));
    EXPECT_EQ(pool.outcome.exitCode, 128 + SIGINT);
    EXPECT_THAT(pool.problems(), IsEmpty());
    EXPECT_EQ(pool.counts("add")["kernels"], 150);
}

TEST(GpuCounters, CountTheKnownTrafficOfAKernel) {
    SKIP_UNLESS_AVAILABLE("cuda-native");
    const Captured run(Words{"--counters", "--"} + torchProgram("known-traffic"));
    if (run.outcome.exitCode == 77 ||
        run.outcome.err.find("only administrators") != std::string::npos) {
        GTEST_SKIP() << "no PyTorch with CUDA, or no right to read counters";
    }
    EXPECT_THAT(run.problems(), IsEmpty());
    const JsonValue stats = cli({"trace", "stats", run.file, "--range=traffic", "--json"}).json();
    ASSERT_EQ(stats["counters"].size(), 1U);
    constexpr double kKernelBytes = 1 << 30;
    const JsonValue& kernel = stats["kernels"][0];
    const double rate = 2 * kKernelBytes / kernel["mean_us"].get<double>() / 1000;
    for (const auto& [name, ratio] : std::map<std::string, double>{
             {"read", stats["counters"][0]["dram_read_bytes"].get<double>() / 10 / kKernelBytes},
             {"written",
              stats["counters"][0]["dram_written_bytes"].get<double>() / 10 / kKernelBytes},
             {"bandwidth", kernel["dram_gb_per_s"].get<double>() / rate}}) {
        std::cout << "Counted over known, " << name << ": " << ratio << '\n';
        EXPECT_NEAR(ratio, 1, 0.02) << name;
    }
    EXPECT_GT(kernel["sm_active_percent"], 90);
}

} // namespace
} // namespace solverscope::test
