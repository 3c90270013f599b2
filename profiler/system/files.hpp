#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace solverscope {

/// The whole of a regular file. Throws Error if it cannot be read or is larger than `maxBytes`.
std::string readFile(const std::filesystem::path& file, std::uintmax_t maxBytes);

/// A new folder below TMPDIR that only this user can read, by its absolute path. Its name starts
/// with `stem`. Throws Error.
std::filesystem::path makeTemporaryFolder(std::string_view stem);

/// Follows a chain of symbolic links to its end, whether or not a file is there. It stops at a link
/// to an open descriptor, such as the one behind /dev/stdout.
std::filesystem::path linkTarget(std::filesystem::path file);

/// Whether writeFileAtomically would replace an existing file.
bool wouldReplaceFile(const std::filesystem::path& file);

/// From now on, a write beyond the file-size limit (ulimit -f) fails like any other, instead of
/// killing this process. Programs that it starts are not affected.
void failWritesOverSizeLimit();

/// Writes through a temporary file and a rename, so that a kill or a full disk leaves the old
/// content or the new, never a part. A symbolic link stays, and its target is replaced. A device,
/// a pipe or /dev/stdout is written directly. Throws Error.
void writeFileAtomically(const std::filesystem::path& file, std::string_view bytes);

using ByteSink = std::function<void(std::string_view)>;

/// The same for content too large to hold, which `produce` hands over piece by piece. Also throws
/// Cancelled once a stop was asked for.
void streamFileAtomically(const std::filesystem::path& file,
                          const std::function<void(const ByteSink&)>& produce);

/// Throws Error if writeFileAtomically is bound to fail, so that no long work is lost to that.
void requireWritable(const std::filesystem::path& file);

} // namespace solverscope
