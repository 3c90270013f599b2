#pragma once

#include "profiler/trace/formats/open_progress.hpp"

#include <zlib.h>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace solverscope {

/// The size limit of one JSON value, CSV line or SQLite text.
inline constexpr std::size_t kMaxImportItemBytes = std::size_t{64} << 20;

/// A window that moves once from front to back over a file, gzipped or not.
class ImportSource {
public:
    /// Small enough that the text and simdjson's index of it stay in the processor's cache.
    static constexpr std::size_t kStepBytes = std::size_t{128} << 10;
    /// This many bytes on either side of the window may be read and written.
    static constexpr std::size_t kMarginBytes = 128;

    /// Reads the first step. Throws Error if the file cannot be read or is too large.
    ImportSource(const std::filesystem::path& file, OpenProgress& progress);

    /// It lasts until the next extend().
    [[nodiscard]] std::string_view window() const { return {&m_buffer[m_begin], m_end - m_begin}; }
    char* windowData() { return &m_buffer[m_begin]; }

    /// Where the window starts in the unpacked file.
    [[nodiscard]] std::uint64_t offset() const { return m_unpacked - (m_end - m_begin); }

    void consume(std::size_t bytes) { m_begin += bytes; }

    /// Adds at least a step to the window, or returns false at the end of the file. Throws Error
    /// at a limit, and Cancelled.
    bool extend();

    /// Consumes any of `characters`; returns false if nothing else is left.
    bool skip(std::string_view characters);

    void returnTo(std::uint64_t earlier);

    /// For the events read so far. Throws Error if the gzip data hold more than a recording could,
    /// or if the whole file is bound to hold more than fit in memory.
    void checkEventCount(std::size_t events);

    [[nodiscard]] bool gzipped() const;

    /// Why the file ended before it should have; empty if it did not.
    [[nodiscard]] const std::string& damage() const { return m_damage; }

    /// Throws Error as "FILE: cause".
    [[noreturn]] void fail(std::string_view cause) const;

private:
    bool readMore();
    void noteEnd();
    void checkLimits() const;

    std::string m_name;
    OpenProgress& m_progress;
    std::unique_ptr<gzFile_s, int (*)(gzFile_s*)> m_file;
    std::uint64_t m_storedBytes = 0;
    std::uint64_t m_storedRead = 0;
    std::uint64_t m_unpacked = 0;
    std::vector<char> m_buffer;
    std::size_t m_begin = kMarginBytes;
    std::size_t m_end = kMarginBytes;
    std::size_t m_nextEstimateAt = std::size_t{1} << 20; ///< In events.
    bool m_ended = false;
    std::string m_damage;
};

} // namespace solverscope
