#pragma once

#include "profiler/model/plan.hpp"
#include "profiler/remote/link.hpp"

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace solverscope {

/// A name in the far side's scratch folder.
struct RemotePath {
    std::string name;
};

/// A solverscope command for another machine, with the files that it reads and writes. No file
/// system is shared: each of the user's paths gets a numbered folder there, and keeps its last
/// name, after which cases and evidence are called.
class RemoteCommand {
public:
    void addWord(std::string word) { m_words.push_back({std::move(word), false}); }
    void addWord(RemotePath file) { m_words.push_back({std::move(file.name), true}); }

    /// The first word, such as "run".
    [[nodiscard]] const std::string& command() const { return m_words.at(0).text; }

    // These throw Error if a file cannot be read.
    RemotePath sendFile(const std::string& path);
    /// With the files that it names. `path` is where the plan came from.
    RemotePath sendPlan(Plan plan, const std::string& path);
    /// The manifest, what it lists, and any declared confirmation.
    RemotePath sendEvidence(const std::filesystem::path& folder);
    /// The stored plan's files that were too large to be in the folder, found below `searched`.
    /// Returns the far folders that will hold them.
    std::vector<RemotePath> sendMissingInputs(const std::filesystem::path& folder,
                                              const std::vector<std::string>& searched);

    /// What the command writes and the far side sends back: one file, or one evidence folder.
    RemotePath wantFile(const std::string& path);
    RemotePath wantEvidence(const std::filesystem::path& folder);

    [[nodiscard]] bool wantsFile() const {
        return m_wanted && m_wanted->kind == FrameKind::WantFile;
    }
    [[nodiscard]] std::vector<std::filesystem::path> sentFiles() const;

    /// Posts it all, for a far side with this scratch folder.
    void post(Link& link, const std::string& scratch) const;

    /// A message of the far side, with the user's paths in place of its own.
    [[nodiscard]] std::string withLocalPaths(std::string text, const std::string& scratch) const;

private:
    struct Word {
        std::string text;
        bool inScratch;
    };

    RemotePath placeOf(const std::string& path, const std::string& lastName);
    RemotePath placeOfFolder(const std::filesystem::path& folder);

    std::vector<Word> m_words;
    std::map<std::string, std::string> m_places;          ///< From the user's path to the far name.
    std::map<std::string, std::filesystem::path> m_files; ///< By far name.
    std::optional<std::string> m_plan;
    std::optional<Frame> m_wanted;
};

/// Where the far side keeps the wanted file, outside its scratch folder, until it is saved here.
inline std::string keptResultPath(const std::string& scratch) {
    return scratch + ".result";
}

/// Throws Error unless the name that the other side gave leads down from a folder, and only down.
void requireNameWithin(const std::string& name);

} // namespace solverscope
