#include "solvers/problems/input/size_guard.hpp"

#include <fmt/core.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <limits>

namespace solverscope {
namespace {

/// The machine's memory, or a container's or a ulimit's share of it.
double memoryLimitBytes() {
    double limit =
        static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
    for (const char* file :
         {"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"}) {
        if (double bytes = 0; std::ifstream(file) >> bytes) {
            limit = std::min(limit, bytes);
        }
    }
    if (rlimit space{}; getrlimit(RLIMIT_AS, &space) == 0 && space.rlim_cur != RLIM_INFINITY) {
        limit = std::min(limit, static_cast<double>(space.rlim_cur));
    }
    return limit;
}

} // namespace

std::optional<std::string> sizeProblem(Format format, double n, double nnz) {
    // At the peak there are two copies of the matrix (as read and as assembled, or the
    // coordinator's and a worker's) and about ten vectors.
    const double bytes = 2 * nnz * (format == Format::Dense ? 8 : 14) + 10 * n * 8;
    if (const double limit = memoryLimitBytes(); bytes > limit) {
        return fmt::format(
            "{:.0f} unknowns with {:.0f} entries need about {:.3g} GB of memory, and "
            "this machine has {:.3g} GB",
            n, nnz, bytes / 1e9, limit / 1e9);
    }
    constexpr Index kLargest = std::numeric_limits<Index>::max() - 1024;
    if (n > kLargest || (format == Format::Csr && nnz > kLargest)) {
        return fmt::format("{:.0f} unknowns with {:.0f} entries are over the limit of {} that "
                           "32-bit indexes set",
                           n, nnz, kLargest);
    }
    return std::nullopt;
}

std::string shapeText(std::span<const double> shape) {
    std::string text;
    for (const double size : shape) {
        text += fmt::format("{}{}", text.empty() ? "" : " x ", size);
    }
    return text;
}

Index checkedOrder(const InputFile& file, Format format, double rows, double columns, double nnz) {
    if (rows != columns) {
        file.fail(fmt::format("the matrix is not square: {} x {}", rows, columns));
    }
    if (rows < 1) {
        file.fail("the matrix has no rows");
    }
    if (const auto problem = sizeProblem(format, rows, nnz)) {
        file.fail(*problem);
    }
    return static_cast<Index>(rows);
}

} // namespace solverscope
