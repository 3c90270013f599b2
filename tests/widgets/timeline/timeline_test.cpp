#include "tests/widgets/qt_fixture.hpp"
#include "tests/widgets/timeline/invented_trace.hpp"
#include "widgets/timeline/activity_style.hpp"
#include "widgets/timeline/event_text.hpp"
#include "widgets/timeline/timeline_ruler.hpp"
#include "widgets/timeline/timeline_view.hpp"

#include <QApplication>
#include <QScrollBar>
#include <QTest>
#include <QToolTip>

namespace solverscope::test {
namespace {

using ::testing::HasSubstr;

class TimelineWidget : public QtFixture {
protected:
    void show(Trace content) {
        trace = std::move(content);
        const auto index = std::make_shared<TraceIndex>(trace);
        view.setTraces({{.title = "A", .originNs = index->extent()->startNs, .index = index}});
        view.setView(withMargins(view.timeline().extent()));
        view.resize(1000, 300);
        view.show();
        ASSERT_TRUE(QTest::qWaitForWindowActive(&view));
    }

    [[nodiscard]] EventRef first(const std::string& name) const {
        return {0, eventsNamed(trace, name).front()};
    }
    [[nodiscard]] std::string selectedName() const {
        return trace.eventName(view.timeline().selected.value().event);
    }
    [[nodiscard]] TimeSlice shown() const { return view.timeline().view; }
    void press(Qt::Key key) { QTest::keyClick(&view, key); }

    void drag(QPoint from, QPoint to, Qt::KeyboardModifiers keys = {}) {
        QTest::mousePress(view.viewport(), Qt::LeftButton, keys, from);
        QTest::mouseMove(view.viewport(), to);
        QTest::mouseRelease(view.viewport(), Qt::LeftButton, keys, to);
    }

