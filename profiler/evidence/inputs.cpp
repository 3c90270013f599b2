#include "profiler/evidence/inputs.hpp"

#include "profiler/evidence/reader.hpp"
#include "profiler/system/cancellation.hpp"
#include "profiler/system/sha256.hpp"
#include "solverscope/error.hpp"
#include "solverscope/problems.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

namespace solverscope {

namespace fs = std::filesystem;

namespace {

/// `stored` is inputs/HASH/NAME. Hashing is slow, so files called NAME are tried first.
std::string findByHash(const fs::path& stored, const std::vector<std::string>& searched) {
    std::vector<fs::path> files;
    for (const std::string& folder : searched) {
        if (std::error_code error; !fs::is_directory(folder, error)) {
            throw Error(fmt::format("{}: --inputs takes a folder", folder));
        }
        for (const auto& entry : fs::recursive_directory_iterator(
                 folder, fs::directory_options::skip_permission_denied)) {
            if (std::error_code error;
                entry.is_regular_file(error) && access(entry.path().c_str(), R_OK) == 0) {
                files.push_back(entry.path());
            }
        }
    }
    std::ranges::partition(
        files, [&](const fs::path& file) { return file.filename() == stored.filename(); });
    const std::string hash = stored.parent_path().filename();
    for (const fs::path& file : files) {
        throwIfCancelled();
        if (sha256OfFile(file) == hash) {
            return file;
        }
    }
    throw Error(fmt::format("{} is not in the evidence; name a folder that holds it with --inputs. "
                            "Its SHA-256 is {}",
                            stored.filename().string(), hash));
}

} // namespace

std::vector<std::string*> inputFiles(Plan& plan) {
    std::vector<std::string*> files;
    for (CaseSource& source : plan.cases) {
        if (!isBuiltInCase(source.matrix)) {
            files.push_back(&source.matrix);
        }
        for (auto* vector : {&source.rhs, &source.x0, &source.nearNull}) {
            if (*vector) {
                files.push_back(&**vector);
            }
        }
    }
    return files;
}

Plan withInputsLocated(Plan stored, const fs::path& folder,
                       const std::vector<std::string>& searched) {
    for (std::string* file : inputFiles(stored)) {
        const fs::path copy = insideFolder(folder, *file);
        std::error_code error;
        if (fs::exists(copy, error) && !fs::is_regular_file(copy, error)) {
            throw Error(fmt::format("{}: not a regular file", copy.string()));
        }
        *file = fs::exists(copy, error) ? copy.string() : findByHash(*file, searched);
    }
    return stored;
}

} // namespace solverscope
