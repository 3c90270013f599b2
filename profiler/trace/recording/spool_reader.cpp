#include "profiler/trace/recording/spool_reader.hpp"

#include "profiler/trace/health/graph_loops.hpp"
#include "profiler/trace/memory_bound.hpp"
#include "profiler/trace/record/api_names.hpp"
#include "profiler/trace/record/losses.hpp"
#include "profiler/trace/record/spool.hpp"
#include "profiler/trace/record/varint.hpp"
#include "profiler/trace/recording/context_blocks.hpp"
#include "profiler/trace/recording/spool_stacks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <optional>
#include <tuple>

namespace solverscope {
namespace {

std::string displayName(EventKind kind, const std::string& recorded) {
    if (isHostCall(kind)) {
        return std::string(normaliseApiName(recorded));
    }
    return kind == EventKind::Kernel ? demangled(recorded) : recorded;
}

class SpoolDecoder {
public:
    SpoolDecoder(Trace& trace, Symbols& symbols)
        : m_trace(trace), m_process(trace.addProcess(0, {})), m_stacks(trace.attributes, symbols) {}

    /// Returns whether the entry was the end marker.
    bool readEntry(VarintReader& in) {
        const SpoolEntry entry = in.getUpTo(SpoolEntry::End);
        if (entry == SpoolEntry::Process) {
            m_trace.processes.back() = {in.getSigned(), m_trace.strings.intern(in.getText())};
        } else if (entry == SpoolEntry::Name) {
            m_names.push_back({.recorded = std::string(in.getText())});
        } else if (entry == SpoolEntry::Event) {
            readEvent(in);
        } else if (entry == SpoolEntry::RangeStart || entry == SpoolEntry::RangeEnd) {
            readRangeHalf(in, entry);
        } else if (entry == SpoolEntry::Loss) {
            const std::string_view counter = in.getText();
            const std::int64_t count = in.get32();
            const EventKind detail =
                counter == loss::kDeviceLaunches ? EventKind::Kernel : EventKind::Mark;
            m_trace.addLoss(counter, count, displayName(detail, std::string(in.getText())));
        } else if (entry == SpoolEntry::Thread) {
            const TrackId track = trackAt({.id = in.get32()});
            m_trace.tracks[static_cast<std::size_t>(track)].name =
                m_trace.strings.intern(in.getText());
        } else if (entry == SpoolEntry::Gpu) {
            m_gpus.push_back(
                {m_process, in.get32(), std::string(in.getText()), std::string(in.getText())});
        } else if (entry == SpoolEntry::ContextEnd) {
            const std::uint32_t context = in.get32();
            m_blocks.noteContextEnd(context, readTime(in));
        } else if (entry == SpoolEntry::Metadata) {
            const std::string key(in.getText());
            m_trace.metadata[key] = in.getText();
        } else if (entry == SpoolEntry::LaunchShape) {
            m_shapes.push_back(
                m_trace.attributes.internLaunch({{in.get32(), in.get32(), in.get32()},
                                                 {in.get32(), in.get32(), in.get32()},
                                                 in.get32(),
                                                 in.get32()}));
        } else if (entry == SpoolEntry::Frame) {
            readFrame(in);
        } else if (entry == SpoolEntry::CallStack) {
            const std::uint32_t correlation = in.get32();
            m_stacks.noteCall(correlation, in.getIndex<std::size_t>(m_stacks.size()));
        } else if (entry == SpoolEntry::StackSample) {
            m_trace.events.add(
                {.kind = EventKind::StackSample,
                 .track = trackAt({.id = in.get32()}),
                 .startNs = readTime(in),
                 .durationNs = 0,
                 .attributes = m_stacks.attributesOf(in.getIndex<std::size_t>(m_stacks.size()))});
        } else if (entry == SpoolEntry::Counters) {
            readCounters(in);
        }
        return entry == SpoolEntry::End;
    }

