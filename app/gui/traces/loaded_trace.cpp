#include "app/gui/traces/loaded_trace.hpp"

#include "app/gui/traces/kernel_colours.hpp"
#include "profiler/analysis/traces/memory_curve.hpp"
#include "profiler/report/traces/trace_tables.hpp"
#include "profiler/system/sha256.hpp"
#include "profiler/trace/formats/open_trace.hpp"
#include "solverscope/error.hpp"
#include "widgets/style/text.hpp"

#include <QFileInfo>
#include <QThreadPool>

#include <utility>

namespace solverscope {
namespace {

/// Giving back gigabytes would hold up the window.
void deleteInBackground(const LoadedTrace* loaded) {
    // There is no pool once the application is closing.
    if (QThreadPool* pool = QThreadPool::globalInstance()) {
        pool->start([loaded] { delete loaded; });
    } else {
        delete loaded;
    }
}

} // namespace

LoadedTrace::LoadedTrace(TraceSource from, Trace content, const std::stop_token& stop)
    : source(std::move(from)), trace(std::move(content)), linked(trace),
      index(trace, stop, classColours(trace)), curves(curveTracks(linked)) {}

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
    const QDateTime modified = QFileInfo(source.path).lastModified();
    Trace trace = openTrace(file, {[&](double fraction) { report(kShareOfReading * fraction); },
                                   [&] { return stop.stop_requested(); }});
    std::shared_ptr<LoadedTrace> loaded;
    try {
        loaded = std::shared_ptr<LoadedTrace>(
            new LoadedTrace(std::move(source), std::move(trace), stop), deleteInBackground);
    } catch (const Error& error) {
        throw Error(file + ": " + error.what());
    }
    if (stop.stop_requested()) {
        throw Error(file + ": cancelled");
    }
    loaded->modified = modified;
    loaded->sha256 = toQt(sha256OfFile(file));
    if (!loaded->sha256.startsWith(loaded->source.expectedSha256, Qt::CaseInsensitive)) {
        loaded->source.warning = "not the file that this view was saved with";
    }
    report(1);
    return loaded;
}

QString subjectBesideLabel(const LoadedTrace& loaded) {
    const QString subject = toQt(subjectText({.metadata = loaded.trace.metadata}));
    return loaded.source.label.endsWith(subject) ? QString() : subject;
}

std::vector<CurveTrack> curveTracks(const LinkedTrace& linked) {
    std::vector<CurveTrack> tracks;
    const auto ofGpu = [](bool several, std::int64_t device, const QString& name) {
        return several ? QString("GPU %1 ").arg(device) + name : capitalised(name);
    };
    const std::vector<CounterSeries>& counters = linked.trace().counters;
    for (const CounterSeries& series : counters) {
        constexpr std::array kNames{"DRAM reads", "DRAM writes", "active SMs"};
        const bool share = series.counter == Counter::SmActive;
        std::vector<std::int64_t> levels(series.values.size());
        for (std::size_t i = 0; i + 1 < levels.size(); ++i) {
            const auto ns = static_cast<double>(series.timesNs[i + 1] - series.timesNs[i]);
            levels[i] = share ? series.values[i]
                              : std::llround(std::min(
                                    static_cast<double>(series.values[i]) / ns * 1e9, 1e18));
        }
        tracks.push_back({ofGpu(counters.size() > kNames.size(), series.device,
                                kNames.at(static_cast<std::size_t>(series.counter))),
                          share ? CurveUnit::TenThousandths : CurveUnit::BytesPerSecond,
                          std::make_shared<LevelIndex>(series.timesNs, levels)});
    }
    const std::vector<MemoryCurve> memory =
        memoryCurves(linked, selectEvents(linked, WholeTrace{}));
    for (const MemoryCurve& curve : memory) {
        std::vector<std::int64_t> timesNs;
        std::vector<std::int64_t> bytes;
        for (const MemoryStep& step : curve.steps) {
            timesNs.push_back(step.timeNs);
            bytes.push_back(step.bytes);
        }
        tracks.push_back({ofGpu(memory.size() > 1, curve.device, "memory"), CurveUnit::Bytes,
                          std::make_shared<LevelIndex>(std::move(timesNs), bytes)});
    }
    return linked.events().empty() ? std::vector<CurveTrack>() : tracks;
}

bool LoadedTrace::isStill(const TraceSource& wanted) const {
    const QFileInfo file(wanted.path);
    return file == QFileInfo(source.path) && file.lastModified() == modified &&
           source.label == (wanted.label.isEmpty() ? file.fileName() : wanted.label) &&
           source.warning == wanted.warning && sha256.startsWith(wanted.expectedSha256);
}

} // namespace solverscope
