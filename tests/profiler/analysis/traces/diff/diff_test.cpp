#include "profiler/analysis/traces/diff/trace_diff.hpp"

#include "profiler/trace/record/losses.hpp"
#include "solverscope/error.hpp"
#include "tests/profiler/analysis/traces/program.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

namespace solverscope::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

DiffSide solves(int repetitions, const std::function<void(MadeUpProgram&)>& solve) {
    MadeUpProgram p;
    p.repeat("solve", repetitions, [&] { solve(p); });
    return {"file", p.stats(NamedRange{"solve"}, 4)};
}

void oneKernel(MadeUpProgram& p) {
    p.launch(40'000, "all");
    p.wait();
}

void withOutput(MadeUpProgram& p, const MadeUpProgram::Body& body) {
    const auto output = p.allocate(512);
    body();
    p.release(output);
}

std::vector<std::string> causeCodes(const DiffExplanation& explanation) {
    std::vector<std::string> codes;
    for (const DiffCause& cause : explanation.causes) {
        if (cause.major) {
            codes.push_back(cause.code);
        }
    }
    return codes;
}

const DiffEntry& entryNamed(const TraceDiff& diff, const std::string& name) {
    return diff.entries.at(static_cast<std::size_t>(
        std::ranges::find(diff.entries, name, &DiffEntry::name) - diff.entries.begin()));
}

TEST(TraceDiff, NamesHandleCreationAndAllocation) {
    for (const bool named : {false, true}) {
        const auto session = [](MadeUpProgram& p) { withOutput(p, [&] { oneKernel(p); }); };
        const auto api = [&](MadeUpProgram& p) {
            withOutput(p, [&] { p.withHandle(named, [&] { session(p); }); });
        };
        const TraceDiff diff =
            diffTraces({solves(10, api), solves(7, session), solves(10, oneKernel)});
        ASSERT_EQ(diff.explanations.size(), 3U);
        EXPECT_THAT(causeCodes(diff.explanations[0]), ElementsAre("handle_creation", "allocation"));
        EXPECT_THAT(diff.explanations[0].causes.at(1).sentence,
                    HasSubstr("4 calls to allocate or free in A against 2 in B"));
        EXPECT_THAT(diff.explanations[1].verdict,
                    HasSubstr("The difference lies in handle creation and allocation."));
        EXPECT_THAT(causeCodes(diff.explanations[2]), ElementsAre("allocation"));
    }
}

TEST(TraceDiff, NamesRoundTripsWhicheverComesFirst) {
    const DiffSide host = solves(10, [](MadeUpProgram& p) {
        p.repeat("", 8, [&] {
            p.launch(5000, "phase");
            p.wait();
        });
    });
    const TraceDiff diff = diffTraces({host, solves(10, oneKernel)});
    EXPECT_THAT(diff.explanations[0].verdict,
                HasSubstr("instrumented. The difference lies in host round trips."));
    EXPECT_THAT(diff.sentences(), Contains(HasSubstr("2 against 0.25 per iteration")));
    EXPECT_EQ(entryNamed(diff, "phase").change, DiffChange::Removed);
    EXPECT_EQ(entryNamed(diff, "all").change, DiffChange::Added);
    EXPECT_EQ(entryNamed(diff, "cudaLaunchKernel").counts, (DiffValues{8, 1}));
    EXPECT_EQ(entryNamed(diff, "cudaLaunchKernel").effectNs, -35'000);
    EXPECT_TRUE(std::ranges::is_sorted(
        diff.entries, {}, [](const DiffEntry& entry) { return -std::abs(*entry.effectNs); }));

    const TraceDiff reversed = diffTraces({solves(10, oneKernel), host});
    EXPECT_THAT(reversed.explanations[0].verdict,
                testing::StartsWith("B (file) takes longer than A"));
    EXPECT_THAT(reversed.explanations[0].verdict, HasSubstr("lies in host round trips"));
}

TEST(TraceDiff, NamesASlowerKernel) {
    const TraceDiff diff = diffTraces({solves(3, oneKernel), solves(3, [](MadeUpProgram& p) {
                                           p.launch(90'000, "all");
                                           p.wait();
                                       })});
    ASSERT_THAT(causeCodes(diff.explanations[0]), ElementsAre("kernels"));
    EXPECT_THAT(diff.sentences().back(), HasSubstr("all: 40.0 µs against 90.0 µs"));
}

TEST(TraceDiff, InventsNoCause) {
    const DiffSide side = solves(3, oneKernel);
    const TraceDiff same = diffTraces({side, side});
    EXPECT_THAT(same.sentences(), ElementsAre(HasSubstr("do not differ")));
    EXPECT_THAT(same.entries, testing::Each(testing::Field(&DiffEntry::change, DiffChange::Same)));

    const TraceDiff stalled = diffTraces({side, solves(3, [](MadeUpProgram& p) {
                                              p.call("cudaGetDeviceProperties", 900'000);
                                              withOutput(p, [&] { oneKernel(p); });
                                          })});
    EXPECT_THAT(stalled.explanations[0].verdict, HasSubstr("lies in slow calls and allocation"));
    // The first trace holds lifecycle calls alone, so it may have made this one too.
    EXPECT_EQ(entryNamed(stalled, "cudaGetDeviceProperties").change, DiffChange::Unknown);
}

TEST(TraceDiff, MatchesAKernelWhoseTemplateArgumentChanged) {
    const auto launching = [](const char* kernel, std::int64_t ns) {
        return solves(3, [=](MadeUpProgram& p) { p.launch(ns, kernel); });
    };
    const TraceDiff diff = diffTraces(
        {launching("void scale<4>(float*)", 40'000), launching("void scale<8>(float*)", 90'000)});
    EXPECT_EQ(std::ranges::count(diff.entries, DiffKind::Kernel, &DiffEntry::kind), 1);
    EXPECT_EQ(entryNamed(diff, "void scale<4>(float*)").timesNs, (DiffValues{40'000, 90'000}));
}

TEST(TraceDiff, ComparesEquallyLongCapturesPerUnitOfWork) {
    const auto capture = [](int steps, std::int64_t collectiveNs) {
        MadeUpProgram p;
        p.repeat("", steps, [&] {
            for (const char* kernel : {"first", "second", "third"}) {
                p.launch(100'000, kernel);
            }
            p.launch(collectiveNs, "ncclAllReduce");
        });
        return DiffSide{"file", p.stats()};
    };
    const TraceDiff diff = diffTraces({capture(50, 100'000), capture(40, 200'000)});
    const DiffExplanation& found = diff.explanations[0];
    EXPECT_EQ(found.workRatio, 0.8);
    EXPECT_THAT(found.verdict, HasSubstr("lies in communication."));
    double sumNs = 0;
    for (const DiffCause& cause : found.causes) {
        sumNs += *cause.effectNs;
    }
    EXPECT_NEAR(sumNs, static_cast<double>(*diff.sides[0].stats.elapsedNs) * (1 / 0.8 - 1), 1);
}

TEST(TraceDiff, DoesNotCallEqualWindowsEquallyFast) {
    MadeUpProgram p;
    p.repeat("solve", 3, [&] { oneKernel(p); });
    const DiffSide side{"file", p.stats(TimeWindow{0, 100'000})};
    EXPECT_THAT(diffTraces({side, side}).explanations[0].verdict,
                HasSubstr("a chosen stretch of time"));
}

TEST(TraceDiff, SaysWhatMakesTracesIncomparable) {
    MadeUpProgram cut;
    oneKernel(cut);
    cut.trace().addLoss(loss::kDroppedRecords, 12);
    const TraceDiff diff = diffTraces({solves(3, oneKernel), {"cut", cut.stats()}});
    EXPECT_FALSE(diff.perRepetition);
    EXPECT_EQ(entryNamed(diff, "all").counts, (DiffValues{3, 1}));
    EXPECT_THAT(diff.caveats, ElementsAre(HasSubstr("B (cut) is UNHEALTHY"), HasSubstr("totals")));
    EXPECT_THROW(diffTraces({diff.sides[0]}), Error);
}

} // namespace
} // namespace solverscope::test
