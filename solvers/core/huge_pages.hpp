#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <cstdint>

namespace solverscope {

/// Asks for huge pages where the system offers them. Filling an array of many megabytes otherwise
/// spends as long on page faults as on its content.
inline void adviseHugePages(void* start, std::size_t bytes) {
    constexpr std::size_t kHugePage = std::size_t{2} << 20;
    const std::size_t skipped = -reinterpret_cast<std::uintptr_t>(start) % kHugePage;
    if (bytes >= skipped + kHugePage) {
        madvise(static_cast<char*>(start) + skipped, (bytes - skipped) / kHugePage * kHugePage,
                MADV_HUGEPAGE);
    }
}

} // namespace solverscope
