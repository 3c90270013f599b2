#include "profiler/remote/server.hpp"

#include "profiler/evidence/reader.hpp"
#include "profiler/remote/greeting.hpp"
#include "profiler/remote/link.hpp"
#include "profiler/remote/remote_command.hpp"
#include "profiler/remote/scratch.hpp"
#include "profiler/system/cancellation.hpp"
#include "profiler/system/child_process.hpp"

#include <fmt/core.h>
#include <sys/wait.h>

#include <cerrno>
#include <csignal>
#include <cstring>
#include <sstream>

namespace solverscope {

namespace fs = std::filesystem;

namespace {

struct ServerJob {
    std::vector<std::string> command{fs::read_symlink("/proc/self/exe")};
    fs::path wantedFile;
    fs::path wantedFolder;
    std::string sentManifest; ///< The manifest that the client has.
    std::size_t sentFiles = 0;
};

void takeUpload(const Frame& frame, const Scratch& scratch, std::ofstream& file) {
    if (frame.kind == FrameKind::File) {
        file.open(scratch.place(frame.payload), std::ios::binary);
    } else if (frame.kind == FrameKind::Data) {
        file << frame.payload;
    } else {
        file.close();
    }
    if (!file) {
        throw Error(fmt::format("{}: cannot write there: {}; set TMPDIR to a folder with room",
                                scratch.path().string(), std::strerror(errno)));
    }
}

ServerJob receiveJob(Link& link, const Scratch& scratch) {
    ServerJob job;
    std::ofstream file;
    for (;;) {
        const std::optional<Frame> frame = link.take();
        if (!frame) {
            link.exchange();
            throwIfCancelled();
        } else if (frame->kind == FrameKind::IdleTimeout) {
            link.setIdleTimeout(frame->number());
        } else if (frame->kind == FrameKind::WantFile) {
            job.wantedFile = scratch.place(frame->payload);
        } else if (frame->kind == FrameKind::WantFolder) {
            job.wantedFolder = scratch.place(frame->payload);
            if (fs::exists(job.wantedFolder / kManifestName)) {
                job.sentManifest = readManifestText(job.wantedFolder);
                job.sentFiles = decodeManifest(job.sentManifest).files.size();
            }
        } else if (frame->kind == FrameKind::Run) {
            std::istringstream words(frame->payload);
            for (std::string word; std::getline(words, word, '\0');) {
                job.command.push_back(word);
            }
            return job;
        } else {
            takeUpload(*frame, scratch, file);
        }
    }
}

/// A manifest only grows, and the files that it lists never change.
void postNewEvidence(Link& link, ServerJob& job) {
    if (job.wantedFolder.empty() || !fs::exists(job.wantedFolder / kManifestName)) {
        return;
    }
    std::string text = readManifestText(job.wantedFolder);
    if (text == job.sentManifest) {
        return;
    }
    for (const auto files = decodeManifest(text).files; job.sentFiles < files.size();) {
        if (const ManifestEntry& entry = files[job.sentFiles++]; entry.kind != FileKind::Input) {
            link.postFile(entry.path, job.wantedFolder / entry.path);
        }
    }
    link.postContent(kManifestName, text);
    job.sentManifest = std::move(text);
}

std::optional<Frame> endingOf(const ChildProcess& child) {
    siginfo_t info{};
    waitid(P_PID, static_cast<id_t>(child.pid()), &info, WEXITED | WNOHANG | WNOWAIT);
    if (info.si_pid == 0) {
        return std::nullopt;
    }
    return Frame{info.si_code == CLD_EXITED ? FrameKind::Exited : FrameKind::Killed,
                 std::to_string(info.si_status)};
}

/// Evidence is sent before the message that announces it. A closed stream's descriptor becomes -1.
void postStreams(Link& link, ServerJob& job, std::span<pollfd, 2> streams) {
    for (std::size_t i = 0; i < streams.size(); ++i) {
        auto bytes = readAvailable(streams[i].fd);
        if (!bytes) {
            streams[i].fd = -1;
        } else if (!bytes->empty()) {
            postNewEvidence(link, job);
            link.post(i == 0 ? FrameKind::Output : FrameKind::Errors, std::move(*bytes));
        }
    }
}

Frame relayUntilEnded(Link& link, ServerJob& job, const ChildProcess& child) {
    std::array<pollfd, 2> streams{{{child.output(), POLLIN, 0}, {child.errors(), POLLIN, 0}}};
    bool stopping = false;
    for (;;) {
        while (const std::optional<Frame> frame = link.take()) {
            if (frame->kind == FrameKind::Signal) {
                kill(child.pid(), frame->number());
            }
        }
        if (cancellationSignal() != 0 && !std::exchange(stopping, true)) {
            kill(child.pid(), cancellationSignal());
        }
        // Stop reading the child's output while the link is busy, so that it cannot fill memory.
        if (link.sending()) {
            link.exchange();
            continue;
        }
        const std::optional<Frame> ending = endingOf(child);
        postStreams(link, job, streams);
        if (ending) {
            return *ending;
        }
        link.exchange(streams, streams[0].fd < 0 && streams[1].fd < 0 ? 2 : 500);
    }
}

void finishSending(Link& link) {
    while (link.sending()) {
        while (link.take()) {
        }
        link.exchange();
    }
}

/// Moves the wanted file out of the scratch folder. Returns its new path, or an empty one.
fs::path keepResult(const ServerJob& job, const Scratch& scratch) {
    if (!fs::exists(job.wantedFile)) {
        return {};
    }
    fs::path kept = keptResultPath(scratch.path());
    fs::permissions(job.wantedFile, fs::perms::owner_read | fs::perms::owner_write);
    fs::rename(job.wantedFile, kept);
    return kept;
}

struct ServerOutcome {
    Frame ending;
    fs::path keptResult;
};

ServerOutcome runServerJob(Link& link) {
    const Scratch scratch;
    link.post(FrameKind::Scratch, scratch.path());
    ServerJob job = receiveJob(link, scratch);
    ChildProcess child({.command = job.command});
    child.closeInput();
    try {
        ServerOutcome outcome{relayUntilEnded(link, job, child), keepResult(job, scratch)};
        postNewEvidence(link, job);
        if (!outcome.keptResult.empty()) {
            link.postFile({}, outcome.keptResult);
        }
        finishSending(link);
        return outcome;
    } catch (const Error&) {
        // SIGTERM lets the child remove its temporary files. A capture needs longer to save.
        kill(child.pid(), SIGTERM);
        const int mostWaits = job.wantedFile.empty() ? 300 : 60'000;
        for (int wait = 0; wait < mostWaits && !child.ending(); ++wait) {
            readAvailable(child.output());
            readAvailable(child.errors());
            poll(nullptr, 0, 10);
        }
        keepResult(job, scratch);
        throw;
    }
}

void removeOnceSaved(Link& link, const fs::path& keptResult) {
    for (std::optional<Frame> frame; !frame || frame->kind != FrameKind::Saved;
         frame = link.take()) {
        if (!frame) {
            link.exchange();
        }
    }
    fs::remove(keptResult);
}

} // namespace

bool serveRemoteCommand() {
    if (isatty(STDIN_FILENO) != 0) {
        throw Error(
            "this command is started by --launcher on the remote machine; do not run it by hand");
    }
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGCHLD, SIG_DFL); // If it were ignored, the child's status would be discarded.
    cancelOnSignals();
    fmt::print("{}", greetingText());
    std::fflush(stdout);
    Link link(STDIN_FILENO, STDOUT_FILENO);
    try {
        try {
            const auto [ending, keptResult] = runServerJob(link);
            link.post(ending.kind, ending.payload);
            if (!keptResult.empty()) {
                removeOnceSaved(link, keptResult);
            }
        } catch (const LinkLost&) {
            throw;
        } catch (const std::exception& error) {
            link.post(FrameKind::Failed, error.what());
        }
        finishSending(link);
        return true;
    } catch (const LinkLost& loss) {
        std::fputs(fmt::format("solverscope: the remote side gave up: {}\n", loss.what()).c_str(),
                   stderr);
        return false;
    }
}

} // namespace solverscope
