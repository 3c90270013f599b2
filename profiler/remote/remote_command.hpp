#pragma once

#include "profiler/model/plan.hpp"
#include "profiler/remote/link.hpp"

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace solverscope {

/// A path relative to the server's scratch folder.
struct RemotePath {
    std::string name;
};

/// A solverscope command for the remote machine, with the files that it reads and writes. No file
/// system is shared, so each of the user's paths gets a numbered folder there. It keeps its file
/// name, because cases and evidence are named after that.
class RemoteCommand {
public:
    void addWord(std::string word) { m_words.push_back({std::move(word), false}); }
    void addWord(RemotePath file) { m_words.push_back({std::move(file.name), true}); }

    [[nodiscard]] const std::string& command() const { return m_words.at(0).text; }

    // These throw Error if a file cannot be read.
    RemotePath sendFile(const std::string& path);
    /// Sends a plan and the files that it names. `path` is where the plan came from.
    RemotePath sendPlan(Plan plan, const std::string& path);
    /// Sends the manifest, what it lists, and any declared confirmation.
    RemotePath sendEvidence(const std::filesystem::path& folder);
    /// Sends the stored plan's files that were too large to be in the folder, looking for them
    /// below `searched`. Returns the remote folders that will hold them.
    std::vector<RemotePath> sendMissingInputs(const std::filesystem::path& folder,
                                              const std::vector<std::string>& searched);

    /// Names the output that the server sends back: one file, or one evidence folder.
    RemotePath wantFile(const std::string& path);
    RemotePath wantEvidence(const std::filesystem::path& folder);

    [[nodiscard]] bool wantsFile() const {
        return m_wanted && m_wanted->kind == FrameKind::WantFile;
    }
    [[nodiscard]] std::vector<std::filesystem::path> sentFiles() const;

    /// Queues the command and its files for a server with this scratch folder.
    void post(Link& link, const std::string& scratch) const;

    /// Replaces the remote paths in a server's message with the user's own.
    [[nodiscard]] std::string withLocalPaths(std::string text, const std::string& scratch) const;

private:
    struct Word {
        std::string text;
        bool inScratch;
    };

    RemotePath placeOf(const std::string& path, const std::string& lastName);
    RemotePath placeOfFolder(const std::filesystem::path& folder);

    std::vector<Word> m_words;
    std::map<std::string, std::string> m_places;          ///< From local path to remote name.
    std::map<std::string, std::filesystem::path> m_files; ///< By remote name.
    std::optional<std::string> m_plan;
    std::optional<Frame> m_wanted;
};

/// Where the server keeps the wanted file, outside its scratch folder, until the client has saved
/// it.
inline std::string keptResultPath(const std::string& scratch) {
    return scratch + ".result";
}

/// Throws Error unless the name that the peer sent is a relative path that stays inside its folder.
void requireNameWithin(const std::string& name);

} // namespace solverscope
