#include "profiler/trace/record/spool_writer.hpp"

#include <cerrno>
#include <cstdlib>
#include <system_error>

#include <fcntl.h>
#include <unistd.h>

namespace solverscope {
namespace {

// A program may name every range differently. Past this size the cache of names starts afresh,
// and a name that returns is written again under a new id.
constexpr std::size_t kNameCacheBytes = std::size_t{16} << 20;
constexpr std::size_t kNameOverheadBytes = 128;

} // namespace

SpoolWriter::SpoolWriter(const std::string& folder, std::int64_t pid, std::string_view program) {
    // A pid alone is not unique: it is reused, and survives exec.
    std::string path = folder + "/" + std::to_string(pid) + "-XXXXXX";
    m_file = mkostemp(path.data(), O_CLOEXEC);
    if (m_file < 0) {
        throw Error(folder + ": cannot create a spool file: " +
                    std::generic_category().message(errno) + "; set TMPDIR to a writable folder");
    }
    writeAll(kSpoolMagic);
    begin(SpoolEntry::Process);
    m_chunk.putSigned(pid);
    m_chunk.putText(program.substr(0, kSpoolNameBytes));
    flush();
}

SpoolWriter::~SpoolWriter() {
    flush();
    closeFile();
}

StringId SpoolWriter::intern(std::string_view name) {
    name = name.substr(0, kSpoolNameBytes);
    if (const auto known = m_nameIds.find(name); known != m_nameIds.end()) {
        return known->second;
    }
    if (m_cachedBytes > kNameCacheBytes) {
        m_nameIds.clear();
        m_cachedNames.clear();
        m_cachedBytes = 0;
    }
    begin(SpoolEntry::Name);
    m_chunk.putText(name);
    const StringId id{m_nameCount++};
    m_cachedBytes += name.size() + kNameOverheadBytes;
    m_nameIds.emplace(m_cachedNames.emplace_back(name), id);
    return id;
}

std::uint32_t SpoolWriter::shapeNumber(const LaunchShape& shape) {
    constexpr std::size_t kMostCachedShapes = 1 << 16;
    if (m_shapes.size() == kMostCachedShapes) {
        m_shapes.clear();
    }
    const auto [entry, isNew] = m_shapes.try_emplace(shape, m_shapeCount + 1);
    if (isNew) {
        ++m_shapeCount;
        begin(SpoolEntry::LaunchShape);
        for (const auto& extent : {shape.grid, shape.block}) {
            for (const std::uint32_t size : extent) {
                m_chunk.put(size);
            }
        }
        m_chunk.put(shape.registers);
        m_chunk.put(shape.sharedBytes);
    }
    return entry->second;
}

void SpoolWriter::addEvent(const Event& event, const SpoolPlace& place) {
    const std::uint32_t shape = place.shape == LaunchShape{} ? 0 : shapeNumber(place.shape);
    begin(SpoolEntry::Event);
    m_chunk.put(place.kind);
    m_chunk.put(place.device);
    m_chunk.put(place.id);
    m_chunk.putDelta(place.graphNode, m_previousNode);
    m_chunk.put(event.kind);
    m_chunk.put(event.name);
    m_chunk.putDelta(event.startNs, m_previousNs);
    m_chunk.putSigned(event.durationNs);
    m_chunk.putDelta(event.correlation, m_previousCorrelation);
    m_chunk.put(event.graph);
    m_chunk.put(event.failed);
    m_chunk.put(shape);
    if (hasMemoryFields(event.kind)) {
        m_chunk.putSigned(event.bytes);
        m_chunk.put(event.address);
        m_chunk.put(event.direction);
        m_chunk.put(event.source);
        m_chunk.put(event.destination);
        m_chunk.put(place.context);
    }
}

void SpoolWriter::addRangeStart(std::uint32_t id, std::uint64_t timeNs, std::uint32_t thread,
                                StringId name) {
    begin(SpoolEntry::RangeStart);
    m_chunk.put(id);
    m_chunk.putDelta(timeNs, m_previousNs);
    m_chunk.put(thread);
    m_chunk.put(name);
}

void SpoolWriter::addRangeEnd(std::uint32_t id, std::uint64_t timeNs) {
    begin(SpoolEntry::RangeEnd);
    m_chunk.put(id);
    m_chunk.putDelta(timeNs, m_previousNs);
}

StackId SpoolWriter::addFrame(StackId caller, const SpoolFrame& frame) {
    begin(SpoolEntry::Frame);
    m_chunk.put(caller);
    m_chunk.put(frame.path);
    m_chunk.put(frame.function);
    m_chunk.put(frame.position);
    m_chunk.put(frame.python);
    return StackId{++m_frameCount};
}

void SpoolWriter::addCallStack(std::uint32_t correlation, StackId stack) {
    begin(SpoolEntry::CallStack);
    m_chunk.put(correlation);
    m_chunk.put(stack);
}

void SpoolWriter::addStackSample(std::uint32_t thread, std::uint64_t timeNs, StackId stack) {
    begin(SpoolEntry::StackSample);
    m_chunk.put(thread);
    m_chunk.putDelta(timeNs, m_previousNs);
    m_chunk.put(stack);
}

void SpoolWriter::addCounters(std::uint32_t device, std::uint64_t startNs, std::uint64_t endNs,
                              const CounterValues& values) {
    begin(SpoolEntry::Counters);
    m_chunk.put(device);
    m_chunk.putDelta(startNs, m_previousNs);
    m_chunk.putDelta(endNs, m_previousNs);
    for (const std::uint64_t value : values) {
        m_chunk.put(value);
    }
}

void SpoolWriter::addThread(std::uint32_t thread, std::string_view name) {
    begin(SpoolEntry::Thread);
    m_chunk.put(thread);
    m_chunk.putText(name);
}

void SpoolWriter::addGpu(std::uint32_t device, std::string_view uuid, std::string_view name) {
    begin(SpoolEntry::Gpu);
    m_chunk.put(device);
    m_chunk.putText(uuid);
    m_chunk.putText(name);
}

void SpoolWriter::addContextEnd(std::uint32_t context, std::uint64_t timeNs) {
    begin(SpoolEntry::ContextEnd);
    m_chunk.put(context);
    m_chunk.putDelta(timeNs, m_previousNs);
}

void SpoolWriter::addMetadata(std::string_view key, std::string_view value) {
    begin(SpoolEntry::Metadata);
    m_chunk.putText(key);
    m_chunk.putText(value);
}

void SpoolWriter::addLoss(std::string_view counter, std::uint64_t count, std::string_view detail) {
    begin(SpoolEntry::Loss);
    m_chunk.putText(counter);
    m_chunk.put(count);
    m_chunk.putText(detail.substr(0, kSpoolNameBytes));
}

void SpoolWriter::flush() {
    if (m_chunk.bytes.empty()) {
        return;
    }
    const auto size = static_cast<std::uint32_t>(m_chunk.bytes.size());
    writeAll({reinterpret_cast<const char*>(&size), sizeof size});
    writeAll(m_chunk.bytes);
    m_chunk.bytes.clear();
}

void SpoolWriter::finish() {
    begin(SpoolEntry::End);
    flush();
    closeFile();
}

void SpoolWriter::begin(SpoolEntry entry) {
    if (m_chunk.bytes.size() > kSpoolChunkBytes) {
        flush();
    }
    m_chunk.put(entry);
}

void SpoolWriter::writeAll(std::string_view bytes) {
    while (m_file >= 0 && !bytes.empty()) {
        const ssize_t written = write(m_file, bytes.data(), bytes.size());
        if (written > 0) {
            bytes.remove_prefix(static_cast<std::size_t>(written));
        } else if (written == 0 || errno != EINTR) {
            closeFile();
        }
    }
}

void SpoolWriter::closeFile() {
    if (m_file >= 0) {
        close(m_file);
        m_file = -1;
    }
}

} // namespace solverscope
