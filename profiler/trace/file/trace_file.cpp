#include "profiler/trace/file/trace_file.hpp"

#include "profiler/trace/file/file_counters.hpp"
#include "profiler/trace/file/file_events.hpp"
#include "profiler/trace/file/file_sections.hpp"
#include "profiler/trace/file/file_tables.hpp"
#include "profiler/trace/memory_bound.hpp"
#include "profiler/trace/record/losses.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <system_error>

namespace solverscope {
namespace {

constexpr std::size_t kBlockEvents = 65536;
constexpr std::uint64_t kMaxEvents = 1'000'000'000;

void expectConsumed(std::uint64_t remaining) {
    if (remaining != 0) {
        throw DecodeError("it has bytes left over");
    }
}

Trace decodeSections(SectionReader& file, std::uint32_t version, const TraceReading& how) {
    const std::string tables = file.readSection();
    VarintReader in(tables);
    const std::uint64_t eventCount = in.get();
    if (eventCount > kMaxEvents ||
        eventCount * kMinEncodedEventBytes > file.remaining() * kMaxExpansion) {
        throw DecodeError(fmt::format("it cannot hold the {} events that it declares", eventCount));
    }
    Trace trace = decodeTables(in);
    std::uint32_t counterBlocks = 0;
    if (version >= 2) {
        decodeAttributes(in, trace.attributes);
        counterBlocks = in.get32();
    }
    expectConsumed(in.remaining());

    trace.events.reserve(eventCount);
    while (trace.events.size() < eventCount || counterBlocks > 0) {
        std::string block;
        try {
            block = file.readSection();
        } catch (const DecodeError& fault) {
            if (!how.salvage || trace.events.empty()) {
                throw;
            }
            trace.addLoss(loss::kCutShort, 1,
                          fmt::format("after {} of its {} events, {}", trace.events.size(),
                                      eventCount, fault.what()));
            return trace;
        }
        const std::size_t left = eventCount - trace.events.size();
        if (left == 0) {
            decodeCounterBlock(block, trace);
            --counterBlocks;
            continue;
        }
        expectConsumed(decodeEventBlock(block, std::min(kBlockEvents, left), version, trace));
        if (how.progress) {
            how.progress(static_cast<double>(trace.events.size()) /
                         static_cast<double>(eventCount));
        }
    }
    expectConsumed(file.remaining());
    return trace;
}

Trace decodeTraceFile(SectionReader& file, const std::string& name, const TraceReading& how) {
    if (file.remaining() < kTraceMagic.size() ||
        file.readBytes(kTraceMagic.size()) != kTraceMagic) {
        throw Error(fmt::format("{}: not a SolverScope trace; give a {} file made by "
                                "`solverscope trace capture`",
                                name, kTraceExtension));
    }
    const std::uint32_t version = file.readUint32();
    if (version > kTraceFileVersion) {
        throw Error(fmt::format("{}: trace format version {} is newer than version {}, the last "
                                "that this program reads; update SolverScope",
                                name, version, kTraceFileVersion));
    }
    if (version == 0) {
        throw DecodeError("there is no version 0");
    }
    return decodeSections(file, version, how);
}

} // namespace

std::string encodeTrace(const Trace& trace) {
    const std::size_t eventCount = trace.events.size();
    if (eventCount > kMaxEvents) {
        throw Error(fmt::format("the trace has {} events and a file holds at most {}; capture a "
                                "shorter run",
                                eventCount, kMaxEvents));
    }
    std::string file(kTraceMagic);
    appendUint32(file, kTraceFileVersion);

    VarintWriter section;
    section.put(eventCount);
    encodeTables(trace, section);
    encodeAttributes(trace.attributes, section);
    const std::vector<std::string> counterBlocks = encodeCounterBlocks(trace.counters);
    section.put(counterBlocks.size());
    appendSection(file, section.bytes);
    for (std::size_t first = 0; first < eventCount; first += kBlockEvents) {
        section.bytes.clear();
        encodeEventBlock(trace.events, first, std::min(kBlockEvents, eventCount - first), section);
        appendSection(file, section.bytes);
    }
    for (const std::string& block : counterBlocks) {
        appendSection(file, block);
    }
    return file;
}

Trace readTrace(const std::filesystem::path& file, const TraceReading& how) {
    const std::string name = file.string();
    const auto unreadable = [&](const std::error_code& why) {
        return Error(fmt::format("{}: cannot read the trace: {}; give the path of a readable {} "
                                 "file",
                                 name, why.message(), kTraceExtension));
    };
    // Asking for the size first also refuses a pipe, which would block on opening.
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(file, error);
    if (error) {
        throw unreadable(error);
    }
    std::ifstream in(file, std::ios::binary);
    if (!in) {
        throw unreadable({errno, std::generic_category()});
    }
    try {
        SectionReader sections(in, size);
        return decodeTraceFile(sections, name, how);
    } catch (const DecodeError& fault) {
        throw Error(fmt::format("{}: the trace is damaged: {}; copy or capture it again", name,
                                fault.what()));
    } catch (const TraceTooLarge& fault) {
        throw Error(fmt::format("{}: {}", name, fault.what()));
    } catch (const std::bad_alloc&) {
        throw Error(
            fmt::format("{}: the trace does not fit in memory; open it on a larger machine", name));
    }
}

} // namespace solverscope
