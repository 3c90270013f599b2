#include "profiler/trace/calls/counts.hpp"

#include "tests/profiler/trace/traces.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <random>

namespace solverscope::test {
namespace {

using enum EventKind;

TEST(ApiNames, LoseUnderscoresAndStackedSuffixes) {
    EXPECT_EQ(normaliseApiName("__cudaLaunchKernel_ptsz_v13000"), "cudaLaunchKernel");
    EXPECT_EQ(normaliseApiName("cuMemcpyHtoD_v2_ptds"), "cuMemcpyHtoD");
    EXPECT_EQ(normaliseApiName("cudaStreamGetCaptureInfo_v2_v11030"), "cudaStreamGetCaptureInfo");
    EXPECT_EQ(normaliseApiName("my_v"), "my_v");
    EXPECT_EQ(normaliseApiName("my_vector"), "my_vector");
    EXPECT_EQ(normaliseApiName("__"), "");
}

TEST(ApiNames, AreClassified) {
    const std::map<Lifecycle, std::vector<std::string>> names{
        {Lifecycle::Malloc,
         {"cudaMalloc_v3020", "cudaMallocManaged", "cudaHostAlloc", "cuMemAllocAsync_ptsz"}},
        {Lifecycle::Free, {"cudaFree", "cudaFreeHost", "cuMemFree_v2", "cuMemRelease"}},
        {Lifecycle::Memcpy, {"cudaMemcpy2DAsync", "cudaMemcpyToSymbol", "cuMemcpyDtoH_v2"}},
        {Lifecycle::Memset, {"cudaMemsetAsync", "cuMemsetD32_v2"}},
        {Lifecycle::StreamSync, {"cudaStreamSynchronize_ptsz_v7000", "cuStreamSynchronize"}},
        {Lifecycle::DeviceSync, {"cudaDeviceSynchronize", "cuCtxSynchronize_v2"}},
        {Lifecycle::EventSync, {"cudaEventSynchronize", "cuEventSynchronize"}},
        {Lifecycle::Launch,
         {"cudaLaunchKernelExC", "cudaLaunchCooperativeKernel", "cuLaunchKernelEx"}},
        {Lifecycle::GraphLaunch, {"cudaGraphLaunch_v10000", "cuGraphLaunch_ptsz"}}};
    for (const auto& [what, apis] : names) {
        for (const std::string& api : apis) {
            EXPECT_EQ(classifyApi(api), what) << api;
        }
    }
    for (const char* api :
         {"cudaStreamQuery", "cudaStreamWaitEvent", "cudaLaunchHostFunc", "cuLaunchHostFunc",
          "cudaGraphAddMemcpyNode", "cuMemAddressFree", "cudaHostRegister", "hipMalloc", ""}) {
        EXPECT_EQ(classifyApi(api), std::nullopt) << api;
    }
}

TEST(Counts, DriverCallsUnderARuntimeCallDoNotCountAgain) {
    TraceBuilder b;
    b.add(DriverCall, "cuMemcpyDtoH", 10, 2, 1).add(DriverCall, "cuStreamSynchronize", 13, 7, 1);
    b.add(RuntimeCall, "cudaMemcpy", 10, 10, 1);
    b.add(RuntimeCall, "cudaMalloc", 30, 10, 2).add(DriverCall, "cuMemAlloc", 32, 5, 3);
    EXPECT_EQ(nonZero(countLifecycle(b.trace)), (NamedCounts{{"memcpy", 1}, {"malloc", 1}}));
}

TEST(Counts, SeparateCallsAllCount) {
    TraceBuilder b;
    b.add(RuntimeCall, "cudaFree", 10, 10, 1).add(RuntimeCall, "cudaFree", 20, 0, 2);
    b.add(DriverCall, "cuMemFree", 30, 5, 3);
    b.add(RuntimeCall, "cudaFree", 40, 5).add(RuntimeCall, "cudaFree", 50, 5);
    b.add(RuntimeCall, "cudaFree", 0, kUnknown, 4);
    b.add(Range, "cudaFree", 60, 5);
    b.on(0, 1).add(RuntimeCall, "cudaFree", 12, 2, 5);
    b.on(1).add(RuntimeCall, "cudaFree", 12, 2, 1);
    EXPECT_EQ(nonZero(countLifecycle(b.trace)), (NamedCounts{{"free", 8}}));
}

TEST(Counts, ASummaryGivesOnlyWhatItCovers) {
    Trace trace;
    trace.coverage = {.kernels = false, .copies = false, .memsets = false};
    trace.summaries = {{RuntimeCall, trace.strings.intern("cudaMalloc"), 5},
                       {RuntimeCall, trace.strings.intern("cudaEventQuery"), 9}};
    EXPECT_EQ(
        nonZero(countLifecycle(trace)),
        (NamedCounts{{"malloc", 5}, {"kernels", -1}, {"gpu_memcpy", -1}, {"gpu_memset", -1}}));
}

TEST(RangeCounts, FollowTheLaunchNotTheTimeOnTheDevice) {
    TraceBuilder b;
    b.add(RuntimeCall, "cudaLaunchKernel", 90, 20, 1).add(Kernel, "early", 120, 5, 1);
    b.add(Range, "step", 100, 100).add(Range, "step", 140, 20).add(Range, "other", 0, 900);
    b.add(RuntimeCall, "cudaGraphLaunch", 150, 5, 2);
    b.add(Kernel, "late", 300, 5, 2).add(Kernel, "late", 310, 5, 2).add(Copy, "", 320, 5, 2);
    b.add(RuntimeCall, "cudaDeviceSynchronize", 200, 5, 3);
    b.on(1).add(RuntimeCall, "cudaLaunchKernel", 150, 5, 2).add(Kernel, "foreign", 160, 5, 2);

    const RangeCounts step = countInRange(b.trace, "step");
    EXPECT_EQ(step.occurrences, 1); // The other lies inside it.
    EXPECT_EQ(nonZero(step.counts),
              (NamedCounts{{"graph_launch", 1}, {"kernels", 2}, {"gpu_memcpy", 1}}));
    EXPECT_THAT(rangeNames(b.trace), testing::ElementsAre("other", "step"));
}

TEST(RangeCounts, AreEmptyForARangeThatNeverOccurs) {
    TraceBuilder b;
    b.add(RuntimeCall, "cudaMalloc", 10, 5, 1);
    EXPECT_EQ(countInRange(b.trace, "step"), RangeCounts{});
}

TEST(RangeCounts, MatchBruteForce) {
    const std::array apis{"cudaMalloc", "cudaLaunchKernel", "cudaMemcpy", "cudaEventRecord"};
    for (unsigned seed = 0; seed < 200; ++seed) {
        std::mt19937 random(seed);
        const auto below = [&](unsigned limit) { return static_cast<unsigned>(random() % limit); };
        TraceBuilder b;
        std::vector<std::array<unsigned, 4>> ranges(1 + below(6));
        for (auto& [process, start, end, thread] : ranges) {
            process = below(2);
            start = below(400);
            end = start + below(150);
            thread = below(2);
            b.on(process, thread).add(Range, "step", start, end - start);
        }
        const auto outermost = std::ranges::count_if(ranges, [&](const auto& inner) {
            return std::ranges::none_of(ranges, [&](const auto& outer) {
                return outer != inner && outer[0] == inner[0] && outer[3] == inner[3] &&
                       outer[1] <= inner[1] && inner[1] < outer[2] && inner[2] <= outer[2];
            });
        });
        NamedCounts expected;
        for (unsigned slot = 0; slot < 200; ++slot) {
            // The slots come out of order, and the two processes use the same ids.
            const unsigned process = slot % 2;
            const unsigned id = 1 + (slot / 2 * 37) % 100;
            const unsigned start = 4 * id;
            const char* api = apis[below(apis.size())];
            const unsigned kernels = below(3);
            b.on(process, below(2)).add(RuntimeCall, api, start, 3, id);
            if (classifyApi(api) && below(2) == 0) {
                b.add(DriverCall, "cuMemsetD8", start + 1, 1, id);
            }
            const bool inside = std::ranges::any_of(ranges, [&](const auto& range) {
                return range[0] == process && range[1] <= start && start < range[2];
            });
            for (unsigned k = 0; k < kernels; ++k) {
                b.add(Kernel, "kernel", below(1000), 5, id);
                expected["kernels"] += inside ? 1 : 0;
            }
            if (inside && classifyApi(api)) {
                ++expected[nameOf(*classifyApi(api))];
            } else if (inside && kernels > 0) {
                ++expected[kernels == 1 ? "launch" : "graph_launch"];
            }
        }
        std::erase_if(expected, [](const auto& count) { return count.second == 0; });
        const RangeCounts found = countInRange(b.trace, "step");
        ASSERT_EQ(found.occurrences, outermost) << "seed " << seed;
        ASSERT_EQ(nonZero(found.counts), expected) << "seed " << seed;
    }
}

} // namespace
} // namespace solverscope::test
