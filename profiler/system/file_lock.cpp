#include "profiler/system/file_lock.hpp"

#include "solverscope/error.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <cerrno>
#include <cstring>

namespace solverscope {

FileLock::FileLock(const std::filesystem::path& path) {
    // Other users have to be able to open it, and Linux refuses O_CREAT on their files in /tmp.
    m_file = Descriptor(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_CREAT | O_EXCL, 0444));
    if (m_file) {
        fchmod(m_file.get(), 0444);
    } else if (errno == EEXIST || errno == EISDIR) {
        m_file = Descriptor(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    }
    if (!m_file) {
        throw Error(fmt::format("{}: cannot lock it: {}", path.string(), std::strerror(errno)));
    }
}

bool FileLock::tryTake() {
    return flock(m_file.get(), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

bool FileLock::isTaken() const {
    const bool taken = flock(m_file.get(), LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    flock(m_file.get(), LOCK_UN);
    return taken;
}

} // namespace solverscope
