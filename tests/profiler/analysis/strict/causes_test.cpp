#include "profiler/analysis/strict/causes.hpp"

#include "profiler/analysis/traces/account/time_split.hpp"
#include "tests/profiler/analysis/traces/program.hpp"

#include <gmock/gmock.h>

#include <random>

namespace solverscope::test {
namespace {

enum class Planted { Nothing, SlowerKernel, ReadBack, Pageable, Allocation, SlowerHost };

/// A training step, in which the launches of small kernels hide behind a large one.
std::vector<TimePart> tracedTraining(Planted planted, std::mt19937_64& random) {
    const auto jittered = [&](double ns) {
        return std::llround(ns * std::lognormal_distribution(0.0, 0.03)(random));
    };
    MadeUpProgram program;
    program.repeat("step", 4, [&] {
        const bool pageable = planted == Planted::Pageable;
        program.copy(CopyDirection::HostToDevice, pageable ? 3'000'000 : 1'000'000,
                     pageable ? MemoryKind::Pageable : MemoryKind::Pinned);
        program.launch(jittered(planted == Planted::SlowerKernel ? 1.2e6 : 1e6), "large");
        if (planted == Planted::ReadBack) {
            program.copy(CopyDirection::DeviceToHost, 4, MemoryKind::Pinned);
            program.wait();
        }
        for (int i = 0; i < 50; ++i) {
            program.launch(jittered(1000), "small" + std::to_string(i % 20));
        }
        program.wait("cudaDeviceSynchronize");
        if (planted == Planted::Allocation) {
            program.call("cudaMalloc", jittered(3e5));
        }
        program.call("cudaGetDevice", jittered(planted == Planted::SlowerHost ? 4e5 : 1e5));
    });
    const LinkedTrace linked(program.trace());
    const SelectedEvents selected = selectEvents(linked, WholeTrace{});
    std::vector<TimePart> parts = splitTime(linked, selected);
    double sum = 0;
    for (const TimePart& part : parts) {
        sum += part.ns + part.laterIdleNs;
    }
    EXPECT_NEAR(sum, static_cast<double>(selected.elapsedNs()), 1e-3);
    return parts;
}

Evidence tracedAb(Planted planted, std::uint64_t seed) {
    std::mt19937_64 random(seed);
    Evidence evidence{.campaign = {.candidates = {{kCommandCandidate}},
                                   .ab = AbDesign{.tracedRuns = kUsualTracedRuns},
                                   .commands = CommandDesign{"train"}}};
    for (int run = 0; run < 2 * kUsualTracedRuns; ++run) {
        evidence.captures.push_back(
            {.caseName = "train",
             .candidate = kCommandCandidate,
             .validation = {.outputCheck = OutputCheck::Unchecked},
             .repetitions = 1,
             .side = run % 2 == 0 ? Side::Baseline : Side::Current,
             .parts = tracedTraining(run % 2 == 0 ? Planted::Nothing : planted, random)});
    }
    return evidence;
}

TEST(Causes, EachPlantedChangeComesFirstAndThePartsAddUp) {
    for (const auto& [planted, use, name] :
         {std::tuple{Planted::SlowerKernel, TimeUse::Kernel, "large"},
          {Planted::ReadBack, TimeUse::Wait, "small results"},
          {Planted::Pageable, TimeUse::Transfer, "host to device, with pageable memory"},
          {Planted::Allocation, TimeUse::Allocation, "allocations"},
          {Planted::SlowerHost, TimeUse::Idle, kIdlePart}}) {
        const TracedDifference difference = tracedDifferences(tracedAb(planted, 1)).at(0);
        const PartChange& first = difference.parts.at(0);
        EXPECT_TRUE(first.isCause) << name;
        EXPECT_EQ(first.use, use) << name;
        EXPECT_THAT(first.name, testing::HasSubstr(name));
        double sum = 0;
        for (const PartChange& part : difference.parts) {
            sum += part.changeMs();
        }
        EXPECT_NEAR(sum, difference.total.changeMs(), 1e-9);
    }
}

TEST(Causes, NoiseAloneIsSeldomNamed) {
    int named = 0;
    for (int seed = 0; seed < 60; ++seed) {
        named +=
            tracedDifferences(tracedAb(Planted::Nothing, seed)).at(0).parts.at(0).isCause ? 1 : 0;
    }
    EXPECT_LE(named, 1);
}

TEST(Causes, APartOfOneSideAloneIsNamedThoughItsTimeVariesWidely) {
    Evidence evidence = tracedAb(Planted::Nothing, 1);
    const std::array ms{5, 5, 6, 6, 8, 22};
    for (std::size_t run = 0; run < ms.size(); ++run) {
        evidence.captures[2 * run + 1].parts.push_back(
            {TimeUse::Transfer, "new", 1, 1e6 * ms[run]});
    }
    evidence.captures[1].parts.push_back({TimeUse::Allocation, "once", 1, 1e6});
    const std::vector<PartChange> parts = tracedDifferences(evidence).at(0).parts;
    EXPECT_TRUE(parts[0].isCause && parts[0].name == "new");
    EXPECT_FALSE(parts[1].isCause);
}

TEST(Causes, AnUnhealthyTraceIsLeftOut) {
    Evidence evidence = tracedAb(Planted::Nothing, 1);
    evidence.captures[1].health.problems = {{"dropped_records", "Records were dropped."}};
    const TracedDifference difference = tracedDifferences(evidence).at(0);
    EXPECT_EQ(difference.bRuns, kUsualTracedRuns - 1);
    EXPECT_THAT(difference.problems, testing::ElementsAre("Records were dropped."));
}

} // namespace
} // namespace solverscope::test
