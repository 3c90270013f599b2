#pragma once

#include "profiler/system/descriptor.hpp"

#include <filesystem>

namespace solverscope {

/// A private folder below TMPDIR. A helper process removes it when this object is destroyed or this
/// process is killed. Use it only in a single-threaded process.
class Scratch {
public:
    /// Throws Error.
    Scratch();
    ~Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;

    [[nodiscard]] const std::filesystem::path& path() const { return m_path; }

    /// The path for a name that the client sent. Creates its parent folder. Throws Error.
    [[nodiscard]] std::filesystem::path place(const std::string& name) const;

private:
    std::filesystem::path m_path;
    Descriptor m_parentPipe;
    pid_t m_cleaner = -1;
};

} // namespace solverscope
