#include "profiler/trace/formats/trace_folder.hpp"

#include "profiler/trace/formats/event_words.hpp"

#include <algorithm>
#include <cstring>
#include <filesystem>

namespace solverscope {

std::vector<std::string> traceFilesIn(const std::string& folder) {
    std::vector<std::string> files;
    std::error_code unreadable;
    for (const auto& entry : std::filesystem::directory_iterator(folder, unreadable)) {
        const std::string extension = foldedWord(entry.path().extension().string());
        if (!entry.path().filename().string().starts_with('.') &&
            (extension == "json" || extension == "gz" || extension == "sqlite" ||
             extension == "sstrace")) {
            files.push_back(entry.path());
        }
    }
    std::ranges::sort(files, [](const std::string& a, const std::string& b) {
        return strverscmp(a.c_str(), b.c_str()) < 0;
    });
    return files;
}

} // namespace solverscope
