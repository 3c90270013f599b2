#include "app/gui/traces/loaded_trace.hpp"

#include "profiler/analysis/traces/memory_curve.hpp"
#include "profiler/report/traces/trace_tables.hpp"
#include "profiler/system/sha256.hpp"
#include "profiler/trace/formats/open_trace.hpp"
#include "solverscope/error.hpp"
#include "widgets/style/text.hpp"

#include <QFileInfo>

#include <utility>

namespace solverscope {

LoadedTrace::LoadedTrace(TraceSource from, Trace content, const std::stop_token& stop)
    : source(std::move(from)), trace(std::move(content)), linked(trace), index(trace, stop),
      memory(memoryTracks(linked)) {}

std::shared_ptr<const LoadedTrace> loadTrace(TraceSource source, const std::stop_token& stop,
                                             const std::function<void(double)>& progress) {
    constexpr double kShareOfReading = 0.7;
    const auto report = [&](double fraction) {
        if (progress) {
            progress(fraction);
        }
    };
    const std::string file = source.path.toStdString();
    if (source.label.isEmpty()) {
        source.label = QFileInfo(source.path).fileName();
    }
    Trace trace = openTrace(file, {[&](double fraction) { report(kShareOfReading * fraction); },
                                   [&] { return stop.stop_requested(); }});
    std::shared_ptr<LoadedTrace> loaded;
    try {
        loaded = std::make_shared<LoadedTrace>(std::move(source), std::move(trace), stop);
    } catch (const Error& error) {
        throw Error(file + ": " + error.what());
    }
    if (stop.stop_requested()) {
        throw Error(file + ": cancelled");
    }
    loaded->sha256 = toQt(sha256OfFile(file));
    report(1);
    return loaded;
}

QString subjectBesideLabel(const LoadedTrace& loaded) {
    const QString subject = toQt(subjectText({.metadata = loaded.trace.metadata}));
    return loaded.source.label.endsWith(subject) ? QString() : subject;
}

std::vector<MemoryTrack> memoryTracks(const LinkedTrace& linked) {
    std::vector<MemoryTrack> tracks;
    for (const MemoryCurve& curve : memoryCurves(linked, selectEvents(linked, WholeTrace{}))) {
        std::vector<std::int64_t> timesNs;
        std::vector<std::int64_t> bytes;
        for (const MemoryStep& step : curve.steps) {
            timesNs.push_back(step.timeNs);
            bytes.push_back(step.bytes);
        }
        tracks.push_back({curve.device, std::make_shared<LevelIndex>(std::move(timesNs), bytes)});
    }
    return tracks;
}

} // namespace solverscope
