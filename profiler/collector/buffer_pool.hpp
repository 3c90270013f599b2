#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

namespace solverscope {

/// The buffers that CUPTI fills. The pool tracks which ones CUPTI holds, since a buffer that never
/// returns is the only sign that another profiler replaced our callbacks. Thread-safe.
class BufferPool {
public:
    BufferPool();

    /// Gives an 8-byte-aligned buffer, growing the pool if needed. CUPTI returns a buffer only when
    /// it is full, so the first ones are small: a crash must not lose all of a short run.
    std::span<std::uint8_t> acquire();

    /// Ignores a buffer that is not ours.
    void release(const std::uint8_t* buffer);

    [[nodiscard]] std::uint64_t acquiredCount() const;

    /// Whether CUPTI still holds one of the first `count` buffers, and has written to it.
    [[nodiscard]] bool recordsOutstanding(std::uint64_t count) const;

private:
    struct Buffer {
        std::unique_ptr<std::uint64_t[]> words;
        std::uint64_t serial = 0; ///< Counted from 1; 0 while the buffer is free.
    };

    Buffer& grow();

    mutable std::mutex m_mutex;
    std::vector<Buffer> m_buffers;
    std::uint64_t m_acquiredCount = 0;
    std::size_t m_acquiredBytes = 0;
};

} // namespace solverscope
