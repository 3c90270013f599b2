#include "profiler/campaign/workers/loaded_code.hpp"

#include "profiler/system/installation.hpp"
#include "profiler/system/process_group.hpp"
#include "profiler/system/sha256.hpp"

#include <fmt/core.h>
#include <sys/mman.h>

#include <cstdlib>
#include <fstream>
#include <tuple>

namespace solverscope {
namespace {

namespace fs = std::filesystem;

/// Hashes only the two ends of a large file, since a framework's libraries fill gigabytes. The ends
/// hold the sizes of the sections and the build id, which the linker computes from the whole file.
std::string hashOfContent(const fs::path& file, std::uintmax_t size) {
    constexpr std::uintmax_t kWholeBytes = 32 << 20;
    constexpr std::streamsize kEndBytes = 1 << 20;
    std::string bytes(size <= kWholeBytes ? size : 2 * kEndBytes, '\0');
    std::ifstream in(file, std::ios::binary);
    if (size <= kWholeBytes) {
        in.read(bytes.data(), std::ssize(bytes));
    } else {
        in.read(bytes.data(), kEndBytes).seekg(-kEndBytes, std::ios::end);
        in.read(bytes.data() + kEndBytes, kEndBytes);
    }
    return sha256(bytes);
}

/// Every block asks for the hash, so it is cached until the file changes.
std::string hashOfFile(const fs::path& file) {
    thread_local std::map<std::tuple<std::string, std::uintmax_t, fs::file_time_type>, std::string>
        known;
    std::error_code error;
    const auto changed = fs::last_write_time(file, error);
    const std::uintmax_t size = fs::file_size(file, error);
    const auto [entry, fresh] = known.try_emplace({file, size, changed});
    if (fresh && !error) {
        entry->second = hashOfContent(file, size);
    }
    return entry->second;
}

/// The hash covers all modules, because which ones get imported depends on the work.
std::string hashOfPackage(const fs::path& folder) {
    std::map<std::string, std::string> hashes;
    std::error_code error;
    for (fs::recursive_directory_iterator
             entry(folder, fs::directory_options::skip_permission_denied, error),
         end;
         entry != end; entry.increment(error)) {
        const std::string name = entry->path().filename();
        if (name == "__pycache__") {
            entry.disable_recursion_pending();
        } else if (name.ends_with(".py") || name.ends_with(".so") ||
                   name.find(".so.") != std::string::npos) {
            hashes[entry->path().native().substr(folder.native().size())] = hashOfFile(*entry);
        }
    }
    std::string listing;
    for (const auto& [name, hash] : hashes) {
        listing += fmt::format("{} {}\n", hash, name);
    }
    return sha256(listing);
}

} // namespace

CodeLog::CodeLog() : m_imports(memfd_create("imports", MFD_CLOEXEC)) {}

std::string CodeLog::path() const {
    return fmt::format("/proc/{}/fd/{}", getpid(), m_imports.get());
}

Launch CodeLog::attachedTo(Launch launch) const {
    std::string folders = helperPath("python/startup");
    if (const char* own = std::getenv("PYTHONPATH"); own != nullptr && *own != 0) {
        folders += fmt::format(":{}", own);
    }
    launch.environment["PYTHONPATH"] = folders;
    launch.environment["SOLVERSCOPE_IMPORT_LOG"] = path();
    return launch;
}

CodeFiles CodeLog::filesOf(const ChildProcess& process) const {
    CodeFiles files = codeFilesOfGroup(process.pid());
    std::ifstream imports(path());
    for (std::string line; std::getline(imports, line, '\0');) {
        files.insert(line);
    }
    // In this order, a package's folder comes directly before the files in it.
    CodeFiles kept;
    for (const fs::path& file : files) {
        std::error_code error;
        const bool inPackage =
            !kept.empty() && file.native().starts_with(kept.rbegin()->native() + "/");
        const bool generated =
            !fs::is_directory(file, error) && fs::last_write_time(file, error) > m_started;
        if (!inPackage && !generated && !error) {
            kept.insert(file);
        }
    }
    return kept;
}

CodeHashes hashCode(const CodeFiles& files) {
    constexpr std::size_t kDigits = 16;
    std::map<std::string, std::set<std::string>> byName;
    for (const fs::path& file : files) {
        std::error_code ignored;
        byName[file.filename()].insert(fs::is_directory(file, ignored) ? hashOfPackage(file)
                                                                       : hashOfFile(file));
    }
    CodeHashes code;
    for (const auto& [name, hashes] : byName) {
        for (const std::string& hash : hashes) {
            code[name] += hash.substr(0, kDigits);
        }
    }
    return code;
}

} // namespace solverscope
