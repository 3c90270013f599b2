#include "profiler/evidence/writer.hpp"

#include "profiler/evidence/inputs.hpp"
#include "profiler/evidence/reader.hpp"
#include "profiler/system/files.hpp"
#include "profiler/system/sha256.hpp"
#include "solverscope/error.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

namespace solverscope {

namespace fs = std::filesystem;

namespace {

/// Names come from users and workers; only harmless characters reach the file system.
std::string portableName(std::string text) {
    std::ranges::replace_if(
        text, [](unsigned char c) { return std::isalnum(c) == 0 && c != '-' && c != '.'; }, '_');
    return text.substr(text.size() - std::min<std::size_t>(text.size(), 120));
}

void createFolder(const fs::path& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) {
        throw Error(
            fmt::format("{}: cannot create the folder: {}", folder.string(), error.message()));
    }
}

bool isLeftOver(const fs::path& file) {
    return file.filename().string().starts_with(".") && file.extension() == ".partial";
}

/// A campaign creates an empty blocks/ first, and the manifest last.
bool isAbortedStart(const fs::path& folder) {
    std::error_code error;
    if (!fs::is_directory(folder / "blocks", error) || !fs::is_empty(folder / "blocks", error)) {
        return false;
    }
    return std::ranges::all_of(fs::directory_iterator(folder, error), [](const auto& entry) {
        const fs::path name = entry.path().filename();
        return name == "blocks" || name == "inputs" || name == "original" ||
               name == "campaign.json" || isLeftOver(name);
    });
}

FileLock lockFolder(const fs::path& folder) {
    createFolder(folder);
    FileLock lock(folder);
    if (!lock.tryTake()) {
        throw Error(fmt::format("{}: another campaign is writing there", folder.string()));
    }
    return lock;
}

/// Removes what a kill left half-written. The folder may be someone else's, and a link in it would
/// lead a write elsewhere.
void prepareForWriting(const fs::path& folder) {
    std::vector<fs::path> leftOvers;
    for (auto it = fs::recursive_directory_iterator(folder); it != fs::end(it); ++it) {
        if (it->is_symlink() || it->is_other()) {
            throw Error(fmt::format("{}: evidence holds plain files only, so nothing is written "
                                    "to this folder",
                                    it->path().string()));
        }
        if (isLeftOver(it->path())) {
            leftOvers.push_back(it->path());
        }
    }
    for (const fs::path& file : leftOvers) {
        fs::remove(file);
    }
}

} // namespace

FileLock claimFolder(const fs::path& folder) {
    FileLock lock = lockFolder(folder);
    prepareForWriting(folder);
    return lock;
}

void requireUnusedFolder(const fs::path& folder) {
    std::error_code error;
    if (fs::exists(folder, error) &&
        !(fs::is_directory(folder) && (fs::is_empty(folder, error) || isAbortedStart(folder)))) {
        throw Error(fmt::format("{}: already exists, and evidence is never overwritten; name a "
                                "new folder{}",
                                folder.string(),
                                fs::exists(folder / kManifestName, error)
                                    ? ", or continue an unfinished campaign with --resume"
                                    : ""));
    }
}

EvidenceWriter::EvidenceWriter(fs::path folder, Campaign campaign,
                               std::span<const Block> originalBlocks)
    : m_folder(std::move(folder)), m_lock(lockFolder(m_folder)) {
    requireUnusedFolder(m_folder);
    prepareForWriting(m_folder);
    createFolder(m_folder / "blocks");
    for (std::string* file : inputFiles(campaign.plan)) {
        *file = storeInput(*file, campaign.plan.copyInputs);
    }
    for (const Block& block : originalBlocks) {
        store(fmt::format("original/{:04}.json", block.index), FileKind::OriginalBlock,
              encode(block));
    }
    store("campaign.json", FileKind::Campaign, encode(campaign));
    saveManifest();
}

EvidenceWriter::EvidenceWriter(fs::path folder, const Evidence& found, const std::string& now)
    : m_folder(std::move(folder)), m_lock(lockFolder(m_folder)) {
    prepareForWriting(m_folder);
    const std::string text = readManifestText(m_folder);
    if (sha256(text) != found.hash) {
        throw Error(
            fmt::format("{}: it changed while it was being read; try again", m_folder.string()));
    }
    m_manifest = decodeManifest(text);
    m_manifest.interruptions.push_back({found.state, std::ssize(found.blocks), now});
    setState(CampaignState::Unfinished);
}

void EvidenceWriter::addBlocks(std::span<const Block> blocks) {
    for (const Block& block : blocks) {
        store(fmt::format("blocks/{:04}.json", block.index), FileKind::Block, encode(block));
    }
    saveManifest();
}

void EvidenceWriter::addCapture(Capture capture, std::string_view trace) {
    const std::string stem =
        fmt::format("captures/{:04}-{}",
                    std::ranges::count(m_manifest.files, FileKind::Capture, &ManifestEntry::kind),
                    portableName(fmt::format("{}-{}-{}", capture.caseName, capture.candidate,
                                             nameOf(capture.configuration.scope))));
    if (!trace.empty()) {
        capture.traceFile = stem + ".sstrace";
        store(*capture.traceFile, FileKind::Trace, trace);
    }
    store(stem + ".json", FileKind::Capture, encode(capture));
    saveManifest();
}

void EvidenceWriter::complete(const std::map<std::string, std::string>& reports) {
    for (const auto& [name, text] : reports) {
        store("reports/" + name, FileKind::Report, text);
    }
    setState(CampaignState::Complete);
}

void EvidenceWriter::setState(CampaignState state) {
    m_manifest.state = state;
    saveManifest();
}

void EvidenceWriter::store(const std::string& path, FileKind kind, std::string_view bytes) {
    createFolder((m_folder / path).parent_path());
    writeFileAtomically(m_folder / path, bytes);
    m_manifest.files.push_back({path, kind, sha256(bytes)});
}

/// The path is inputs/HASH/NAME whether or not the file is copied there, so that one that is not
/// can be found again by its hash.
std::string EvidenceWriter::storeInput(const std::string& source, bool copy) {
    std::string path = fmt::format("inputs/{}/{}", sha256OfFile(source),
                                   portableName(fs::path(source).filename()));
    if (copy && fs::file_size(source) <= kMaxCopiedInputBytes &&
        std::ranges::count(m_manifest.files, path, &ManifestEntry::path) == 0) {
        store(path, FileKind::Input, readFile(source, kMaxCopiedInputBytes));
    }
    return path;
}

void EvidenceWriter::saveManifest() const {
    writeFileAtomically(m_folder / kManifestName, encode(m_manifest));
}

} // namespace solverscope
