#pragma once

#include <cstdint>
#include <istream>
#include <string>
#include <string_view>

namespace solverscope {

/// A section never unpacks to more than this many times its stored size, so a small file cannot
/// demand much memory. The writer pads sections that compress better.
inline constexpr std::uint64_t kMaxExpansion = 64;

void appendUint32(std::string& file, std::uint32_t value);

/// Appends `content` compressed and checksummed. Throws Error if it is too large for a section.
void appendSection(std::string& file, std::string_view content);

/// Reads the parts of a trace file in order. Throws DecodeError.
class SectionReader {
public:
    /// `size` is the number of bytes left in `in`.
    SectionReader(std::istream& in, std::uint64_t size) : m_in(in), m_remaining(size) {}

    [[nodiscard]] std::uint64_t remaining() const { return m_remaining; }

    std::string readBytes(std::uint64_t size);
    std::uint32_t readUint32();
    std::string readSection();

private:
    std::istream& m_in;
    std::uint64_t m_remaining;
};

} // namespace solverscope
