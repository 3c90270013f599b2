#pragma once

#include <utf8proc.h>

#include <cstdint>
#include <string_view>

namespace solverscope {

struct FittedText {
    std::string_view text;
    std::size_t width = 0;
};

/// The start of `text` that fits in `columns` of a terminal, and at least its first character.
inline FittedText fitText(std::string_view text, std::size_t columns) {
    const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(text.data());
    utf8proc_ssize_t end = 0;
    std::size_t width = 0;
    while (end < std::ssize(text)) {
        utf8proc_int32_t point = -1;
        const auto length = utf8proc_iterate(bytes + end, std::ssize(text) - end, &point);
        // A bad byte (-1) and an ASCII control character are each shown as one column.
        const std::size_t next = width + (point < 0x80 ? 1 : utf8proc_charwidth(point));
        if (next > columns && end > 0) {
            break;
        }
        width = next;
        end += length > 0 ? length : 1;
    }
    return {text.substr(0, end), width};
}

inline std::size_t textWidth(std::string_view text) {
    return fitText(text, SIZE_MAX).width;
}

} // namespace solverscope
