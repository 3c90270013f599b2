#pragma once

#include "profiler/report/table.hpp"
#include "profiler/trace/record/event.hpp"

namespace solverscope {

inline constexpr const char* kCannotSay = "The trace does not record this.";

template <class Number>
Cell microsecondsCell(const std::optional<Number>& ns) {
    return ns ? Cell(static_cast<double>(*ns) / 1000) : Cell();
}

template <class Number>
Cell microsecondsCell(Number ns) {
    return static_cast<double>(ns) / 1000;
}

inline Cell deviceCell(std::int64_t device) {
    return device == kUnknown ? Cell() : Cell(device);
}

inline Cell textOrMissing(const std::string& text) {
    return text.empty() ? Cell() : Cell(text);
}

} // namespace solverscope
