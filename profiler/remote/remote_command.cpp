#include "profiler/remote/remote_command.hpp"

#include "profiler/evidence/inputs.hpp"
#include "profiler/evidence/reader.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

namespace solverscope {

namespace fs = std::filesystem;

namespace {

/// The plan lies at the top of the scratch folder, so remote names work as its relative paths.
constexpr const char* kRemotePlanName = "plan.json";

} // namespace

RemotePath RemoteCommand::sendFile(const std::string& path) {
    const int problem = access(path.c_str(), R_OK) != 0 ? errno
                        : fs::is_directory(path)        ? EISDIR
                                                        : 0;
    if (problem != 0) {
        throw Error(
            fmt::format("{}: cannot send it from this machine: {}", path, std::strerror(problem)));
    }
    RemotePath place = placeOf(path, fs::path(path).filename());
    m_files[place.name] = path;
    return place;
}

RemotePath RemoteCommand::sendPlan(Plan plan, const std::string& path) {
    for (std::string* file : inputFiles(plan)) {
        *file = sendFile(*file).name;
    }
    m_plan = encode(plan);
    m_places[path] = kRemotePlanName;
    return {kRemotePlanName};
}

RemotePath RemoteCommand::sendEvidence(const fs::path& folder) {
    RemotePath place = placeOfFolder(folder);
    std::vector<std::string> names{kManifestName, kDeclarationName};
    for (const ManifestEntry& entry : decodeManifest(readManifestText(folder)).files) {
        names.push_back(entry.path);
    }
    for (const std::string& name : names) {
        // The remote command reports any missing file, as a local one would.
        if (const fs::path file = insideFolder(folder, name); fs::is_regular_file(file)) {
            m_files[place.name + "/" + name] = file;
        }
    }
    return place;
}

std::vector<RemotePath> RemoteCommand::sendMissingInputs(const fs::path& folder,
                                                         const std::vector<std::string>& searched) {
    Plan plan = withInputsLocated(readEvidence(folder).campaign.plan, folder, searched);
    const std::vector<fs::path> sent = sentFiles();
    std::vector<RemotePath> folders;
    for (const std::string* file : inputFiles(plan)) {
        if (std::ranges::count(sent, fs::path(*file)) == 0) {
            folders.push_back({fs::path(sendFile(*file).name).parent_path()});
        }
    }
    return folders;
}

RemotePath RemoteCommand::wantFile(const std::string& path) {
    RemotePath place{"result"};
    m_places.emplace(path, place.name);
    m_wanted = {FrameKind::WantFile, place.name};
    return place;
}

RemotePath RemoteCommand::wantEvidence(const fs::path& folder) {
    RemotePath place = placeOfFolder(folder);
    m_wanted = {FrameKind::WantFolder, place.name};
    return place;
}

std::vector<fs::path> RemoteCommand::sentFiles() const {
    std::vector<fs::path> files;
    files.reserve(m_files.size());
    for (const auto& [name, file] : m_files) {
        files.push_back(file);
    }
    return files;
}

void RemoteCommand::post(Link& link, const std::string& scratch) const {
    for (const auto& [name, file] : m_files) {
        link.postFile(name, file);
    }
    if (m_plan) {
        link.postContent(kRemotePlanName, *m_plan);
    }
    if (m_wanted) {
        link.post(m_wanted->kind, m_wanted->payload);
    }
    std::string arguments;
    for (const Word& word : m_words) {
        arguments.append(word.inScratch ? scratch + "/" : "").append(word.text).push_back('\0');
    }
    link.post(FrameKind::Run, std::move(arguments));
}

std::string RemoteCommand::withLocalPaths(std::string text, const std::string& scratch) const {
    for (const auto& [path, name] : m_places) {
        const std::string remote = fmt::format("{}/{}", scratch, name);
        for (auto at = text.find(remote); at != std::string::npos;
             at = text.find(remote, at + path.size())) {
            text.replace(at, remote.size(), path);
        }
    }
    return text;
}

RemotePath RemoteCommand::placeOf(const std::string& path, const std::string& lastName) {
    return {m_places.emplace(path, fmt::format("{}/{}", m_places.size(), lastName)).first->second};
}

RemotePath RemoteCommand::placeOfFolder(const fs::path& folder) {
    const fs::path whole = fs::weakly_canonical(fs::absolute(folder));
    return placeOf(folder, (whole.has_filename() ? whole : whole.parent_path()).filename());
}

void requireNameWithin(const std::string& name) {
    const fs::path path = name;
    const auto unlaunched = [](const fs::path& part) {
        return part.empty() || part == "." || part == "..";
    };
    if (path.empty() || path.is_absolute() || name.find('\0') != std::string::npos ||
        name.find("//") != std::string::npos || std::any_of(path.begin(), path.end(), unlaunched)) {
        throw Error(fmt::format("the other side named the file '{:.200}', which does not lie "
                                "within the folder",
                                name));
    }
}

} // namespace solverscope
