#include "profiler/system/files.hpp"

#include "profiler/system/cancellation.hpp"
#include "profiler/system/descriptor.hpp"
#include "solverscope/error.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <linux/magic.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/vfs.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>

namespace solverscope {
namespace {

[[noreturn]] void throwFileError(std::string_view action, const std::filesystem::path& file,
                                 int code) {
    rlimit size{};
    const bool limited =
        code == EFBIG && getrlimit(RLIMIT_FSIZE, &size) == 0 && size.rlim_cur != RLIM_INFINITY;
    throw Error(fmt::format(
        "{}: cannot {}: {}{}", file.string(), action, std::strerror(code),
        limited ? fmt::format(" for the file-size limit of {} bytes (ulimit -f)", size.rlim_cur)
                : ""));
}

bool writeAll(int fd, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = write(fd, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) {
            return false;
        }
        bytes.remove_prefix(written < 0 ? 0 : static_cast<std::size_t>(written));
    }
    return true;
}

bool isReplaceable(const std::filesystem::path& file) {
    struct stat status{};
    return lstat(file.c_str(), &status) != 0 || S_ISREG(status.st_mode);
}

void replaceFile(const std::filesystem::path& file,
                 const std::function<void(const ByteSink&)>& produce) {
    const auto require = [&](bool succeeded) {
        if (!succeeded) {
            throwFileError("write it", file, errno);
        }
    };
    const auto fill = [&](const Descriptor& out) {
        require(static_cast<bool>(out));
        produce([&](std::string_view bytes) { require(writeAll(out.get(), bytes)); });
    };
    const std::filesystem::path target = linkTarget(file);
    if (!isReplaceable(target)) {
        // Append, because /dev/stdout may lead to a file that already has content.
        fill(Descriptor(open(file.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC)));
        return;
    }
    std::filesystem::path partial = target;
    partial.replace_filename(fmt::format(".{}.partial", getpid()));
    const Descriptor out(
        open(partial.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666));
    try {
        fill(out);
        if (struct stat replaced{}; stat(target.c_str(), &replaced) == 0) {
            fchmod(out.get(), replaced.st_mode & ACCESSPERMS);
        }
        require(fsync(out.get()) == 0 && rename(partial.c_str(), target.c_str()) == 0);
    } catch (...) {
        unlink(partial.c_str());
        throw;
    }
}

} // namespace

std::string readFile(const std::filesystem::path& file, std::uintmax_t maxBytes) {
    // O_NONBLOCK: opening a named pipe must not wait for a writer.
    const Descriptor in(open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    struct stat status{};
    if (!in || fstat(in.get(), &status) != 0) {
        throwFileError("read it", file, errno);
    }
    if (!S_ISREG(status.st_mode)) {
        throw Error(fmt::format("{}: not a regular file", file.string()));
    }
    const auto size = static_cast<std::uintmax_t>(status.st_size);
    if (size > maxBytes) {
        throw Error(fmt::format("{}: {} bytes is over the limit of {} for this kind of file",
                                file.string(), size, maxBytes));
    }
    std::string bytes(size, '\0');
    for (std::size_t done = 0; done < bytes.size();) {
        const ssize_t count = read(in.get(), bytes.data() + done, bytes.size() - done);
        if (count < 0 && errno != EINTR) {
            throwFileError("read it", file, errno);
        }
        if (count == 0) {
            bytes.resize(done);
        }
        done += count < 0 ? 0 : static_cast<std::size_t>(count);
    }
    return bytes;
}

std::filesystem::path linkTarget(std::filesystem::path file) {
    constexpr int kMostLinks = 40;
    std::error_code error;
    for (int links = 0; links < kMostLinks && std::filesystem::is_symlink(file, error); ++links) {
        if (struct statfs system{}; statfs((file.parent_path() / ".").c_str(), &system) == 0 &&
                                    system.f_type == PROC_SUPER_MAGIC) {
            break;
        }
        file = file.parent_path() / std::filesystem::read_symlink(file, error);
    }
    return file;
}

bool wouldReplaceFile(const std::filesystem::path& file) {
    std::error_code absent;
    return std::filesystem::is_regular_file(
        std::filesystem::symlink_status(linkTarget(file), absent));
}

void failWritesOverSizeLimit() {
    // Catch the signal instead of ignoring it, because exec would pass the ignoring on.
    if (struct sigaction action{};
        sigaction(SIGXFSZ, nullptr, &action) == 0 && action.sa_handler == SIG_DFL) {
        action.sa_handler = [](int /*signal*/) {};
        action.sa_flags = SA_RESTART;
        sigaction(SIGXFSZ, &action, nullptr);
    }
}

void writeFileAtomically(const std::filesystem::path& file, std::string_view bytes) {
    replaceFile(file, [&](const ByteSink& write) { write(bytes); });
}

void streamFileAtomically(const std::filesystem::path& file,
                          const std::function<void(const ByteSink&)>& produce) {
    constexpr std::size_t kPendingBytes = std::size_t{1} << 20;
    replaceFile(file, [&](const ByteSink& write) {
        std::string pending;
        produce([&](std::string_view piece) {
            pending += piece;
            if (pending.size() >= kPendingBytes) {
                throwIfCancelled();
                write(pending);
                pending.clear();
            }
        });
        write(pending);
    });
}

void requireWritable(const std::filesystem::path& file) {
    std::error_code ignored;
    if (std::filesystem::is_directory(file, ignored)) {
        throwFileError("write it", file, EISDIR);
    }
    const std::filesystem::path target = linkTarget(file);
    const auto place = isReplaceable(target) ? target.parent_path() / "." : file;
    if (access(place.c_str(), W_OK) != 0) {
        throwFileError("write it", file, errno);
    }
}

std::filesystem::path makeTemporaryFolder(std::string_view stem) {
    const char* base = std::getenv("TMPDIR");
    const auto parent = std::filesystem::absolute(base != nullptr && *base != '\0' ? base : "/tmp");
    std::string folder = parent / fmt::format("{}-XXXXXX", stem);
    if (mkdtemp(folder.data()) == nullptr) {
        throw Error(fmt::format("{}: cannot create a scratch folder: {}; set TMPDIR to a writable "
                                "folder",
                                parent.string(), std::strerror(errno)));
    }
    return folder;
}

} // namespace solverscope