    /// A range that was never closed lasts as long as its process is known to have run.
    void closeRanges() {
        for (auto& [id, range] : m_openRanges) {
            if (range.start) {
                addRange(*range.start, m_lastNs + 1);
            } else {
                m_trace.addLoss(loss::kBrokenRanges, 1);
            }
        }
    }

    GraphLoopCheck& loops() { return m_loops; }
    ContextBlocks& blocks() { return m_blocks; }
    [[nodiscard]] const SpoolStacks& stacks() const { return m_stacks; }
    std::vector<GpuOfProcess> takeGpus() { return std::move(m_gpus); }

private:
    struct Name {
        std::string recorded;
        std::optional<EventKind> shownFor;
        StringId shown{};
    };

    struct OpenRange {
        std::optional<Event> start;
        std::optional<std::int64_t> endNs;
    };

    StringId readName(VarintReader& in, EventKind kind) {
        Name& name = m_names[in.getIndex<std::size_t>(m_names.size())];
        if (name.shownFor != kind) {
            name.shown = m_trace.strings.intern(displayName(kind, name.recorded));
            name.shownFor = kind;
        }
        return name.shown;
    }

    std::int64_t readTime(VarintReader& in) {
        const std::uint64_t time = in.getDelta(m_previousNs);
        if (time >= kTimeLimitNs - 1) {
            throw DecodeError("a time is out of range");
        }
        m_lastNs = std::max(m_lastNs, static_cast<std::int64_t>(time));
        return static_cast<std::int64_t>(time);
    }

    TrackId trackAt(const SpoolPlace& place) {
        const auto [entry, fresh] = m_tracks.try_emplace({place.kind, place.device, place.id});
        if (fresh) {
            const std::int64_t device = place.kind == TrackKind::Stream ? place.device : kUnknown;
            entry->second = m_trace.addTrack({m_process, place.kind, device, place.id});
        }
        return entry->second;
    }

    void readFrame(VarintReader& in) {
        const auto caller = in.getIndex<std::size_t>(m_stacks.size());
        const std::string& path = m_names[in.getIndex<std::size_t>(m_names.size())].recorded;
        const std::string& function = m_names[in.getIndex<std::size_t>(m_names.size())].recorded;
        const std::uint64_t position = in.get();
        if (in.getUpTo(true)) {
            m_stacks.addPythonFrame(caller, path, function, static_cast<std::uint32_t>(position));
        } else {
            m_stacks.addNativeFrame(caller, path, position);
        }
    }

    void readCounters(VarintReader& in) {
        const auto gpu = std::ranges::find(m_gpus, in.get32(), &GpuOfProcess::device);
        CounterSample sample{readTime(in), readTime(in)};
        for (std::uint64_t& value : sample.values) {
            value = in.getCount();
        }
        if (gpu != m_gpus.end()) {
            requireTraceMemory(2 * sizeof sample);
            gpu->samples.push_back(sample);
        }
    }

    void readEvent(VarintReader& in) {
        Event event;
        event.track = trackAt({in.getUpTo(TrackKind::Stream), in.get32(), in.get32()});
        const std::uint64_t graphNode = in.getDelta(m_previousNode);
        event.kind = in.getUpTo(kLastEventKind);
        event.name = readName(in, event.kind);
        event.startNs = readTime(in);
        event.durationNs = std::clamp(in.getSigned(), kUnknown, kTimeLimitNs - 1);
        event.correlation = static_cast<std::uint32_t>(in.getDelta(m_previousCorrelation));
        event.graph = in.get32();
        event.failed = in.getUpTo(true);
        event.attributes = m_shapes[in.getIndex<std::size_t>(m_shapes.size())];
        if (hasMemoryFields(event.kind)) {
            event.bytes = std::max(in.getSigned(), kUnknown);
            event.address = in.get();
            event.direction = in.getUpTo(kLastCopyDirection);
            event.source = in.getUpTo(kLastMemoryKind);
            event.destination = in.getUpTo(kLastMemoryKind);
            if (const std::uint32_t context = in.get32(); !isDeviceWork(event.kind)) {
                m_blocks.noteBlock(event, static_cast<EventIndex>(m_trace.events.size()), context);
            }
        }
        if (graphNode != 0) {
            m_loops.noteKernel(graphNode, static_cast<EventIndex>(m_trace.events.size()),
                               event.correlation);
        }
        m_trace.events.add(event);
    }

