// Times whole frames of the timeline widget on a small and a large trace in turn, and prints JSON.
// Each frame shows another place, so none profits from the one before.

#include "app/gui/traces/kernel_colours.hpp"
#include "app/gui/traces/loaded_trace.hpp"
#include "tests/benchmarks/timeline/colourful_trace.hpp"
#include "widgets/timeline/timeline_view.hpp"

#include <QApplication>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <ctime>
#include <iostream>

namespace solverscope {
namespace {

constexpr int kFrames = 41;
constexpr int kWidth = 1920;

/// Unlike the time on the wall, this leaves out what other programs take.
double processorMs() {
    return 1000.0 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

struct Subject {
    explicit Subject(int events) : trace(colourfulTrace(events, 50'000)) {
        const double startMs = processorMs();
        shown.index = std::make_shared<TraceIndex>(trace, std::stop_token(), classColours(trace));
        indexMs = processorMs() - startMs;
        shown.originNs = shown.index->extent()->startNs;
        shown.curves = curveTracks(LinkedTrace(trace));
    }

    /// The widget is just as high as its lanes, so that no blank space evens the frames out.
    void show(const std::string& search) {
        shown.highlight =
            search.empty()
                ? nullptr
                : std::make_shared<EventSubset>(subsetOf(*shown.index, eventsNamed(trace, search)));
        view.setTraces({shown});
        view.show();
        view.resize(kWidth, view.height() - view.viewport()->height() + view.places().height);
        QApplication::processEvents();
    }

    double frameMs(std::int64_t lengthNs) {
        const std::int64_t lastNs = std::max<std::int64_t>(extentNs() - lengthNs, 0);
        const std::int64_t startNs = std::uniform_int_distribution<std::int64_t>(0, lastNs)(random);
        const double startMs = processorMs();
        view.setView({startNs, startNs + lengthNs});
        view.repaint();
        return processorMs() - startMs;
    }

    [[nodiscard]] std::int64_t extentNs() const { return view.timeline().extent().lengthNs(); }

    Trace trace;
    TimelineTrace shown;
    TimelineView view;
    double indexMs = 0;
    std::mt19937_64 random{1};
};

QJsonObject measureFrames(Subject& small, Subject& large, const std::string& search) {
    small.show(search);
    large.show(search);
    QJsonArray zooms;
    for (std::int64_t zoom = 1; large.extentNs() / zoom >= 10'000; zoom = (zoom * 316 + 50) / 100) {
        const std::int64_t lengthNs = large.extentNs() / zoom;
        QJsonArray largeMs;
        QJsonArray sameShareMs;
        QJsonArray sameLengthMs;
        for (int frame = 0; frame < kFrames; ++frame) {
            largeMs << large.frameMs(lengthNs);
            sameShareMs << small.frameMs(small.extentNs() / zoom);
            sameLengthMs << small.frameMs(std::min(lengthNs, small.extentNs()));
        }
        zooms << QJsonObject{{"zoom", qint64{zoom}},
                             {"length_ns", qint64{lengthNs}},
                             {"large_ms", largeMs},
                             {"small_same_share_ms", sameShareMs},
                             {"small_same_length_ms", sameLengthMs}};
    }
    return {{"search", search.c_str()}, {"zooms", zooms}};
}

} // namespace
} // namespace solverscope

int main(int argc, char** argv) {
    using namespace solverscope;
    try {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        const QApplication application(argc, argv);
        applyTheme(lightTheme());
        Subject small(100'000);
        Subject large(10'000'000);
        const QJsonArray runs{measureFrames(small, large, ""), measureFrames(small, large, "sync")};
        const QSize pixels = large.view.size() * large.view.devicePixelRatioF();
        const QJsonObject result{{"small_events", qint64(small.trace.events.size())},
                                 {"large_events", qint64(large.trace.events.size())},
                                 {"index_ms", large.indexMs},
                                 {"pixels", QJsonArray{pixels.width(), pixels.height()}},
                                 {"runs", runs}};
        std::cout << QJsonDocument(result).toJson(QJsonDocument::Compact).toStdString() << '\n';
        return 0;
    } catch (const std::exception& error) {
        std::cerr << "timeline_frames: " << error.what() << '\n';
        return 2;
    }
}
