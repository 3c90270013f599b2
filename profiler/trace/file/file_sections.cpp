#include "profiler/trace/file/file_sections.hpp"

#include "profiler/trace/memory_bound.hpp"
#include "profiler/trace/record/varint.hpp"

#include <fmt/core.h>
#include <zstd.h>

#include <algorithm>
#include <memory>

namespace solverscope {
namespace {

constexpr std::uint64_t kMaxSectionBytes = std::uint64_t{1} << 30;

} // namespace

void appendUint32(std::string& file, std::uint32_t value) {
    for (int shift = 0; shift < 32; shift += 8) {
        file.push_back(static_cast<char>(value >> shift));
    }
}

void appendSection(std::string& file, std::string_view content) {
    if (content.size() > kMaxSectionBytes) {
        throw Error("the trace's names and tables exceed 1 GiB; capture a shorter run");
    }
    const std::unique_ptr<ZSTD_CCtx, std::size_t (*)(ZSTD_CCtx*)> context(ZSTD_createCCtx(),
                                                                          ZSTD_freeCCtx);
    if (!context) {
        throw std::bad_alloc();
    }
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    std::string stored(ZSTD_compressBound(content.size()), '\0');
    const std::size_t size =
        ZSTD_compress2(context.get(), stored.data(), stored.size(), content.data(), content.size());
    if (ZSTD_isError(size) != 0) {
        throw Error(fmt::format("cannot compress the trace: {}", ZSTD_getErrorName(size)));
    }
    stored.resize(size);
    stored.resize(std::max<std::size_t>(size, content.size() / kMaxExpansion + 1), '\0');
    appendUint32(file, static_cast<std::uint32_t>(stored.size()));
    file += stored;
}

std::string SectionReader::readBytes(std::uint64_t size) {
    if (size > m_remaining) {
        throw DecodeError("it is cut short");
    }
    requireTraceMemory(size);
    std::string bytes(size, '\0');
    if (!m_in.read(bytes.data(), std::ssize(bytes))) {
        throw DecodeError("it cannot be read to its end");
    }
    m_remaining -= size;
    return bytes;
}

std::uint32_t SectionReader::readUint32() {
    std::uint32_t value = 0;
    int shift = 0;
    for (const char byte : readBytes(4)) {
        value |= std::uint32_t{static_cast<std::uint8_t>(byte)} << shift;
        shift += 8;
    }
    return value;
}

std::string SectionReader::readSection() {
    const std::uint32_t storedSize = readUint32();
    if (storedSize > ZSTD_compressBound(kMaxSectionBytes)) {
        throw DecodeError("a section is larger than the format allows");
    }
    const std::string stored = readBytes(storedSize);
    const std::size_t frameSize = ZSTD_findFrameCompressedSize(stored.data(), stored.size());
    if (ZSTD_isError(frameSize) != 0 ||
        stored.find_first_not_of('\0', frameSize) != std::string::npos) {
        throw DecodeError("a section is not one zstd frame");
    }
    // "Unknown" and "error" are the two largest sizes, so this refuses them as well.
    const std::uint64_t size = ZSTD_getFrameContentSize(stored.data(), frameSize);
    if (size > std::min(kMaxSectionBytes, kMaxExpansion * storedSize)) {
        throw DecodeError("a section unpacks to more than the format allows");
    }
    requireTraceMemory(size);
    std::string content(size, '\0');
    if (ZSTD_decompress(content.data(), content.size(), stored.data(), frameSize) != size) {
        throw DecodeError("a section fails its checksum");
    }
    return content;
}

} // namespace solverscope
