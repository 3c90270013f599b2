#include "solvers/cuda/arena.hpp"

#include <algorithm>

namespace solverscope::cuda {

void* Arena::do_allocate(std::size_t bytes, std::size_t) {
    constexpr std::size_t kAlignment = 256;
    const std::size_t size = (bytes / kAlignment + 1) * kAlignment;
    for (Chunk& chunk : m_chunks) {
        std::byte* gap = chunk.memory.data();
        for (auto block = chunk.used.begin();
             block != chunk.used.end() && gap + size > block->first; ++block) {
            gap = block->first + block->second;
        }
        if (gap + size <= chunk.memory.data() + chunk.memory.size()) {
            chunk.used.emplace(gap, size);
            return gap;
        }
    }
    trim();
    Chunk& chunk =
        m_chunks.emplace_back(Chunk{DeviceArray<std::byte>(std::max(size, m_chunkBytes))});
    chunk.used.emplace(chunk.memory.data(), size);
    return chunk.memory.data();
}

void Arena::trim() {
    std::erase_if(m_chunks, [](const Chunk& chunk) { return chunk.used.empty(); });
}

void Arena::do_deallocate(void* address, std::size_t, std::size_t) {
    for (Chunk& chunk : m_chunks) {
        chunk.used.erase(static_cast<std::byte*>(address));
    }
}

} // namespace solverscope::cuda
