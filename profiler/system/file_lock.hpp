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

    /// False if someone else holds it. A file system without locks counts as free.
    bool tryTake();

    /// Whether someone else holds it. Two processes that ask at once do not mistake each other.
    [[nodiscard]] bool isTaken() const;

private:
    Descriptor m_file;
};

} // namespace solverscope
