#pragma once

#include "profiler/evidence/documents.hpp"
#include "profiler/system/file_lock.hpp"

#include <cstdint>
#include <filesystem>
#include <map>
#include <span>

namespace solverscope {

/// A user's file up to this size is copied into the evidence.
inline constexpr std::uintmax_t kMaxCopiedInputBytes = std::uintmax_t{64} << 20;

/// Throws Error if `folder` exists, unless it is empty or was left by a campaign that was killed
/// before it saved its plan.
void requireUnusedFolder(const std::filesystem::path& folder);

/// Creates the folder, keeps other writers out, and removes what a kill left half-written. Throws
/// Error if it holds a link, which could lead a write elsewhere.
FileLock claimFolder(const std::filesystem::path& folder);

/// Fills an evidence folder, and keeps other writers out of it. Each file is written atomically,
/// once, and only then listed in the manifest, so the folder opens at any moment and after any
/// kill.
class EvidenceWriter {
public:
    /// Starts a new folder. Copies the user's files in, and stores the campaign with its paths
    /// pointing at the copies. `originalBlocks` are those that a confirmation is pooled with.
    EvidenceWriter(std::filesystem::path folder, Campaign campaign,
                   std::span<const Block> originalBlocks = {});

    /// Goes on with `found`, which was read from the folder, and notes the interruption.
    EvidenceWriter(std::filesystem::path folder, const Evidence& found, const std::string& now);

    /// The manifest lists all of them or none.
    void addBlocks(std::span<const Block> blocks);
    /// `trace` is the encoded trace file; it is empty if the capture gave none.
    void addCapture(Capture capture, std::string_view trace);
    void setState(CampaignState state);
    /// Saves the reports, by file name, and marks the campaign complete in the same step.
    void complete(const std::map<std::string, std::string>& reports);

    [[nodiscard]] const std::filesystem::path& folder() const { return m_folder; }

private:
    void store(const std::string& path, FileKind kind, std::string_view bytes);
    std::string storeInput(const std::string& source, bool copy);
    void saveManifest() const;

    std::filesystem::path m_folder;
    FileLock m_lock;
    Manifest m_manifest;
};

} // namespace solverscope
