#pragma once

#include "profiler/model/candidate.hpp"
#include "profiler/system/child_process.hpp"

#include <filesystem>
#include <set>

namespace solverscope {

/// Programs, shared libraries, Python modules, and the folders of Python packages.
using CodeFiles = std::set<std::filesystem::path>;

/// Finds the code of one process and its children. Linux lists their libraries, and any Python
/// among them lists its imports through python/startup/sitecustomize.py.
class CodeLog {
public:
    CodeLog();

    /// `launch` with the variables that make Python write to this log.
    [[nodiscard]] Launch attachedTo(Launch launch) const;

    /// What the process has loaded so far, apart from what it has compiled for itself.
    [[nodiscard]] CodeFiles filesOf(const ChildProcess& process) const;

private:
    [[nodiscard]] std::string path() const;

    Descriptor m_imports;
    std::filesystem::file_time_type m_started = std::filesystem::file_time_type::clock::now();
};

CodeHashes hashCode(const CodeFiles& files);

} // namespace solverscope
