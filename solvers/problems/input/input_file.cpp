#include "solvers/problems/input/input_file.hpp"

#include "solvers/core/byte_order_mark.hpp"
#include "solverscope/error.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <utility>

namespace solverscope {
namespace {

// The limits on unpacked size grow with the entries, because zeros compress as well as blank lines
// do. Only entries that were read count, since a header can declare any number.
constexpr std::int64_t kFreeUnpackedMib = 32;
constexpr std::int64_t kUnpackedBytesPerEntry = 256;
constexpr std::int64_t kFreeUnpackedLines = 1'000'000;
constexpr std::int64_t kUnpackedLinesPerEntry = 2;
constexpr std::int64_t kLargestExpansionOfPositions = 100;
constexpr double kLargestExpansionOfDeflate = 1032;

} // namespace

void failAt(const std::string& file, std::int64_t line, std::string_view cause) {
    throw Error(line > 0 ? fmt::format("{}:{}: {}", file, line, cause)
                         : fmt::format("{}: {}", file, cause));
}

InputFile::InputFile(const std::filesystem::path& path)
    : m_name(path), m_file(nullptr, gzclose), m_buffer(std::make_unique_for_overwrite<Buffer>()) {
    m_file.reset(gzopen(path.c_str(), "rbe"));
    if (!m_file) {
        fail(fmt::format("cannot read it: {}", std::strerror(errno)));
    }
    std::error_code notRegular;
    if (const auto bytes = std::filesystem::file_size(path, notRegular); !notRegular) {
        m_storedBytes = static_cast<std::int64_t>(bytes);
    }
    if (!refill()) {
        fail("the file is empty");
    }
}

InputFile::InputFile(std::string name, Source member)
    : m_name(std::move(name)), m_file(nullptr, gzclose), m_member(std::move(member)),
      m_buffer(std::make_unique_for_overwrite<Buffer>()) {
    if (!refill()) {
        fail("the member is empty");
    }
}

bool InputFile::startsWith(std::string_view bytes) const {
    return std::string_view(m_buffer->data() + m_begin, m_end - m_begin).starts_with(bytes);
}

std::string_view InputFile::peek(std::size_t bytes) {
    if (m_end - m_begin < bytes) {
        refill();
    }
    return {m_buffer->data() + m_begin, std::min(bytes, m_end - m_begin)};
}

void InputFile::expectText() {
    const std::string_view head(m_buffer->data(), m_end);
    m_begin += byteOrderMarkSize(head, m_name);
    if (head.substr(0, 4096).find('\0') != std::string_view::npos) {
        fail(m_member ? "the member is binary, and not Matrix Market"
                      : "the file is binary, but not .npy, .npz, PETSc's format or a .tar.gz "
                        "(.mat?); give one of those, or a Matrix Market file");
    }
    if (std::ranges::count(head.substr(0, 4096), '\n') == 0 &&
        std::ranges::count(head.substr(0, 4096), '\r') > 1) {
        m_lineEnding = '\r';
    }
}

bool InputFile::refill() {
    std::memmove(m_buffer->data(), m_buffer->data() + m_begin, m_end - m_begin);
    m_end -= m_begin;
    m_begin = 0;
    char* const room = m_buffer->data() + m_end;
    const std::size_t bytes = m_buffer->size() - m_end;
    const std::size_t count = m_member ? m_member(room, bytes) : readFromDisk(room, bytes);
    m_unpacked += static_cast<std::int64_t>(count);
    if (m_member || isGzipped()) {
        requireModestUnpacking();
    }
    m_end += count;
    return count > 0;
}

std::size_t InputFile::readFromDisk(char* destination, std::size_t bytes) {
    const int count = gzread(m_file.get(), destination, static_cast<unsigned>(bytes));
    int code = Z_OK;
    gzerror(m_file.get(), &code);
    if (code == Z_ERRNO) {
        fail(fmt::format("cannot read it: {}", std::strerror(errno)));
    }
    if (count <= 0 && code != Z_OK) {
        fail(code == Z_BUF_ERROR ? "truncated: the gzip stream ends early"
                                 : "the gzip stream is damaged");
    }
    return static_cast<std::size_t>(count);
}

void InputFile::requireModestUnpacking() const {
    const auto refuse = [this](const std::string& limit) {
        fail(fmt::format("it unpacks to more than the limit of {}; if it is meant to, {} first",
                         limit,
                         m_member ? "extract it from the archive" : "unpack it with gunzip"));
    };
    const std::int64_t charged = m_unpacked - (kFreeUnpackedMib << 20);
    if (m_lineNumber > kFreeUnpackedLines + kUnpackedLinesPerEntry * m_entries) {
        refuse(fmt::format("{} lines plus {} an entry, as blank lines or comments",
                           kFreeUnpackedLines, kUnpackedLinesPerEntry));
    }
    if (charged - m_bytesInBlocks > kUnpackedBytesPerEntry * m_entries) {
        refuse(
            fmt::format("{} MiB plus {} bytes an entry", kFreeUnpackedMib, kUnpackedBytesPerEntry));
    }
    // A pipe has no offset, and a member counts towards the limit of its archive.
    const std::int64_t limited =
        m_hasPositions ? charged : m_bytesInBlocks - (kFreeUnpackedMib << 20);
    if (const std::int64_t packed = m_file && limited > 0 ? gzoffset(m_file.get()) : -1;
        packed >= 0 && limited > kLargestExpansionOfPositions * packed) {
        refuse(fmt::format("{} MiB plus {} times its size", kFreeUnpackedMib,
                           kLargestExpansionOfPositions));
    }
}

void InputFile::requireRoomFor(double bytes, double indexBytes, bool packed) const {
    if (!m_storedBytes) {
        return;
    }
    const auto stored = static_cast<double>(*m_storedBytes);
    if (bytes > stored * (packed ? kLargestExpansionOfDeflate : 1)) {
        fail(fmt::format("truncated or damaged: a header declares at least {:.0f} bytes of data, "
                         "which a file of {} bytes cannot hold",
                         bytes, *m_storedBytes));
    }
    if (indexBytes > (kFreeUnpackedMib << 20) + kLargestExpansionOfPositions * stored) {
        fail(fmt::format("its indexes unpack to more than the limit of {} MiB plus {} times its "
                         "size; if they are meant to, store it without compression",
                         kFreeUnpackedMib, kLargestExpansionOfPositions));
    }
}

const char* InputFile::endOfPiece() {
    constexpr std::string_view kSeparators = " \t,;";
    const std::string_view text(m_buffer->data(), m_end);
    const auto end = text.find_last_of(kSeparators, text.find_last_not_of(kSeparators));
    // The rest of a comment must not be taken for data.
    if (end == std::string_view::npos || text.find_first_not_of(kSeparators) > end ||
        text.find('%') != std::string_view::npos || text.find('#') != std::string_view::npos) {
        failAt(m_name, m_lineNumber + 1,
               "the line is longer than the limit of 1 MiB, which only a row of numbers may be");
    }
    m_lineContinues = true;
    return &text[end];
}

const char* InputFile::readOnToLineEnding() {
    if (std::exchange(m_lineContinues, false)) {
        --m_lineNumber;
    }
    for (;;) {
        if (m_end - m_begin == m_buffer->size()) {
            return endOfPiece();
        }
        if (!refill()) {
            return m_begin == m_end ? nullptr : m_buffer->data() + m_end;
        }
        if (const char* ending = findLineEnding()) {
            return ending;
        }
    }
}

bool InputFile::read(void* destination, std::size_t bytes) {
    auto* out = static_cast<char*>(destination);
    while (bytes > 0) {
        if (m_begin == m_end && !refill()) {
            return false;
        }
        const std::size_t count = std::min(bytes, m_end - m_begin);
        out = std::copy_n(m_buffer->data() + m_begin, count, out);
        m_begin += count;
        bytes -= count;
    }
    return true;
}

bool InputFile::skipEntries(std::int64_t count, std::int64_t bytes) {
    countEntries(count);
    std::int64_t left = count * bytes;
    while (std::cmp_greater(left, m_end - m_begin)) {
        left -= static_cast<std::int64_t>(m_end - m_begin);
        m_begin = m_end;
        if (m_storedBytes && !isGzipped()) {
            m_unpacked += left;
            return m_unpacked <= *m_storedBytes && gzseek(m_file.get(), left, SEEK_CUR) >= 0;
        }
        if (!refill()) {
            return false;
        }
    }
    m_begin += static_cast<std::size_t>(left);
    return true;
}

std::string_view InputFile::nextBlock() {
    if (m_begin == m_end) {
        refill();
    }
    const std::string_view block(m_buffer->data() + m_begin, m_end - m_begin);
    m_begin = m_end;
    m_bytesInBlocks += std::ssize(block);
    return block;
}

void InputFile::finish() {
    while (isGzipped() && !nextBlock().empty()) {
    }
}

void InputFile::fail(std::string_view cause) const {
    failAt(m_name, m_lineNumber, cause);
}

} // namespace solverscope
