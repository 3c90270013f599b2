#pragma once

#include "profiler/system/descriptor.hpp"

#include <filesystem>

namespace solverscope {

/// An advisory lock on a file or a folder. It ends with this object or with the process, so a kill
/// leaves nothing stale.
class FileLock {
public:
    /// Opens `path`, creating an empty file if nothing is there. Throws Error.
    explicit FileLock(const std::filesystem::path& path);

    /// Returns false if another process holds the lock, and true if the file system has no locks.
    bool tryTake();

    /// Whether another process holds the lock. Two that ask at once do not disturb each other.
    [[nodiscard]] bool isTaken() const;

private:
    Descriptor m_file;
};

} // namespace solverscope
