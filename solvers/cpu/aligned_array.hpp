#pragma once

#include "solvers/core/huge_pages.hpp"

#include <cstddef>
#include <memory>
#include <memory_resource>
#include <new>

namespace solverscope::cpu {

inline constexpr std::align_val_t kCacheLine{64};

struct AlignedDelete {
    void operator()(void* memory) const { ::operator delete(memory, kCacheLine); }
};

/// Uninitialised numbers that start on a cache line.
template <class T>
using AlignedArray = std::unique_ptr<T[], AlignedDelete>;

template <class T>
AlignedArray<T> allocateAligned(std::size_t count) {
    AlignedArray<T> array(static_cast<T*>(::operator new(count * sizeof(T), kCacheLine)));
    adviseHugePages(array.get(), count * sizeof(T));
    return array;
}

/// The same memory as a resource.
inline std::pmr::memory_resource& alignedMemory() {
    struct Resource final : std::pmr::memory_resource {
        void* do_allocate(std::size_t bytes, std::size_t) override {
            return allocateAligned<std::byte>(bytes).release();
        }
        void do_deallocate(void* memory, std::size_t, std::size_t) override {
            AlignedDelete()(memory);
        }
        [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override {
            return this == &other;
        }
    };
    static Resource resource;
    return resource;
}

/// The distance, in doubles, between rows or vectors of n elements that all start on a cache line.
/// An odd number of lines keeps them from competing for the same cache sets.
inline std::size_t paddedLength(std::size_t n) {
    return ((n + 7) / 8 | 1) * 8;
}

} // namespace solverscope::cpu
