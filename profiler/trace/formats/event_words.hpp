#pragma once

#include "profiler/trace/record/event.hpp"

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace solverscope {

/// PyTorch's category, where it has exactly one for the kind.
std::string_view categoryOf(EventKind kind);
std::optional<EventKind> kindOfCategory(std::string_view category);

/// Letter case, blanks and underscores do not matter. Anything else is Unknown.
MemoryKind memoryKindOfWord(std::string_view word);

/// From the name of a copy, which says "HtoD" or "Host-to-Device".
CopyDirection directionInName(std::string_view name);

/// Lower case, with letters and digits only.
std::string foldedWord(std::string_view text);

/// Of a text such as "0x1f".
std::optional<std::uint64_t> hexadecimalValue(std::string_view text);

/// The fields of Event beyond kind, name, track and time, in the order of kDetailKeys.
struct Detail {
    enum : std::uint8_t { Correlation, Graph, Bytes, Address, Direction, From, To, Failed, Count };
};

inline constexpr std::array<std::string_view, Detail::Count> kDetailKeys{
    "correlation", "graph", "bytes", "address", "direction", "source", "destination", "failed"};

/// A field that has its default value is empty.
std::array<std::string, Detail::Count> detailTexts(const Event& event);

/// Sets the fields whose text is not empty. Returns false if one of them cannot be read.
bool readDetails(const std::array<std::string_view, Detail::Count>& texts, Event& event);

} // namespace solverscope