    Trace trace;
    TimelineView view;
};

/// One stream, with kernels that take `busyNs` of every microsecond.
void addKernels(Trace& trace, std::int64_t fromUs, std::int64_t toUs, std::int64_t busyNs) {
    if (trace.tracks.empty()) {
        trace.addTrack({trace.addProcess(1, ""), TrackKind::Stream, 0, 7});
    }
    for (std::int64_t us = fromUs; us < toUs; ++us) {
        trace.events.add({EventKind::Kernel, trace.strings.intern("k"), {}, 1000 * us, busyNs});
    }
}

TEST_F(TimelineWidget, DownPassesOverALaneWithNothingInView) {
    Trace kernels;
    addKernels(kernels, 0, 100, 500);
    for (const auto& [stream, name, ns] :
         {std::tuple{8, "outside", 31'000}, {9, "inside", 25'000}}) {
        const TrackId track = kernels.addTrack({{}, TrackKind::Stream, 0, stream});
        kernels.events.add({EventKind::Kernel, kernels.strings.intern(name), track, ns, 500});
    }
    show(std::move(kernels));
    view.setView({10'000, 30'000});
    view.select(EventRef{0, 28});
    press(Qt::Key_Down);
    EXPECT_EQ(selectedName(), "inside");
    EXPECT_EQ(shown(), (TimeSlice{10'000, 30'000}));
}

TEST_F(TimelineWidget, ShadesByBusyShareAndLosesNoEvent) {
    Trace kernels;
    addKernels(kernels, 0, 10'000, 1000);
    addKernels(kernels, 10'000, 20'000, 200);
    addKernels(kernels, 25'003, 25'004, 0);
    addKernels(kernels, 29'999, 30'000, 1);
    kernels.events.add({EventKind::Copy, {}, {}, 15'300'500, 1});
    show(std::move(kernels));

    for (const double sharpness : {1.0, 1.5, 2.0}) {
        QImage image(QSize(1000, 100) * sharpness, QImage::Format_RGB32);
        image.setDevicePixelRatio(sharpness);
        image.fill(Qt::white);
        QPainter painter(&image);
        LabelCache labels;
        TimelinePainter{painter, view.timeline(), view.places(), view.scale(), lightTheme()}
            .paintTraces({0, 100}, labels);
        const Strip lane = view.places().lanes[0].at(0);
        const auto at = [&](std::int64_t ns, double y) {
            return image.pixelColor(int(view.scale().xOf(ns) * sharpness), int(y * sharpness));
        };
        const QColor full = at(5'300'000, lane.top + 8);
        const QColor fifth = at(14'300'000, lane.top + 8);
        EXPECT_EQ(full, QColor(activityStyle(Activity::Kernel).colour));
        EXPECT_GT(fifth.lightness(), full.lightness() + 40);
        EXPECT_EQ(at(23'300'000, lane.top + 8), Qt::white) << "a gap stays empty";
        const QColor instant = at(25'003'000, lane.top + 8);
        EXPECT_GT(instant.green(), instant.red() + 20) << "an event of no length shows";
        const QColor copy = at(15'300'500, lane.top + 0.5);
        EXPECT_GT(copy.red(), copy.blue() + 30) << "so does one copy among the kernels";
    }
}

TEST_F(TimelineWidget, KeysWheelAndOverviewMoveTheView) {
    show(inventTrace({}));
    const TimeSlice all = shown();
    press(Qt::Key_W);
    const TimeSlice closer = shown();
    EXPECT_LT(closer.lengthNs(), all.lengthNs());
    press(Qt::Key_D);
    EXPECT_GT(shown().startNs, closer.startNs);
    press(Qt::Key_A);
    EXPECT_EQ(shown(), closer);
    press(Qt::Key_S);
    press(Qt::Key_S);
    EXPECT_EQ(shown(), all);

    const std::int64_t underPointerNs = view.scale().timeAt(700);
    QWheelEvent wheel({700, 40}, {}, {}, {0, 600}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
    QApplication::sendEvent(view.viewport(), &wheel);
    EXPECT_LT(shown().lengthNs(), all.lengthNs() / 4);
    EXPECT_NEAR(view.scale().xOf(underPointerNs), 700, 0.1);
    drag({700, 40}, {500, 40}, Qt::ShiftModifier);
    EXPECT_NEAR(view.scale().xOf(underPointerNs), 500, 0.1);

    auto* overview = named<TimelineRuler>(view, "Overview");
    QTest::mouseClick(overview, Qt::LeftButton, {},
                      {view.scale().left + 1, overview->overviewStrip().top + 3});
    const TimeSlice atStart = shown();
    EXPECT_EQ(atStart.startNs, all.startNs);
    press(Qt::Key_F);
    EXPECT_EQ(shown(), all);
    press(Qt::Key_Backspace);
    EXPECT_EQ(shown(), atStart);
}

TEST_F(TimelineWidget, SelectsEventsAndFollowsLinks) {
    show(inventTrace({.repetitions = 1, .iterations = 3}));
    const QPoint kernel = view.boxOf(first("update")).center();
    QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, kernel);
    EXPECT_EQ(view.timeline().selected, first("update"));
    EXPECT_THAT(view.accessibleDescription().toStdString(),
                HasSubstr("Launched by cudaLaunchKernel, which began"));

    press(Qt::Key_L);
    EXPECT_EQ(selectedName(), "cudaLaunchKernel");
    press(Qt::Key_Right);
    press(Qt::Key_L);
    EXPECT_EQ(view.timeline().selected, first("direction"));
    press(Qt::Key_Up);
    press(Qt::Key_Up);
    EXPECT_EQ(selectedName(), "iteration");
    press(Qt::Key_M);
    const TimeSlice iteration = view.timeline().sliceOf(first("iteration"));
    EXPECT_EQ(view.timeline().range, iteration);
    press(Qt::Key_F);
    EXPECT_EQ(shown(), withMargins(iteration));

    drag({qRound(view.scale().xOf(iteration.endNs)), 40}, {500, 40});
    EXPECT_EQ(view.timeline().range, TimeSlice(iteration.startNs, view.scale().timeAt(500)));
    press(Qt::Key_Escape);
    press(Qt::Key_Escape);
    EXPECT_FALSE(view.timeline().range || view.timeline().selected);
}

TEST_F(TimelineWidget, NamesStayTextAndDeepRowsUnfold) {
    Trace nested;
    nested.addTrack({nested.addProcess(1, ""), TrackKind::Thread, kUnknown, 1});
    for (std::int64_t depth = 0; depth < 8; ++depth) {
        const StringId name = nested.strings.intern(depth == 7 ? kAwkwardName : "outer");
        nested.events.add({EventKind::Range, name, {}, depth, 1000 - 2 * depth});
    }
    show(std::move(nested));
    const QRect thin = view.boxOf(first("<b>"));
    QHelpEvent help(QEvent::ToolTip, thin.center(), {});
    QApplication::sendEvent(view.viewport(), &help);
    EXPECT_THAT(shownText(QToolTip::text()), HasSubstr(kAwkwardName));
    QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, {20, thin.center().y()});
    EXPECT_GT(view.boxOf(first("<b>")).height(), 3 * thin.height());
}

TEST_F(TimelineWidget, RowsArePinnedMovedCollapsedAndHiddenFromTheKeyboard) {
    show(inventTrace({.repetitions = 1, .iterations = 3}));
    const auto labels = [&] {
        QStringList all;
        for (const RowPlace& row : view.places().rows) {
            all << row.label;
        }
        return all.join('|');
    };
    ASSERT_EQ(labels(), "NVTX|API|GPU 0 stream 7");
    view.select(first("update"));
    QTest::keyClick(&view, Qt::Key_Up, Qt::AltModifier);
    EXPECT_EQ(labels(), "NVTX|GPU 0 stream 7|API");
    press(Qt::Key_P);
    EXPECT_EQ(labels(), "GPU 0 stream 7|NVTX|API");
    QTest::keyClick(&view, Qt::Key_Down, Qt::ControlModifier);
    const int before = view.places().height;
    press(Qt::Key_C);
    EXPECT_LT(view.places().height, before);
    press(Qt::Key_H);
    EXPECT_EQ(labels(), "GPU 0 stream 7|API");
    view.reveal(first("iteration"));
    EXPECT_EQ(view.places().height, before) << "going to an event brings its row back";

    view.changeRow({0, 0}, [](RowChoice& row) { row.folding = Folding::Unfolded; });
    view.resize(1000, view.height() - view.viewport()->height() + view.places().height - 10);
    const QRect pinned = view.boxOf(first("update"));
    const QRect call = view.boxOf(first("cudaLaunchKernel"));
    view.verticalScrollBar()->setValue(10);
    EXPECT_EQ(view.boxOf(first("update")), pinned);
    EXPECT_EQ(view.boxOf(first("cudaLaunchKernel")), call.translated(0, -10));
    EXPECT_EQ(view.eventAt(call.center() - QPoint(0, 10)), first("cudaLaunchKernel"));
}

TEST(TimelineColours, ThoseOfTheGpusRowDifferForEachKindOfColourBlindness) {
    // Machado, Oliveira and Fernandes (2009): protanopia, deuteranopia and tritanopia in linear
    // RGB.
    using Matrix = std::array<std::array<double, 3>, 3>;
    constexpr std::array kKinds{
        Matrix{{{0.152, 1.053, -0.205}, {0.115, 0.786, 0.099}, {-0.004, -0.048, 1.052}}},
        Matrix{{{0.367, 0.861, -0.228}, {0.280, 0.673, 0.047}, {-0.012, 0.043, 0.969}}},
        Matrix{{{1.256, -0.077, -0.179}, {-0.078, 0.931, 0.148}, {0.005, 0.691, 0.304}}}};
    const auto seen = [](Activity activity, const std::array<double, 3>& weights) {
        const QColor colour(activityStyle(activity).colour);
        const double linear = weights[0] * std::pow(colour.redF(), 2.2) +
                              weights[1] * std::pow(colour.greenF(), 2.2) +
                              weights[2] * std::pow(colour.blueF(), 2.2);
        return 255 * std::pow(std::clamp(linear, 0.0, 1.0), 1 / 2.2);
    };
    using enum Activity;
    const std::array activities{Transfer,        Kernel,         MatrixKernel,    ElementwiseKernel,
                                ReductionKernel, IndexingKernel, CollectiveKernel};
    for (const Matrix& kind : kKinds) {
        for (const Activity a : activities) {
            for (const Activity b : activities) {
                const auto apart = [&](std::size_t i) {
                    return seen(a, kind.at(i)) - seen(b, kind.at(i));
                };
                EXPECT_TRUE(a >= b || std::hypot(apart(0), apart(1), apart(2)) > 40)
                    << activityStyle(a).name << " and " << activityStyle(b).name;
            }
        }
    }
}

TEST(TimelineText, KernelsLoseWhatDoesNotTellThemApart) {
    for (const auto& [name, label] :
         {std::pair{"void a::(anonymous namespace)::spmv<b::c, 4>(int, d::e*)", "spmv<c, 4>"},
          {"std::enable_if<!(false), void>::type internal::gemvx::kernel<int>(p<int>)",
           "gemvx::kernel<int>"},
          {"a kernel without a signature", "a kernel without a signature"}}) {
        Trace trace;
        trace.events.add({EventKind::Kernel, trace.strings.intern(name)});
        EXPECT_EQ(eventLabel(trace, 0), label);
    }
}

} // namespace
} // namespace solverscope::test
