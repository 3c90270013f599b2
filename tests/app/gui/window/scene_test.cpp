#include "app/gui/pages/learn/lesson.hpp"
#include "app/gui/scene/samples.hpp"
#include "app/gui/startup/invocation.hpp"
#include "tests/app/gui/exports.hpp"
#include "tests/app/gui/window_fixture.hpp"
#include "widgets/style/theme.hpp"

#include <QTest>

namespace solverscope::test {
namespace {

class Presenting : public WindowFixture {
protected:
    /// Presses F5, and reads the command line of the window that it starts.
    Invocation present() {
        auto* presenter = window.findChild<QProcess*>({}, Qt::FindDirectChildrenOnly);
        presenter->setProgram("true");
        QTest::keyClick(&window, Qt::Key_F5);
        EXPECT_TRUE(presenter->waitForFinished());
        return parseInvocation(QStringList("solverscope-gui") + presenter->arguments());
    }
};

TEST_F(Presenting, TheSecondWindowGetsAllThatTheFirstShows) {
    Scene scene = sceneAt(samplePaths(
        {"persistent", "traces/native-host.sstrace", "traces/native-persistent.sstrace"}));
    scene.show = "table:ratios";
    scene.reference = "torch-cuda";
    scene.filter = {"dense -64", {{Facet::Preconditioner, "none"}}};
    scene.traces[1].label = kAwkwardName;
    scene.traces[1].warning = "Another GPU.";
    scene.traceChoice = {.range = "repetition",
                         .repetition = 3,
                         .view = TimeSlice{1000, 90'000},
                         .count = TimeSlice{0, 5000},
                         .find = "--Launch"};
    window.showScene(scene);
    settle();

    const Invocation call = present();
    EXPECT_TRUE(call.present);
    const Scene shown = sceneOf(call);
    EXPECT_EQ(shown.folders, scene.folders);
    EXPECT_EQ(shown.show, scene.show);
    EXPECT_EQ(shown.reference, scene.reference);
    EXPECT_EQ(shown.filter, scene.filter);
    ASSERT_EQ(shown.traces.size(), 2);
    EXPECT_EQ(shown.traces[1].label, kAwkwardName);
    EXPECT_EQ(shown.traces[1].warning, "Another GPU.");
    scene.traceChoice.labels = {{1, kAwkwardName}};
    scene.traceChoice.warnings = {{1, "Another GPU."}};
    EXPECT_EQ(shown.traceChoice, scene.traceChoice);
}

TEST_F(Presenting, ALessonGoesOnAtItsStep) {
    window.startLesson(lessonNamed("verdicts"));
    settle();
    click("Next");
    const Invocation call = present();
    EXPECT_EQ(call.lesson, "verdicts");
    EXPECT_EQ(call.step, 2);
}

TEST_F(Presenting, EverythingIsEnlargedToFillTheScreen) {
    // The accent line above a lesson is three logical pixels thick.
    const auto thickness = [&](const QString& screen) {
        const auto file =
            folder.write("screen.json", "{\"screens\": [{" + screen.toStdString() + "}]}");
        const Exit exit = runGui({"--present", "--lesson", "verdicts", "--theme", "light",
                                  "--screenshot", (folder / "shot.png").c_str()},
                                 ("offscreen:configfile=" + file.string()).c_str());
        EXPECT_EQ(exit.code, 0) << exit.err;
        const QImage image((folder / "shot.png").c_str());
        return pixelsOf(image.copy(2, 0, 1, image.height()), lightTheme().accent);
    };
    EXPECT_EQ(thickness(R"("width": 1136, "height": 640)"), 3);
    EXPECT_EQ(thickness(R"("width": 2272, "height": 1280)"), 6);
}

} // namespace
} // namespace solverscope::test
