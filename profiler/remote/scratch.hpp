#pragma once

#include "profiler/system/descriptor.hpp"

#include <filesystem>

namespace solverscope {

/// A private folder below TMPDIR. A process of its own removes it when this object ends, and so
/// also when this process is killed outright. For a process with one thread.
class Scratch {
public:
    /// Throws Error.
    Scratch();
    ~Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;

    [[nodiscard]] const std::filesystem::path& path() const { return m_path; }

    /// The path for a name that the near side gave, whose folder then exists. Throws Error.
    [[nodiscard]] std::filesystem::path place(const std::string& name) const;

private:
    std::filesystem::path m_path;
    Descriptor m_parentPipe;
    pid_t m_cleaner = -1;
};

} // namespace solverscope
