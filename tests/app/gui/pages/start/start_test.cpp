#include "app/gui/pages/start/machine_card.hpp"
#include "app/gui/pages/traces/traces_page.hpp"
#include "app/gui/scene/samples.hpp"
#include "tests/app/gui/invented_evidence.hpp"
#include "tests/app/gui/window_fixture.hpp"
#include "widgets/style/theme.hpp"

#include <QAbstractButton>
#include <QLabel>
#include <QListWidget>
#include <QTest>

namespace solverscope::test {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;

using Start = WindowFixture;

TEST_F(Start, EverySampleNamesItsHardwareAndOpens) {
    settle();
    const auto* list = named<QListWidget>(window, "Samples");
    const std::vector<Sample> samples = bundledSamples();
    ASSERT_GE(samples.size(), 5);
    for (int row = 0; row < list->count(); ++row) {
        const Sample& sample = samples.at(row);
        EXPECT_NE(hardwareOf(sample), "");
        EXPECT_EQ(list->item(row)->data(Qt::UserRole).toString(), hardwareOf(sample));
        clickRow("Samples", sample.title);
        settle();
        EXPECT_EQ(problem(), "");
        EXPECT_EQ(window.scene().show, sample.scene.show);
        click("Start");
    }
    EXPECT_EQ(named<QListWidget>(window, "Recent")->count(), 0);
}

TEST_F(Start, ASamplesPointsAreExplainedFromItsOwnCaptures) {
    settle();
    clickRow("Samples", "Three scopes");
    settle();
    clickMark("cuda-cublas on dense-1024 (api");
    clickMark("torch-cuda on poisson-32 (prepared", Qt::ControlModifier);
    click("Explain");
    ASSERT_TRUE(eventually([&] { return !window.scene().traces.empty() || !problem().empty(); }));
    settle();
    const Scene scene = window.scene();
    ASSERT_EQ(scene.traces.size(), 2) << problem();
    for (const TraceSource& capture : scene.traces) {
        EXPECT_TRUE(isSample(capture.path)) << capture.path.toStdString();
        EXPECT_EQ(capture.warning, "");
    }
    const TimelineTrace first = timelineTraces(window.findChild<TracesPage*>()->stack()).front();
    EXPECT_EQ(first.title, "A  cuda-cublas on dense-1024 (api/jacobi/device)");
    EXPECT_EQ(first.remark, "");
}

TEST_F(Start, WhatWasOpenedIsOfferedAgainWhileItExists) {
    const Evidence evidence =
        inventEvidence({.cases = {{.matrix = "dense-64"}}, .candidates = {"native"}});
    for (const char* name : {"gone", kAwkwardName, "last"}) {
        open(saveEvidence(evidence, folder / name));
    }
    open(folder / "never there");
    fs::remove_all(folder / "gone");
    click("Start");
    auto* recent = named<QListWidget>(window, "Recent");
    ASSERT_EQ(recent->count(), 2);
    EXPECT_EQ(recent->item(0)->text(), "last");
    recent->setFocus(Qt::TabFocusReason);
    QTest::keyClick(recent, Qt::Key_End);
    QTest::keyClick(recent, Qt::Key_Return);
    settle();
    EXPECT_EQ(window.scene().folders, QStringList((folder / kAwkwardName).c_str()));
}

TEST_F(Start, TheMachineIsCheckedOnceAndRemembered) {
    qputenv("SOLVERSCOPE_PYTHON", "/nonexistent");
    window.checkMachine();
    EXPECT_FALSE(named<QAbstractButton>(window, "Check now")->isEnabled());
    settle();
    qunsetenv("SOLVERSCOPE_PYTHON");
    EXPECT_THAT(labelText("machine: Pass the gate"), ::testing::StartsWith("native, "));
    EXPECT_THAT(labelText("machine: Cannot run"), HasSubstr("numpy"));

    MachineCard later;
    later.checkIfStale();
    EXPECT_FALSE(later.busy());
    EXPECT_NE(later.findChild<QWidget*>("machine: CPU"), nullptr);
}

TEST_F(Start, TheSummaryOfTheMachineIgnoresTheWordingAndOrderOfChecks) {
    windowSettings().setValue("doctor/checks", QByteArray(R"({"rows": [
        {"id": "native", "group": "candidate", "check": "native", "state": "measured"},
        {"id": "capture", "group": "gpu", "check": "Tracing", "state": "measured", "finding": "ok"},
        {"id": "simd", "group": "host", "check": "SIMD", "state": "measured"}]})"));
    const MachineCard card;
    windowSettings().remove("doctor");
    EXPECT_EQ(card.findChild<QLabel*>("machine: Pass the gate")->text(), "native");
    EXPECT_EQ(card.findChild<QLabel*>("machine: Tracing")->text(), "ok");
    EXPECT_EQ(card.findChild<QLabel*>("machine: SIMD"), nullptr);
}

TEST_F(Start, TheQuickCampaignIsOneClickAway) {
    QStringList log;
    QObject::connect(&window, &MainWindow::logged, [&](const QString& line) { log << line; });
    click("Run the quick campaign");
    EXPECT_FALSE(named<QAbstractButton>(window, "Check now")->isEnabled());
    click("Cancel");
    ASSERT_TRUE(campaignEnds());
    EXPECT_THAT(log.value(0).toStdString(), HasSubstr("run --preset quick"));
}

} // namespace
} // namespace solverscope::test
