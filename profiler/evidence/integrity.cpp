#include "profiler/evidence/integrity.hpp"

#include "profiler/evidence/reader.hpp"
#include "profiler/json/codec.hpp"
#include "profiler/system/sha256.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace solverscope {

namespace fs = std::filesystem;

namespace {

std::optional<std::string> listedFileProblem(const fs::path& folder, const ManifestEntry& entry) {
    try {
        const fs::path file = insideFolder(folder, entry.path);
        if (std::error_code error; !fs::is_regular_file(file, error)) {
            return fs::exists(file, error) ? "not a regular file" : "missing";
        }
        if (sha256OfFile(file) != entry.sha256) {
            return "changed since it was recorded: its SHA-256 is not the one in the manifest";
        }
        return std::nullopt;
    } catch (const Error& error) {
        return error.what();
    }
}

std::vector<std::string> unlistedFiles(const fs::path& folder, const Manifest& manifest) {
    std::set<std::string> known{kManifestName, kDeclarationName};
    for (const ManifestEntry& entry : manifest.files) {
        known.insert(entry.path);
    }
    std::vector<std::string> unlisted;
    for (auto it = fs::recursive_directory_iterator(folder,
                                                    fs::directory_options::skip_permission_denied);
         it != fs::end(it); ++it) {
        const std::string path = it->path().lexically_relative(folder);
        if (path == kConfirmationFolder) {
            it.disable_recursion_pending();
        } else if (!fs::is_directory(it->symlink_status()) && !known.contains(path)) {
            unlisted.push_back(path);
        }
    }
    std::ranges::sort(unlisted);
    return unlisted;
}

} // namespace

Integrity checkHashes(const fs::path& folder) {
    Integrity integrity{.files = {{kManifestName}}};
    try {
        const std::string text = readManifestText(folder);
        integrity.manifest = decodeManifest(text);
        if (!checksumHolds(text)) {
            throw Error("changed since it was written: its checksum does not match");
        }
    } catch (const NewerFormat& error) {
        throw Error(fmt::format("{}: {}", (folder / kManifestName).string(), error.what()));
    } catch (const Error& error) {
        // A damaged manifest's hashes cannot be trusted, so the other files are not checked.
        integrity.files.front().problem = error.what();
        return integrity;
    }
    for (const ManifestEntry& entry : integrity.manifest.files) {
        integrity.files.push_back({entry.path, listedFileProblem(folder, entry)});
    }
    integrity.unlisted = unlistedFiles(folder, integrity.manifest);
    return integrity;
}

} // namespace solverscope
