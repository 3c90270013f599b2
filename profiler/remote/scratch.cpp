#include "profiler/remote/scratch.hpp"

#include "profiler/remote/remote_command.hpp"
#include "profiler/system/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/wait.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>

namespace solverscope {

namespace fs = std::filesystem;

namespace {

[[noreturn]] void removeOnceClosed(int parentPipe, const fs::path& folder) {
    setsid();
    // Ignore the signals that a scheduler sends to a whole job, and close the streams that a
    // launcher waits for.
    for (const int signal : {SIGHUP, SIGINT, SIGTERM}) {
        std::signal(signal, SIG_IGN);
    }
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        close(stream);
    }
    for (char none = 0; read(parentPipe, &none, 1) < 0 && errno == EINTR;) {
    }
    // A command that is being killed may write once more.
    std::error_code error;
    for (int attempt = 0; attempt < 10; ++attempt) {
        fs::remove_all(folder, error);
        if (!error) {
            break;
        }
        poll(nullptr, 0, 100);
    }
    _exit(0);
}

} // namespace

Scratch::Scratch() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) {
        throw Error(fmt::format("cannot create a pipe: {}", std::strerror(errno)));
    }
    const Descriptor cleanersEnd(ends[0]);
    m_parentPipe = Descriptor(ends[1]);
    m_path = makeTemporaryFolder("solverscope-remote");
    m_cleaner = fork();
    if (m_cleaner == 0) {
        m_parentPipe.close();
        removeOnceClosed(cleanersEnd.get(), m_path);
    }
}

Scratch::~Scratch() {
    std::error_code ignored;
    fs::remove_all(m_path, ignored);
    m_parentPipe.close();
    while (m_cleaner > 0 && waitpid(m_cleaner, nullptr, 0) < 0 && errno == EINTR) {
    }
}

fs::path Scratch::place(const std::string& name) const {
    requireNameWithin(name);
    fs::path file = m_path / name;
    fs::create_directories(file.parent_path());
    return file;
}

} // namespace solverscope
