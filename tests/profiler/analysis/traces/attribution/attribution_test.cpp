#include "tests/profiler/analysis/traces/program.hpp"

#include <gmock/gmock.h>

namespace solverscope::test {
namespace {

using testing::ElementsAre;

std::vector<std::string> frameLines(const FrameTree& tree) {
    std::vector<std::string> lines;
    for (const TreeFrame& frame : tree) {
        lines.push_back(std::string(frame.depth, ' ') + frame.name + "=" +
                        std::to_string(frame.gpuNs));
    }
    return lines;
}

TEST(Attribution, GivesWorkToTheInnermostOperatorAndToEveryFrameAroundIt) {
    MadeUpProgram p;
    p.repeat("forward", 2, [&] {
        p.inside(EventKind::PythonFunction, "model.py(7): forward", [&] {
            p.inside(EventKind::HostOperation, "aten::linear", [&] {
                p.inside(EventKind::HostOperation, "aten::mm",
                         [&] { p.launch(300, "void gemm<float>(int)"); });
                p.launch(20, "bias");
            });
        });
    });
    p.launch(5, "bias");
    const Attribution found = p.stats().attribution;
    ASSERT_EQ(found.operators.size(), 2U);
    EXPECT_EQ(found.operators[0].name, "aten::mm");
    EXPECT_EQ(found.operators[0].gpuNs, 600);
    EXPECT_EQ(found.operators[0].source, "model.py(7): forward");
    EXPECT_EQ(found.operators[1].gpuNs, 40);
    EXPECT_EQ(found.rangeGpuNs.at("forward"), 640);
    EXPECT_THAT(frameLines(found.topDown),
                ElementsAre("forward=640", " model.py(7): forward=640", "  aten::linear=640",
                            "   aten::mm=600", "    gemm=600", "   bias=40", "bias=5"));
    EXPECT_THAT(frameLines(bottomUp(found.topDown)),
                ElementsAre("gemm=600", " aten::mm=600", "  aten::linear=600",
                            "   model.py(7): forward=600", "    forward=600", "bias=45",
                            " aten::linear=40", "  model.py(7): forward=40", "   forward=40"));
}

TEST(Attribution, NamesTheInnermostLineOfTheUsersOwnCode) {
    MadeUpProgram p;
    p.repeat("", 100, [&] { p.launch(1000); });
    Trace& trace = p.trace();
    AttributeTable& table = trace.attributes;
    StackId stack{};
    for (const auto& [file, own] : {std::pair("main.py", true), std::pair("model.py", true),
                                    std::pair("torch/nn/module.py", false)}) {
        stack =
            table.addFrame({stack, table.texts.intern("run"), table.texts.intern(file), 12, own});
    }
    for (std::size_t i = 0; i < trace.events.size(); ++i) {
        if (isHostCall(trace.events.kinds[i])) {
            trace.events.attributes[i] = table.intern(AttributeSet{.stack = stack});
        }
    }
    EXPECT_EQ(p.stats().findings->at(0).source, "model.py:12 (run)");
}

TEST(Attribution, GroupsRangesThatDifferOnlyInASuffix) {
    MadeUpProgram p;
    for (const char* name : {"aten::mm, seq = 45440, op_id = 990760", "aten::mm, op_id = 990761",
                             "aten::mm, seq = 45441, op_id = 990762"}) {
        p.repeat(name, 1, [&] { p.launch(100); });
    }
    const TraceStats stats = p.stats();
    ASSERT_EQ(stats.tallies.ranges.size(), 1U);
    EXPECT_EQ(stats.tallies.ranges[0].name, "aten::mm");
    EXPECT_EQ(stats.attribution.rangeGpuNs.at("aten::mm"), 300);
}

} // namespace
} // namespace solverscope::test
