#pragma once

#include "solverscope/device_array.hpp"

#include <map>
#include <memory_resource>

namespace solverscope::cuda {

/// Device memory for the work of one stream, cut from a few large allocations. A set-up needs
/// hundreds of arrays, and each cudaMalloc or cudaFree would take longer than its kernels.
class Arena final : public std::pmr::memory_resource {
public:
    /// It grows by at least `chunkBytes` at a time, after it has been trimmed.
    explicit Arena(std::size_t chunkBytes) : m_chunkBytes(chunkBytes) {}

    /// Frees the chunks that hold nothing.
    void trim();

private:
    struct Chunk {
        DeviceArray<std::byte> memory;
        std::map<std::byte*, std::size_t> used;
    };

    void* do_allocate(std::size_t bytes, std::size_t alignment) override;
    void do_deallocate(void* address, std::size_t bytes, std::size_t alignment) override;
    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override {
        return this == &other;
    }

    std::size_t m_chunkBytes;
    std::vector<Chunk> m_chunks;
};

} // namespace solverscope::cuda
