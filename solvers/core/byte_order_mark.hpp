#pragma once

#include "solverscope/error.hpp"

#include <string>
#include <string_view>

namespace solverscope {

/// The number of bytes to skip at the start of a text file: 3 after a UTF-8 mark, or else 0.
/// Throws Error for UTF-16. The message starts with `file`, if that is given.
inline std::size_t byteOrderMarkSize(std::string_view text, const std::string& file = {}) {
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        throw Error((file.empty() ? "" : file + ": ") + "the file is UTF-16; save it as UTF-8");
    }
    return text.starts_with("\xEF\xBB\xBF") ? 3 : 0;
}

} // namespace solverscope
