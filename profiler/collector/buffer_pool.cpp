#include "profiler/collector/buffer_pool.hpp"

#include <algorithm>
#include <bit>

namespace solverscope {
namespace {

constexpr int kPreallocatedBuffers = 8;
constexpr std::size_t kSmallestBufferBytes = std::size_t{1} << 14;
constexpr std::size_t kBufferBytes = std::size_t{1} << 20;

} // namespace

BufferPool::BufferPool() {
    for (int i = 0; i < kPreallocatedBuffers; ++i) {
        grow();
    }
}

std::span<std::uint8_t> BufferPool::acquire() {
    const std::lock_guard lock(m_mutex);
    const auto unused = std::ranges::find(m_buffers, 0U, &Buffer::serial);
    Buffer& buffer = unused != m_buffers.end() ? *unused : grow();
    buffer.serial = ++m_acquiredCount;
    // A record starts with its nonzero kind, so this word shows whether CUPTI has written one.
    buffer.words[0] = 0;
    const std::size_t bytes =
        std::clamp(std::bit_floor(m_acquiredBytes / 4), kSmallestBufferBytes, kBufferBytes);
    m_acquiredBytes += bytes;
    return {reinterpret_cast<std::uint8_t*>(buffer.words.get()), bytes};
}

void BufferPool::release(const std::uint8_t* buffer) {
    const std::lock_guard lock(m_mutex);
    for (Buffer& own : m_buffers) {
        if (static_cast<const void*>(own.words.get()) == buffer) {
            own.serial = 0;
        }
    }
}

std::uint64_t BufferPool::acquiredCount() const {
    const std::lock_guard lock(m_mutex);
    return m_acquiredCount;
}

bool BufferPool::recordsOutstanding(std::uint64_t count) const {
    const std::lock_guard lock(m_mutex);
    return std::ranges::any_of(m_buffers, [&](const Buffer& buffer) {
        return buffer.serial != 0 && buffer.serial <= count && buffer.words[0] != 0;
    });
}

BufferPool::Buffer& BufferPool::grow() {
    // The memory is not cleared, so a small buffer occupies only the pages that it uses.
    m_buffers.push_back(
        {std::make_unique_for_overwrite<std::uint64_t[]>(kBufferBytes / sizeof(std::uint64_t))});
    return m_buffers.back();
}

} // namespace solverscope
