#pragma once

#include "profiler/evidence/documents.hpp"
#include "profiler/system/file_lock.hpp"

#include <filesystem>
#include <map>

namespace solverscope {

/// The local copy of an evidence folder that grows on the remote machine. Files wait in memory for
/// the manifest that lists them, and are written before it, so the copy can be opened at any
/// moment. Only evidence files are added, and none is removed.
class EvidenceMirror {
public:
    /// Throws Error if the folder is in use; with `resume`, it may hold undamaged evidence.
    EvidenceMirror(std::filesystem::path folder, bool resume);

    /// The user's files are not sent back. The mirror finds them among `files` by hash.
    void findInputsAmong(std::vector<std::filesystem::path> files) { m_inputs = std::move(files); }

    /// Takes a file by its name in the folder. Throws Error if it cannot be written, or if the
    /// server's manifest fails its checks.
    void take(const std::string& name, std::string bytes);

    [[nodiscard]] bool holdsEvidence() const { return m_listed.has_value(); }

private:
    void commit(const std::string& manifestText);
    std::string contentOf(const ManifestEntry& entry);

    std::filesystem::path m_folder;
    std::optional<FileLock> m_lock;
    std::optional<std::vector<ManifestEntry>> m_listed; ///< The entries of the saved manifest.
    std::map<std::string, std::string> m_waiting;
    std::vector<std::filesystem::path> m_inputs;
};

} // namespace solverscope
