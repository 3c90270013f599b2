#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace solverscope {

/// The whole of a regular file. Throws Error if it cannot be read or is larger than `maxBytes`.
std::string readFile(const std::filesystem::path& file, std::uintmax_t maxBytes);

/// Writes through a temporary file and a rename, so that a kill or a full disk leaves the old
/// content or the new, never a part. A device, a pipe or a link, such as /dev/stdout, is written
/// through instead. Throws Error.
void writeFileAtomically(const std::filesystem::path& file, std::string_view bytes);

using ByteSink = std::function<void(std::string_view)>;

/// The same for content too large to hold, which `produce` hands over piece by piece. Also throws
/// Cancelled once a stop was asked for.
void streamFileAtomically(const std::filesystem::path& file,
                          const std::function<void(const ByteSink&)>& produce);

/// Throws Error if writeFileAtomically is bound to fail, so that no long work is lost to that.
void requireWritable(const std::filesystem::path& file);

} // namespace solverscope
