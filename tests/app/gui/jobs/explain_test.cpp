#include "app/gui/jobs/launcher_choice.hpp"
#include "app/gui/pages/results/results_page.hpp"
#include "app/gui/pages/traces/traces_page.hpp"
#include "app/gui/window/program_dialog.hpp"
#include "profiler/evidence/writer.hpp"
#include "profiler/trace/file/trace_file.hpp"
#include "tests/app/gui/invented_evidence.hpp"
#include "tests/app/gui/window_fixture.hpp"

#include <QAbstractButton>
#include <QTest>

namespace solverscope::test {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::HasSubstr;

std::string traceFrom(const Identity& identity) {
    Trace trace;
    trace.metadata.insert(identity.begin(), identity.end());
    return encodeTrace(trace);
}

/// Evidence from "GPU 1" that holds one capture: of cuda-native in the api scope.
class Explain : public WindowFixture {
protected:
    void SetUp() override {
        WindowFixture::SetUp();
        const Identity measured{{"gpu", "GPU 1"}, {"binary_sha256", "aaaa"}};
        Evidence evidence = inventEvidence({.cases = {{.matrix = "dense-64"}},
                                            .candidates = {"cuda-native", "native"},
                                            .rtol = 1e-5,
                                            .capture = true});
        evidence.campaign.started = folder.path();
        EvidenceWriter writer(run, evidence.campaign);
        for (Block& block : evidence.blocks) {
            block.workers = {{"worker", {"cuda-native"}, measured}};
            writer.addBlocks({&block, 1});
        }
        writer.addCapture(evidence.captures[0], traceFrom(measured));
        writer.setState(CampaignState::Complete);
        open(run);
        QObject::connect(page, &ResultsPage::explained,
                         [this](const auto& found) { captures = found; });
    }

    /// Puts a script where `solverscope` would record, since there may be no GPU.
    void recordWith(const std::string& body) {
        const fs::path script = folder.write(
            "recorder", "#!/bin/sh\ncd \"$(dirname \"$0\")\"\necho \"$@\" >>calls\n" + body);
        fs::permissions(script, fs::perms::owner_all);
        for (const QObject* user :
             std::initializer_list<QObject*>{page, window.findChild<ProgramDialog*>()}) {
            user->findChild<CliProcess*>()->setProgram(script.c_str());
        }
    }

    void explain() {
        captures.clear();
        click("Explain");
        ASSERT_TRUE(eventually([this] { return !captures.empty() || !problem().empty(); }));
    }

    [[nodiscard]] std::ptrdiff_t filesInEvidence() const {
        return std::distance(fs::recursive_directory_iterator(run), {});
    }

    fs::path run = folder / "run";
    ResultsPage* page = window.findChild<ResultsPage*>();
    std::vector<TraceSource> captures;
};

TEST_F(Explain, AMissingCaptureIsRecordedOnceElsewhereAndLabelledIfItDiffers) {
    folder.write("made", traceFrom({{"gpu", "GPU 2"}, {"binary_sha256", "bbbb"}}));
    recordWith("for last; do :; done; cp made \"${last#--output=}\"\n");
    const auto files = filesInEvidence();
    EXPECT_FALSE(named<QAbstractButton>(window, "Explain")->isEnabled());
    clickMark("cuda-native on dense-64 (api");
    clickMark("cuda-native on dense-64 (prepared", Qt::ControlModifier);
    explain();
    ASSERT_EQ(captures.size(), 2) << problem();
    EXPECT_TRUE(captures[0].path.startsWith(run.c_str()));
    EXPECT_EQ(captures[0].warning, "");
    EXPECT_EQ(captures[1].label, "cuda-native on dense-64 (prepared/none/device)");
    EXPECT_EQ(captures[1].warning, "The capture's GPU differs from the row's: GPU 2, not GPU 1. "
                                   "The capture's binary differs from the row's: bbbb, not aaaa.");
    EXPECT_EQ(filesInEvidence(), files);
    auto* traces = window.findChild<TracesPage*>();
    ASSERT_TRUE(eventually([&] { return !traces->busy(); }));
    EXPECT_TRUE(traces->isVisible());
    EXPECT_EQ(traces->stack().traces.at(1).loaded->source.warning, captures[1].warning);

    click("Results");
    explain();
    const std::string calls = readText(folder / "calls");
    EXPECT_EQ(std::ranges::count(calls, '\n'), 1);
    EXPECT_THAT(calls, AllOf(HasSubstr("trace capture --case=dense-64 --candidate=cuda-native "
                                       "--scope=prepared --mode=device"),
                             HasSubstr("--rtol=1e-05")));
}

TEST_F(Explain, RecordsOnTheChosenMachine) {
    recordWith("exit 2\n");
    chooseLauncher({"elsewhere"});
    clickMark("cuda-native on dense-64 (session");
    explain();
    chooseLauncher({});
    EXPECT_THAT(readText(folder / "calls"), HasSubstr("--launcher elsewhere"));
}

TEST_F(Explain, AProgramIsTracedAndOpened) {
    folder.write("made", traceFrom({}));
    recordWith("cp made \"$4\"\n");
    click("Plan");
    click("Trace a program");
    type("NVTX range", "step");
    type("Program", "python 'my model.py'");
    const auto* traces = window.findChild<TracesPage*>();
    ASSERT_TRUE(eventually([&] { return traces->isVisible() && !traces->busy(); }));
    EXPECT_EQ(traces->stack().traces.size(), 1) << problem();
    EXPECT_THAT(readText(folder / "calls"), HasSubstr("--range=step -- python my model.py"));
}

TEST_F(Explain, WhatCannotBeCapturedSaysWhyAndTheRestOpens) {
    recordWith("echo 'solverscope: there is no GPU' >&2; exit 2\n");
    for (const char* mark : {"cuda-native on dense-64 (api", "cuda-native on dense-64 (session",
                             "native on dense-64 (api"}) {
        clickMark(mark, Qt::ControlModifier);
    }
    explain();
    EXPECT_EQ(captures.size(), 1);
    EXPECT_THAT(problem(), AllOf(HasSubstr("(session/none/device): there is no GPU"),
                                 HasSubstr("ran on the CPU")));
}

TEST_F(Explain, ARecordingCanBeStoppedAndNeverDisturbsACampaign) {
    recordWith("exec sleep 600\n");
    clickMark("cuda-native on dense-64 (session");
    QTest::keyClick(&window, Qt::Key_E, Qt::ControlModifier);
    auto* stop = named<QAbstractButton>(window, "Stop recording");
    ASSERT_TRUE(eventually([&] { return stop->isVisible(); }));
    click("Stop recording");
    ASSERT_TRUE(eventually([&] { return !stop->isVisible(); }));
    EXPECT_EQ(problem(), "");

    page->setMeasuring(true);
    explain();
    EXPECT_THAT(problem(), HasSubstr("would disturb the campaign"));
}

} // namespace
} // namespace solverscope::test
