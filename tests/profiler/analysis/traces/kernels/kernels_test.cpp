#include "tests/profiler/analysis/traces/program.hpp"
#include "tests/profiler/trace/traces.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace solverscope::test {
namespace {

TEST(KernelNames, HaveABaseNameAndAClass) {
    using enum KernelClass;
    for (const auto& [name, base, kind] :
         std::vector<std::tuple<const char*, const char*, KernelClass>>{
             {"void at::native::vectorized_elementwise_kernel<4, F<float> >(int, F<float>)",
              "at::native::vectorized_elementwise_kernel", Elementwise},
             {"void at::native::reduce_kernel<512, 1, Op<float> >(Op<float>)",
              "at::native::reduce_kernel", Reduction},
             {"ampere_sgemm_128x64_tn", "ampere_sgemm_128x64_tn", Gemm},
             {"ncclDevKernel_AllReduce_Sum_f32_RING_LL(ncclDevKernelArgsStorage<4096ul>)",
              "ncclDevKernel_AllReduce_Sum_f32_RING_LL", Collective},
             {"mine(double*, int)", "mine", Other}}) {
        EXPECT_EQ(kernelBaseName(name), base);
        EXPECT_EQ(classifyKernel(name), kind) << name;
    }
}

TEST(KernelProfiles, HavePercentilesByNearestRankAndABinForEveryLaunch) {
    for (unsigned seed = 0; seed < 30; ++seed) {
        std::mt19937 random(seed);
        std::vector<std::int64_t> durations(1 + 7 * seed);
        MadeUpProgram p;
        for (std::int64_t& ns : durations) {
            ns = static_cast<std::int64_t>(random() >> (8 + random() % 24));
            p.launch(ns);
        }
        std::ranges::sort(durations);
        const KernelProfile profile = p.stats().kernels.at("work");
        EXPECT_EQ(profile.p50Ns, durations[(50 * durations.size() + 99) / 100 - 1]) << seed;
        EXPECT_EQ(profile.p95Ns, durations[(95 * durations.size() + 99) / 100 - 1]) << seed;
        std::int64_t binned = 0;
        for (const DurationBin& bin : profile.histogram) {
            EXPECT_EQ(bin.count, std::ranges::lower_bound(durations, bin.toNs) -
                                     std::ranges::lower_bound(durations, bin.fromNs));
            binned += bin.count;
        }
        EXPECT_EQ(binned, std::ssize(durations)) << seed;
    }
}

TEST(SampledCounters, GoOnlyToKernelsThatRunAloneForSeveralSamples) {
    TraceBuilder b;
    b.add(EventKind::Kernel, "long", 50, 500)
        .add(EventKind::Kernel, "short", 600, 200)
        .add(EventKind::Kernel, "overlapped", 1000, 800)
        .add(EventKind::Kernel, "overlapping", 1100, 850);
    for (std::int64_t ns = 0; ns <= 2000; ns += 100) {
        b.trace.addSample(0, Counter::DramRead, ns, 300);
        b.trace.addSample(0, Counter::SmActive, ns, 5000);
    }
    const TraceStats stats = traceStats(LinkedTrace(b.trace), WholeTrace{});
    const SampledTraffic& traffic = stats.kernels.at("long").traffic;
    EXPECT_EQ(traffic.samples, 4);
    EXPECT_EQ(traffic.bytes / traffic.ns, 3);
    EXPECT_EQ(traffic.smActiveNs / traffic.ns, 0.5);
    for (const char* name : {"short", "overlapped", "overlapping"}) {
        EXPECT_EQ(stats.kernels.at(name).traffic.samples, 0) << name;
    }
    EXPECT_EQ(stats.counters.at(0).readBytes, 3 * 1900);
}

} // namespace
} // namespace solverscope::test
