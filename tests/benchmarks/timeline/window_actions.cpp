// Usage: window_actions FILE [EVENTS]
//
// With EVENTS, writes a trace of that size. Without, opens the file in the real window and works
// with it. Prints JSON: how long each action took, and for how long it held up the window.

#include "app/gui/pages/traces/traces_page.hpp"
#include "app/gui/pages/traces/traces_toolbar.hpp"
#include "app/gui/traces/trace_views.hpp"
#include "app/gui/window/main_window.hpp"
#include "profiler/trace/file/trace_file.hpp"
#include "tests/benchmarks/timeline/colourful_trace.hpp"
#include "widgets/timeline/timeline_view.hpp"

#include <QApplication>
#include <QComboBox>
#include <QElapsedTimer>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLineEdit>
#include <QPushButton>
#include <QTabBar>
#include <QTableView>
#include <QTemporaryDir>
#include <QThread>
#include <sys/resource.h>

#include <fstream>
#include <iostream>

namespace solverscope {
namespace {

class WindowActions {
public:
    explicit WindowActions(const QString& file) {
        m_window.resize(1920, 1080);
        m_window.show();
        QApplication::processEvents();
        m_window.openPaths({file});
        QThread::msleep(300);
        measure("Stop while it opens",
                [&] { control<QPushButton>("Stop loading or counting").click(); });
        measure("Open", [&] { m_window.openPaths({file}); });
        if (m_page.stack().traces.empty()) {
            throw std::runtime_error(m_window.problem().toStdString());
        }
        visitTabs();
        useTimeline();
    }

    [[nodiscard]] QJsonObject result() const {
        return {{"events", qint64(m_events)}, {"actions", m_actions}};
    }

private:
    template <class Widget>
    Widget& control(const QString& name) {
        for (Widget* widget : m_page.findChildren<Widget*>()) {
            if (widget->accessibleName() == name) {
                return *widget;
            }
        }
        throw std::runtime_error("no control is called " + name.toStdString());
    }

    void measure(const QString& name, const std::function<void()>& action) {
        QElapsedTimer whole;
        whole.start();
        action();
        qint64 blockedNs = whole.nsecsElapsed();
        for (int idleTurns = 0; idleTurns < 3; idleTurns = m_window.busy() ? 0 : idleTurns + 1) {
            const qint64 beforeNs = whole.nsecsElapsed();
            QApplication::processEvents();
            blockedNs = std::max(blockedNs, whole.nsecsElapsed() - beforeNs);
            QThread::msleep(1);
        }
        rusage usage{};
        getrusage(RUSAGE_SELF, &usage);
        m_actions << QJsonObject{{"name", name},
                                 {"peak_gb", 1024e-9 * static_cast<double>(usage.ru_maxrss)},
                                 {"ms", 1e-6 * static_cast<double>(whole.nsecsElapsed())},
                                 {"blocked_ms", 1e-6 * static_cast<double>(blockedNs)}};
    }

    void choose(const QString& combo, int index) {
        control<QComboBox>(combo).setCurrentIndex(index);
        emit control<QComboBox>(combo).activated(index);
    }

    void visitTabs() {
        m_events = m_page.stack().traces[0].loaded->trace.events.size();
        auto& tabs = control<QTabBar>("Trace views");
        for (const char* tab : {"flame", "histogram", "findings", "health", "statistics"}) {
            measure(QString("Show the tab ") + tab,
                    [&] { tabs.setCurrentIndex(static_cast<int>(traceTabNames().indexOf(tab))); });
        }
        measure("Select the top kernel", [&] { m_page.findChild<QTableView*>()->selectRow(0); });
        const auto& tables = control<QComboBox>("Table of the statistics");
        for (int table = 0; table < tables.count(); ++table) {
            measure("Show the table " + tables.itemText(table),
                    [&] { choose("Table of the statistics", table); });
        }
        tabs.setCurrentIndex(0);
    }

    void useTimeline() {
        auto& view = *m_page.findChild<TimelineView*>();
        const TimeSlice all = view.timeline().extent();
        measure("Show everything", [&] { view.setView(all); });
        measure("Search", [&] { emit searchField("sync").textEdited("sync"); });
        measure("End the search", [&] { emit searchField("").textEdited(""); });
        measure("Colour by name", [&] { choose("Colours of the kernels", 1); });
        measure("Colour by class", [&] { choose("Colours of the kernels", 0); });
        measure("Count a half",
                [&] { view.setRange(TimeSlice{all.startNs, all.startNs + all.lengthNs() / 2}); });
        measure("Close", [&] { emit m_page.findChild<TracesToolbar*>()->closeAllWanted(); });
    }

    QLineEdit& searchField(const QString& text) {
        auto& field = control<QLineEdit>("Find events");
        field.setText(text);
        return field;
    }

    MainWindow m_window;
    TracesPage& m_page = *m_window.findChild<TracesPage*>();
    QJsonArray m_actions;
    std::size_t m_events = 0;
};

} // namespace
} // namespace solverscope

int main(int argc, char** argv) {
    using namespace solverscope;
    try {
        if (argc > 2) {
            std::ofstream(argv[1], std::ios::binary)
                << encodeTrace(colourfulTrace(std::stoi(argv[2]), 1'000'000));
            return 0;
        }
        const QTemporaryDir settings;
        qputenv("XDG_CONFIG_HOME", settings.path().toUtf8());
        qputenv("QT_QPA_PLATFORM", "offscreen");
        const QApplication application(argc, argv);
        applyTheme(lightTheme());
        const QJsonObject result = WindowActions(QApplication::arguments().value(1)).result();
        std::cout << QJsonDocument(result).toJson(QJsonDocument::Compact).toStdString() << '\n';
        return 0;
    } catch (const std::exception& error) {
        std::cerr << "window_actions: " << error.what() << '\n';
        return 2;
    }
}
