#include "profiler/remote/mirror.hpp"

#include "profiler/evidence/reader.hpp"
#include "profiler/evidence/writer.hpp"
#include "profiler/remote/remote_command.hpp"
#include "profiler/system/files.hpp"
#include "profiler/system/sha256.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace solverscope {

namespace fs = std::filesystem;

namespace {

void requireEvidenceName(const std::string& name) {
    requireNameWithin(name);
    constexpr std::array kFolders{"blocks/", "captures/", "inputs/", "original/", "reports/"};
    if (name != "campaign.json" && std::ranges::none_of(kFolders, [&](const char* folder) {
            return name.starts_with(folder);
        })) {
        throw Error(
            fmt::format("the remote machine sent '{:.200}', which is not an evidence file", name));
    }
}

/// The entries that `manifest` has beyond `listed`. Throws Error unless that is all it changes.
std::span<const ManifestEntry> additions(const Manifest& manifest,
                                         std::span<const ManifestEntry> listed) {
    const auto same = [](const ManifestEntry& a, const ManifestEntry& b) {
        return a.path == b.path && a.kind == b.kind && a.sha256 == b.sha256;
    };
    if (std::ranges::mismatch(listed, manifest.files, same).in1 != listed.end()) {
        throw Error("the remote manifest drops or replaces a file that is already saved");
    }
    return std::span(manifest.files).subspan(listed.size());
}

} // namespace

EvidenceMirror::EvidenceMirror(fs::path folder, bool resume) : m_folder(std::move(folder)) {
    if (std::error_code error; resume && fs::exists(m_folder / kManifestName, error)) {
        m_lock = claimFolder(m_folder);
        requireUndamaged(readEvidence(m_folder));
        m_listed = decodeManifest(readManifestText(m_folder)).files;
        return;
    }
    requireUnusedFolder(m_folder);
    // The folder is created only for the first file, which may come after hours in a queue.
    fs::path missing = fs::absolute(m_folder / kManifestName);
    for (std::error_code error; !fs::exists(missing.parent_path(), error) && !error;) {
        missing = missing.parent_path();
    }
    requireWritable(missing);
}

void EvidenceMirror::take(const std::string& name, std::string bytes) {
    if (name == kManifestName) {
        commit(bytes);
    } else {
        requireEvidenceName(name);
        m_waiting[name] = std::move(bytes);
    }
}

void EvidenceMirror::commit(const std::string& manifestText) {
    if (!checksumHolds(manifestText)) {
        throw Error("the remote manifest was damaged on the way");
    }
    Manifest manifest = decodeManifest(manifestText);
    const auto added =
        additions(manifest, m_listed ? std::span(*m_listed) : std::span<ManifestEntry>());
    for (const ManifestEntry& entry : added) {
        requireEvidenceName(entry.path);
    }
    if (!m_lock) {
        m_lock = claimFolder(m_folder);
        requireUnusedFolder(m_folder);
        fs::create_directory(m_folder / "blocks");
    }
    for (const ManifestEntry& entry : added) {
        const std::string bytes = contentOf(entry);
        const fs::path file = insideFolder(m_folder, entry.path);
        std::error_code ignored; // The write below reports any error.
        fs::create_directories(file.parent_path(), ignored);
        writeFileAtomically(file, bytes);
    }
    writeFileAtomically(m_folder / kManifestName, manifestText);
    m_listed = std::move(manifest.files);
    m_waiting.clear();
}

std::string EvidenceMirror::contentOf(const ManifestEntry& entry) {
    if (entry.kind != FileKind::Input) {
        std::string bytes = std::move(m_waiting[entry.path]);
        if (sha256(bytes) != entry.sha256) {
            throw Error(fmt::format("the remote file {} did not arrive with the SHA-256 that its "
                                    "manifest gives",
                                    entry.path));
        }
        return bytes;
    }
    for (const fs::path& file : m_inputs) {
        if (std::error_code error; fs::file_size(file, error) <= kMaxCopiedInputBytes) {
            if (std::string bytes = readFile(file, kMaxCopiedInputBytes);
                sha256(bytes) == entry.sha256) {
                return bytes;
            }
        }
    }
    throw Error(fmt::format("{} has changed since it was sent, or is not a regular file",
                            fs::path(entry.path).filename().string()));
}

} // namespace solverscope
