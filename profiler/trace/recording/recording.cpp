#include "profiler/trace/recording/recording.hpp"

#include "profiler/trace/file/trace_file.hpp"
#include "profiler/trace/record/losses.hpp"
#include "profiler/trace/record/notice_socket.hpp"
#include "profiler/trace/record/spool.hpp"
#include "profiler/trace/recording/spool_reader.hpp"
#include "solverscope/error.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <random>
#include <set>
#include <system_error>

namespace solverscope {
namespace {

namespace fs = std::filesystem;

constexpr const char* kNotesName = "notes.sstrace";

std::optional<fs::path> makePrivateFolder(const fs::path& pattern) {
    std::string folder = fs::absolute(pattern);
    return mkdtemp(folder.data()) != nullptr ? std::optional<fs::path>(folder) : std::nullopt;
}

Trace withSpoolsOf(Trace trace, const std::vector<fs::path>& folders) {
    std::vector<GpuOfProcess> gpus;
    Symbols symbols;
    for (const fs::path& folder : folders) {
        std::error_code error;
        const std::set<fs::path> spools(fs::directory_iterator(folder, error), {});
        if (error) {
            throw Error(
                fmt::format("{}: cannot read the recording: {}", folder.string(), error.message()));
        }
        for (const fs::path& spool : spools) {
            if (spool.filename() != kNotesName) {
                std::ranges::move(appendSpool(trace, spool, symbols), std::back_inserter(gpus));
            }
        }
    }
    numberGpus(trace, gpus);
    trace.events.sortByStart();
    if (trace.events.empty() && !trace.losses.empty()) {
        // The collector could not record, so the counts are unknown instead of zero.
        trace.coverage = {false, false, false, false, false, false};
    }
    return trace;
}

} // namespace

Recording::Recording(const fs::path& collectorLibrary, RecordedExtras extras,
                     const std::optional<fs::path>& sharedFolder)
    : m_extras(extras), m_notices(socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0)),
      m_noticeName(fmt::format("solverscope-notices-{}-{}", getpid(), std::random_device()())) {
    std::error_code error;
    if (!fs::is_regular_file(collectorLibrary, error)) {
        throw Error(fmt::format("{}: the collector is missing; build SolverScope with CUDA 12.4 "
                                "or later, including CUPTI",
                                collectorLibrary.string()));
    }
    // All paths are absolute, because the traced program may change its directory.
    m_collector = fs::absolute(collectorLibrary);
    const sockaddr_un address = noticeAddress(m_noticeName);
    if (bind(m_notices.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
        throw Error(fmt::format("cannot open a local socket for the capture: {}",
                                std::generic_category().message(errno)));
    }
    const char* base = std::getenv("TMPDIR");
    const fs::path parent = base != nullptr && *base != '\0' ? base : "/tmp";
    const auto folder = makePrivateFolder(parent / "solverscope-spool-XXXXXX");
    if (!folder) {
        throw Error(fmt::format("{}: cannot create a folder for the capture: {}; set TMPDIR to a "
                                "writable folder",
                                parent.string(), std::generic_category().message(errno)));
    }
    m_folders.push_back(*folder);
    if (const auto spare = sharedFolder
                               ? makePrivateFolder(*sharedFolder / ".solverscope-spare-XXXXXX")
                               : std::nullopt) {
        m_folders.push_back(*spare);
    }
    addMetadata("api_calls", extras.everyCall ? "all" : "lifecycle");
}

Recording::~Recording() {
    for (const fs::path& folder : m_folders) {
        std::error_code ignored;
        fs::remove_all(folder, ignored);
    }
}

std::vector<std::pair<std::string, std::string>> Recording::environment() const {
    // NVTX goes through the collector too, so that it reaches the copy of CUPTI that is in use.
    return {{"CUDA_INJECTION64_PATH", m_collector},
            {"NVTX_INJECTION64_PATH", m_collector},
            {kSpoolFolderVariable, m_folders.at(0)},
            {kSpareFolderVariable, m_folders.size() > 1 ? m_folders[1] : ""},
            {kNoticeSocketVariable, m_noticeName},
            {kEveryApiVariable, m_extras.everyCall ? "1" : "0"},
            {kStacksVariable, m_extras.stacks ? "1" : "0"},
            {kCountersVariable, m_extras.counters ? "1" : "0"}};
}

void Recording::addMetadata(const std::string& key, std::string value) {
    m_notes.metadata[key] = std::move(value);
}

void Recording::receiveNotices() {
    std::array<char, 256> program{};
    for (ssize_t size = 0;
         (size = recv(m_notices.get(), program.data(), program.size(), 0)) >= 0;) {
        m_notes.addLoss(loss::kUnrecordedProcess, 1,
                        {program.data(), static_cast<std::size_t>(size)});
    }
}

Trace Recording::collect() {
    receiveNotices();
    // The program may have deleted its output folder, and with it the spare folder.
    if (std::error_code ignored; m_folders.size() > 1 && !fs::exists(m_folders.back(), ignored)) {
        m_folders.pop_back();
    }
    return withSpoolsOf(m_notes, m_folders);
}

std::vector<fs::path> Recording::keep() {
    receiveNotices();
    std::vector<fs::path> kept;
    for (const fs::path& folder : std::exchange(m_folders, {})) {
        // This removes the folder only if it is empty.
        if (std::error_code error; !fs::remove(folder, error) && fs::exists(folder, error)) {
            kept.push_back(folder);
        }
    }
    // On a full disk this write fails too, and the spools are then kept without the notes.
    if (!kept.empty() &&
        !(std::ofstream(kept.front() / kNotesName) << encodeTrace(m_notes) << std::flush)) {
        std::error_code ignored;
        fs::remove(kept.front() / kNotesName, ignored);
    }
    return kept;
}

Trace mergeRecording(const std::vector<fs::path>& folders) {
    Trace notes;
    for (const fs::path& folder : folders) {
        if (std::error_code ignored; fs::exists(folder / kNotesName, ignored)) {
            notes = readTrace(folder / kNotesName);
        }
    }
    return withSpoolsOf(std::move(notes), folders);
}

} // namespace solverscope
