#include "widgets/timeline/event_text.hpp"

#include "profiler/analysis/traces/wording.hpp"
#include "widgets/style/text.hpp"
#include "widgets/timeline/activity_style.hpp"
#include "widgets/timeline/time_scale.hpp"

#include <QRegularExpression>

#include <array>
#include <set>
#include <utility>

namespace solverscope {
namespace {

constexpr std::array kRowKindNames{"NVTX", "Operators", "API", "GPU"};
constexpr std::array kEventKindNames{"Runtime call",    "Driver call", "Kernel", "Copy", "Memset",
                                     "Allocation",      "Release",     "Range",  "Mark", "Operator",
                                     "Python function", "Stack sample"};
constexpr std::array kDirectionNames{
    "", "host to device", "device to host", "device to device", "host to host", "peer to peer"};
constexpr std::array kMemoryKindNames{"",      "pageable", "pinned",        "device",
                                      "array", "managed",  "static device", "static managed"};

static_assert(kEventKindNames.size() == static_cast<std::size_t>(kLastEventKind) + 1 &&
              kDirectionNames.size() == static_cast<std::size_t>(kLastCopyDirection) + 1 &&
              kMemoryKindNames.size() == static_cast<std::size_t>(kLastMemoryKind) + 1);

template <class Names, class Enum>
QString wordFor(const Names& names, Enum value) {
    return names.at(static_cast<std::size_t>(value));
}

const Track& trackOf(const Trace& trace, TrackId id) {
    return trace.tracks[static_cast<std::size_t>(id)];
}

QString trackText(const Track& track) {
    if (track.kind == TrackKind::Thread) {
        return QString("thread %1").arg(track.id);
    }
    return (track.device == kUnknown ? QString("GPU") : QString("GPU %1").arg(track.device)) +
           QString(" stream %1").arg(track.id);
}

QString processText(const Trace& trace, ProcessId id) {
    return QString("pid %1").arg(trace.processes[static_cast<std::size_t>(id)].pid);
}

QString linkText(const TimelineTrace& shown, EventIndex event) {
    const Trace& trace = shown.index->trace();
    const std::vector<EventIndex> linked = shown.index->linkedTo(event);
    const bool work = isDeviceWork(trace.events.kinds[event]);
    if (linked.empty()) {
        return work ? "The trace has no call that launched it" : "";
    }
    const std::int64_t laterNs = trace.events.startsNs[linked[0]] - trace.events.startsNs[event];
    const QString other = eventLabel(trace, linked[0]);
    if (work) {
        return QString("Launched by %1, which began %2 earlier").arg(other, timeText(-laterNs));
    }
    return QString("Launched %1, which began %2 later").arg(other, timeText(laterNs)) +
           (linked.size() > 1 ? QString(", and %1 more").arg(linked.size() - 1) : QString());
}

} // namespace

QStringList rowLabels(const TraceIndex& index) {
    const Trace& trace = index.trace();
    std::set<ProcessId> processes;
    std::set<TrackId> threads;
    for (const TrackRow& row : index.rows()) {
        processes.insert(trackOf(trace, row.track).process);
        if (trackOf(trace, row.track).kind == TrackKind::Thread) {
            threads.insert(row.track);
        }
    }
    QStringList labels;
    for (const TrackRow& row : index.rows()) {
        const Track& track = trackOf(trace, row.track);
        QStringList parts;
        if (row.kind != RowKind::Work) {
            parts << wordFor(kRowKindNames, row.kind);
        }
        if (track.kind == TrackKind::Stream || threads.size() > processes.size() ||
            parts.isEmpty()) {
            parts << trackText(track);
        }
        if (processes.size() > 1) {
            parts << processText(trace, track.process);
        }
        labels << parts.join(" · ");
    }
    return labels;
}

QString rowDetails(const TraceIndex& index, std::size_t row) {
    const Trace& trace = index.trace();
    const TrackRow& shown = index.rows()[row];
    const Track& track = trackOf(trace, shown.track);
    const StringId program = trace.processes[static_cast<std::size_t>(track.process)].name;
    QStringList lines{
        (trackText(track) + ' ' + toQt(trace.strings[track.name])).trimmed(),
        (processText(trace, track.process) + ' ' + toQt(trace.strings[program])).trimmed(),
        QString("Events: %1; lanes: %2").arg(shown.eventCount).arg(shown.laneCount)};
    return lines.join('\n');
}

QString levelText(CurveUnit unit, std::int64_t level) {
    const auto value = static_cast<double>(level);
    return unit == CurveUnit::Bytes            ? bytesText(level)
           : unit == CurveUnit::BytesPerSecond ? QString::number(value / 1e9, 'g', 4) + " GB/s"
                                               : QString::number(value / 100, 'f', 0) + '%';
}

QString curveLabel(const CurveTrack& curve) {
    return curve.name + " ≤ " + levelText(curve.unit, curve.levels->extremes().high);
}

QString activityName(const TimelineTrace& trace, Activity activity) {
    const int after = static_cast<int>(activity) - static_cast<int>(Activity::Kernel);
    return trace.recolouring && after > 0 ? trace.recolouring->names.value(after - 1)
                                          : activityStyle(activity).name;
}

/// A name that is just "kernel", as in cuBLAS and CUTLASS, keeps its last namespace.
QString bareKernelName(QString name) {
    name.remove("(anonymous namespace)::");
    qsizetype scope = 0;
    qsizetype start = 0;
    qsizetype end = 0;
    for (int depth = 0; end < name.size() && (depth > 0 || name[end] != '('); ++end) {
        depth += int{name[end] == '<'} - int{name[end] == '>'};
        if (depth == 0 && name[end] == ' ') {
            scope = start = end + 1;
        } else if (depth == 0 && QStringView(name).mid(end).startsWith(u"::")) {
            scope = std::exchange(start, end + 2);
        }
    }
    if (end == name.size() || start >= end) {
        return name; // It is no signature.
    }
    QString bare = name.mid(start, end - start);
    const bool generic = bare.section('<', 0, 0).toLower() == "kernel";
    static const QRegularExpression scopes(R"(\b\w+::)");
    return (generic ? name.mid(scope, start - scope) : QString()) + bare.remove(scopes);
}

QString eventLabel(const Trace& trace, EventIndex event) {
    const std::string& name = trace.eventName(event);
    if (trace.events.kinds[event] == EventKind::Kernel) {
        return bareKernelName(toQt(name).simplified());
    }
    return name.empty() ? wordFor(kEventKindNames, trace.events.kinds[event])
                        : toQt(name).simplified();
}

QStringList eventDetails(const TimelineTrace& trace, EventIndex event) {
    const Trace& source = trace.index->trace();
    const Event record = source.events[event];
    QStringList facts{wordFor(kEventKindNames, record.kind) + " on " +
                          trackText(trackOf(source, record.track)),
                      "at " + exactTimeText(record.startNs - trace.originNs),
                      "for " + exactTimeText(record.durationNs),
                      record.failed ? "it returned an error" : "",
                      record.bytes == kUnknown ? "" : bytesText(record.bytes),
                      wordFor(kDirectionNames, record.direction)};
    if (record.source != MemoryKind::Unknown && record.destination != MemoryKind::Unknown) {
        facts << wordFor(kMemoryKindNames, record.source) + " → " +
                     wordFor(kMemoryKindNames, record.destination);
    }
    if (record.graph != 0) {
        facts << QString("graph %1").arg(record.graph);
    }
    facts.removeAll("");
    const QString name = toQt(source.eventName(event)).simplified();
    return {name.isEmpty() ? eventLabel(source, event) : name, facts.join(" · "),
            linkText(trace, event)};
}

QString crowdDetails(const TimelineTrace& trace, std::size_t lane, TimeSlice slice) {
    const TimeSlice own = slice.shifted(trace.originNs);
    std::uint32_t started = 0;
    QStringList shares;
    for (const IntervalIndex& part : trace.lane(lane).parts) {
        const ColumnLoad load = part.columns(std::array{own.startNs, own.endNs}).front();
        started += load.started;
        if (load.started > 0 || load.busyNs > 0) {
            shares << activityName(trace, part.activity()) + ' ' + timeText(load.busyNs);
        }
    }
    return started < 2 ? QString()
                       : QString("%1 events start in this pixel's %2: %3")
                             .arg(started)
                             .arg(timeText(own.lengthNs()), shares.join("; "));
}

QString bytesText(std::int64_t bytes) {
    return toQt(wording::size(static_cast<double>(bytes)));
}

} // namespace solverscope
