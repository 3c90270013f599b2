#include "profiler/system/files.hpp"

#include "profiler/system/cancellation.hpp"
#include "profiler/system/descriptor.hpp"
#include "solverscope/error.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>

namespace solverscope {
namespace {

[[noreturn]] void throwFileError(std::string_view action, const std::filesystem::path& file,
                                 int code) {
    throw Error(fmt::format("{}: cannot {}: {}", file.string(), action, std::strerror(code)));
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
    if (!isReplaceable(file)) {
        fill(Descriptor(open(file.c_str(), O_WRONLY | O_TRUNC | O_CLOEXEC)));
        return;
    }
    std::filesystem::path partial = file;
    partial.replace_filename(fmt::format(".{}.partial", getpid()));
    const Descriptor out(
        open(partial.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666));
    try {
        fill(out);
        require(fsync(out.get()) == 0 && rename(partial.c_str(), file.c_str()) == 0);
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
    const auto place = isReplaceable(file) ? file.parent_path() / "." : file;
    if (access(place.c_str(), W_OK) != 0) {
        throwFileError("write it", file, errno);
    }
}

} // namespace solverscope
