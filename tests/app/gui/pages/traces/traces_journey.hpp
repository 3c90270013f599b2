#pragma once

#include "app/gui/pages/traces/traces_page.hpp"
#include "app/gui/traces/trace_views.hpp"
#include "tests/app/gui/saved_traces.hpp"
#include "tests/app/gui/window_fixture.hpp"
#include "widgets/boxes/box_view.hpp"
#include "widgets/timeline/timeline_view.hpp"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QDropEvent>
#include <QMimeData>
#include <QTabBar>
#include <QTableView>
#include <QTest>

#include <list>

namespace solverscope::test {

class TracesJourney : public WindowFixture {
protected:
    void SetUp() override {
        WindowFixture::SetUp();
        for (auto* list : page.findChildren<QAbstractItemView*>()) {
            testers.emplace_back(list->model(),
                                 QAbstractItemModelTester::FailureReportingMode::Fatal);
        }
        click("Traces");
    }

    void awaitTraces() {
        ASSERT_TRUE(eventually([&] { return !page.busy(); }));
        window.activateWindow(); // No window manager does it after a dialog.
        ASSERT_TRUE(QTest::qWaitForWindowActive(&window));
    }

    void drop(const QStringList& paths) {
        QMimeData data;
        QList<QUrl> urls;
        for (const QString& path : paths) {
            urls << QUrl::fromLocalFile(path);
        }
        data.setUrls(urls);
        QDragEnterEvent enter({5, 5}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(&window, &enter);
        QDropEvent release({5, 5}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(&window, &release);
        awaitTraces();
    }

    void showTab(const QString& title) {
        auto* tabs = named<QTabBar>(page, "Trace views");
        const auto index = static_cast<int>(traceTabNames().indexOf(title.toLower()));
        QTest::mouseClick(tabs, Qt::LeftButton, {}, tabs->tabRect(index).center());
        awaitTraces();
    }

    /// The first box of a picture whose details start with these words.
    [[nodiscard]] const PictureBox& box(const QString& picture, const QString& words) const {
        for (const PictureBox& each : named<BoxView>(page, picture)->picture().boxes) {
            if (each.details.startsWith(words)) {
                return each;
            }
        }
        throw std::runtime_error("no box says " + words.toStdString());
    }

    void clickBox(const QString& picture, const QString& words) {
        auto* boxes = named<BoxView>(page, picture);
        ASSERT_TRUE(boxes->isVisible());
        QTest::mouseClick(boxes->viewport(), Qt::LeftButton, {},
                          boxes->bringIntoView(box(picture, words)).center());
        awaitTraces();
    }

    /// Of the table in sight.
    [[nodiscard]] QString cell(const QString& row, const QString& column) const {
        EXPECT_TRUE(eventually([&] { return !page.busy(); }));
        const QAbstractItemModel& model = *page.findChild<QTableView*>()->model();
        for (int r = 0; r < model.rowCount(); ++r) {
            for (int c = 0; c < model.columnCount(); ++c) {
                if (model.index(r, 0).data() == row &&
                    model.headerData(c, Qt::Horizontal) == column) {
                    return model.index(r, c).data().toString();
                }
            }
        }
        return "no such cell";
    }

    [[nodiscard]] EventRef occurrence(std::size_t trace, const char* range, int number) const {
        return {trace, timeline.traces[trace].index->ranges().at(range).at(number - 1)};
    }

    [[nodiscard]] std::vector<std::string> highlighted(std::size_t trace) const {
        std::vector<std::string> names;
        if (!timeline.traces[trace].highlight) {
            return names;
        }
        for (const EventIndex event : timeline.traces[trace].highlight->events) {
            names.push_back(timeline.traces[trace].index->trace().eventName(event));
        }
        return names;
    }

    std::list<QAbstractItemModelTester> testers;
    TracesPage& page = *window.findChild<TracesPage*>();
    TimelineView& view = *page.findChild<TimelineView*>();
    const Timeline& timeline = view.timeline();
    QString wasteful = saveTrace(folder, "wasteful.sstrace", inventTrace(kWastefulSolver));
    QString frugal = saveTrace(folder, "frugal.sstrace", inventTrace(kFrugalSolver));
};

} // namespace solverscope::test