    void readRangeHalf(VarintReader& in, SpoolEntry half) {
        const std::uint32_t id = in.get32();
        const std::int64_t timeNs = readTime(in);
        OpenRange& range = m_openRanges[id];
        if (half == SpoolEntry::RangeStart) {
            const TrackId track = trackAt({.id = in.get32()});
            range.start = Event{EventKind::Range, readName(in, EventKind::Range), track, timeNs};
        } else {
            range.endNs = timeNs;
        }
        if (range.start && range.endNs) {
            addRange(*range.start, *range.endNs);
            m_openRanges.erase(id);
        }
    }

    void addRange(Event range, std::int64_t endNs) {
        if (range.startNs != 0 && endNs >= range.startNs) {
            range.durationNs = endNs - range.startNs;
        }
        m_trace.events.add(range);
    }

    Trace& m_trace;
    ProcessId m_process;
    SpoolStacks m_stacks;
    std::vector<AttributesId> m_shapes{AttributesId{}};
    std::vector<Name> m_names;
    std::map<std::tuple<TrackKind, std::uint32_t, std::uint32_t>, TrackId> m_tracks;
    std::map<std::uint32_t, OpenRange> m_openRanges;
    std::uint64_t m_previousNs = 0;
    std::uint64_t m_previousCorrelation = 0;
    std::uint64_t m_previousNode = 0;
    std::int64_t m_lastNs = 0;
    GraphLoopCheck m_loops;
    ContextBlocks m_blocks;
    std::vector<GpuOfProcess> m_gpus;
};

/// Returns whether the chunks lead to an end marker.
bool readSpoolChunks(std::istream& file, SpoolDecoder& decoder) {
    std::string chunk;
    std::uint32_t size = 0;
    while (file.read(reinterpret_cast<char*>(&size), sizeof size) && size <= 2 * kSpoolChunkBytes) {
        chunk.resize(size);
        file.read(chunk.data(), size);
        chunk.resize(file.gcount());
        try {
            for (VarintReader in(chunk); in.remaining() > 0;) {
                if (decoder.readEntry(in)) {
                    return true;
                }
            }
        } catch (const DecodeError&) {
            return false;
        }
    }
    return false;
}

} // namespace

std::vector<GpuOfProcess> appendSpool(Trace& trace, const std::filesystem::path& file,
                                      Symbols& symbols) {
    std::ifstream in(file, std::ios::binary);
    if (!in) {
        throw Error(fmt::format("{}: cannot open the spool; run the traced program as the same "
                                "user as SolverScope",
                                file.string()));
    }
    std::string magic(kSpoolMagic.size(), '\0');
    if (in.read(magic.data(), std::ssize(magic)) && magic != kSpoolMagic) {
        throw Error(fmt::format("{}: not a spool of this version; use the collector that was "
                                "built with this program",
                                file.string()));
    }
    const std::size_t first = trace.events.size();
    SpoolDecoder decoder(trace, symbols);
    if (!readSpoolChunks(in, decoder)) {
        trace.addLoss(loss::kNoEndMarker, 1);
    }
    decoder.stacks().attach(trace.events, first);
    decoder.closeRanges();
    decoder.blocks().addReleases(trace);
    assignLoopWork(trace, first);
    decoder.loops().judge(trace, first);
    return decoder.takeGpus();
}

} // namespace solverscope
