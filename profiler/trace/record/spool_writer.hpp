#pragma once

#include "profiler/trace/record/spool.hpp"
#include "profiler/trace/record/varint.hpp"

#include <deque>
#include <map>
#include <string>
#include <unordered_map>

namespace solverscope {

/// Streams one process's records to a new file, in bounded memory. Not thread-safe.
///
/// After a failed write it writes nothing more, so the spool lacks its end marker and cannot pass
/// for complete.
class SpoolWriter {
public:
    /// Throws Error if the file cannot be created.
    SpoolWriter(const std::string& folder, std::int64_t pid, std::string_view program);
    ~SpoolWriter();
    SpoolWriter(const SpoolWriter&) = delete;
    SpoolWriter& operator=(const SpoolWriter&) = delete;

    StringId intern(std::string_view name);

    /// `event.name` comes from intern(); `event.track` is ignored in favour of `place`.
    void addEvent(const Event& event, const SpoolPlace& place);

    /// The two halves of a range share an id and may come in either order. Time 0 is unknown.
    void addRangeStart(std::uint32_t id, std::uint64_t timeNs, std::uint32_t thread, StringId name);
    void addRangeEnd(std::uint32_t id, std::uint64_t timeNs);

    /// Returns the stack that ends with this frame.
    StackId addFrame(StackId caller, const SpoolFrame& frame);
    void addCallStack(std::uint32_t correlation, StackId stack);
    void addStackSample(std::uint32_t thread, std::uint64_t timeNs, StackId stack);
    void addCounters(std::uint32_t device, std::uint64_t startNs, std::uint64_t endNs,
                     const CounterValues& values);

    void addThread(std::uint32_t thread, std::string_view name);
    void addGpu(std::uint32_t device, std::string_view uuid, std::string_view name);
    void addContextEnd(std::uint32_t context, std::uint64_t timeNs);
    void addMetadata(std::string_view key, std::string_view value);
    void addLoss(std::string_view counter, std::uint64_t count, std::string_view detail = {});

    /// Hands what is pending to the operating system, where it survives a crash of this process.
    void flush();

    /// Writes the end marker. Later records are ignored.
    void finish();

private:
    std::uint32_t shapeNumber(const LaunchShape& shape);
    void begin(SpoolEntry entry);
    void writeAll(std::string_view bytes);
    void closeFile();

    int m_file = -1;
    VarintWriter m_chunk;
    std::uint64_t m_previousNs = 0;
    std::uint64_t m_previousCorrelation = 0;
    std::uint64_t m_previousNode = 0;
    std::uint32_t m_nameCount = 0;
    std::uint32_t m_frameCount = 0;
    std::uint32_t m_shapeCount = 0;
    std::map<LaunchShape, std::uint32_t> m_shapes;
    std::size_t m_cachedBytes = 0;
    std::deque<std::string> m_cachedNames;
    std::unordered_map<std::string_view, StringId> m_nameIds;
};

} // namespace solverscope
