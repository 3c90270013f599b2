#pragma once

// Keeps a trace within the memory that this process can still get. EventColumns, StringPool and
// Trace ask here before they grow, so the bound holds for every reader.

#include "solverscope/error.hpp"

#include <cstddef>
#include <cstdint>
#include <filesystem>

namespace solverscope {

class TraceTooLarge : public Error {
public:
    using Error::Error;
};

/// What an event takes at the peak of reading, sorting, analysing or exporting its trace.
inline constexpr std::uint64_t kPeakBytesPerEvent = 112;

/// The free memory under the tightest limit: the machine's, a control group's or a ulimit. `root`
/// holds the folders proc and sys.
std::uint64_t availableMemoryBytes(const std::filesystem::path& root = "/");

/// For a trace that has `held` events: room for `wanted` in all, or for as many as fit. Throws
/// TraceTooLarge if that is fewer than `needed`.
std::size_t roomForEvents(std::size_t held, std::size_t needed, std::size_t wanted);

/// Call this before a trace allocates `bytes` for anything but events. Throws TraceTooLarge if they
/// are not free. Small amounts are added up, so that a call costs next to nothing.
void requireTraceMemory(std::uint64_t bytes);

} // namespace solverscope
