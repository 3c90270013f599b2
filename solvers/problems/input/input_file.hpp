#pragma once

#include <zlib.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace solverscope {

/// A file, gzipped or not, or a member of an archive, read once from front to back through a fixed
/// buffer.
class InputFile {
public:
    static constexpr std::size_t kMaxLineBytes = std::size_t{1} << 20;

    /// Fills as much of a buffer as it can, and returns the number of bytes.
    using Source = std::function<std::size_t(char*, std::size_t)>;

    /// Throws Error if it cannot be opened.
    explicit InputFile(const std::filesystem::path& path);

    InputFile(std::string name, Source member);

    [[nodiscard]] const std::string& name() const { return m_name; }
    [[nodiscard]] bool isGzipped() const { return m_file && gzdirect(m_file.get()) == 0; }

    /// The size on disk. A pipe and a member have none.
    [[nodiscard]] std::optional<std::int64_t> storedBytes() const { return m_storedBytes; }

    [[nodiscard]] bool startsWith(std::string_view bytes) const;

    /// The next bytes, which stay unread; fewer if the file ends first.
    std::string_view peek(std::size_t bytes);

    /// Prepares for nextLine: skips a UTF-8 byte order mark, and refuses UTF-16 and binary data.
    void expectText();

    /// Each entry that was read raises the limit on how far gzip data may unpack.
    void countEntries(std::int64_t count) { m_entries += count; }

    /// Declares that the entries have positions, which differ and so compress less well than zeros.
    void expectPositions() { m_hasPositions = true; }

    /// The next line without its ending, which may be LF, CRLF or CR. The view lasts until the next
    /// call. A line of more than kMaxLineBytes comes in pieces of whole fields, which share its
    /// line number. Returns false at the end of the file.
    bool nextLine(std::string_view& line) {
        const char* ending = findLineEnding();
        if (ending == nullptr) {
            ending = readOnToLineEnding();
        }
        if (ending == nullptr) {
            return false;
        }
        line = {m_buffer->data() + m_begin, ending};
        m_begin = std::min(m_begin + line.size() + 1, m_end);
        if (line.ends_with('\r')) {
            line.remove_suffix(1);
        }
        ++m_lineNumber;
        return true;
    }

    /// Fills `bytes` bytes; returns false if the file ends first.
    bool read(void* destination, std::size_t bytes);

    /// Moves past `count` entries of `bytes` bytes each; returns false if the file ends first.
    bool skipEntries(std::int64_t count, std::int64_t bytes);

    /// The next bytes, as data that has no entries to count; empty at the end of the file. The view
    /// lasts until the next call.
    std::string_view nextBlock();

    /// Reads gzip data to its end, where its checksum is.
    void finish();

    /// Fails the file if a header declares more than it can hold, or more in indexes than packed
    /// data may unpack to. Indexes that repeat compress too well for a limit that follows reading.
    void requireRoomFor(double bytes, double indexBytes, bool packed) const;

    /// Of the line that nextLine gave last; 0 before the first.
    [[nodiscard]] std::int64_t lineNumber() const { return m_lineNumber; }

    /// Whether that was a piece of a long line, and not its last.
    [[nodiscard]] bool lineContinues() const { return m_lineContinues; }

    /// Throws Error as "FILE:LINE: cause".
    [[noreturn]] void fail(std::string_view cause) const;

private:
    using Buffer = std::array<char, kMaxLineBytes>;

    [[nodiscard]] const char* findLineEnding() const {
        return static_cast<const char*>(
            std::memchr(m_buffer->data() + m_begin, m_lineEnding, m_end - m_begin));
    }

    /// Reads to the next line ending or the end of the file. Returns null if nothing is left.
    const char* readOnToLineEnding();

    /// The separator before the last field in the full buffer.
    const char* endOfPiece();

    /// Moves what is left to the front and reads more; returns false if there is no more.
    bool refill();
    std::size_t readFromDisk(char* destination, std::size_t bytes);
    void requireModestUnpacking() const;

    std::string m_name;
    std::unique_ptr<gzFile_s, int (*)(gzFile_s*)> m_file;
    Source m_member; ///< Takes the place of m_file.
    std::optional<std::int64_t> m_storedBytes;
    std::unique_ptr<Buffer> m_buffer;
    std::size_t m_begin = 0;
    std::size_t m_end = 0;
    std::int64_t m_lineNumber = 0;
    std::int64_t m_entries = 0;
    std::int64_t m_unpacked = 0;
    std::int64_t m_bytesInBlocks = 0;
    bool m_hasPositions = false;
    bool m_lineContinues = false;
    char m_lineEnding = '\n';
};

/// Throws Error as "FILE:LINE: cause", or without the line if that is 0.
[[noreturn]] void failAt(const std::string& file, std::int64_t line, std::string_view cause);

} // namespace solverscope
