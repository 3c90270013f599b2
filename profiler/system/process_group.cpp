#include "profiler/system/process_group.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <map>
#include <sstream>

namespace solverscope {
namespace {

/// The fields of /proc/PID/stat that follow the name in brackets.
std::istringstream statFields(pid_t pid) {
    std::string line;
    std::getline(std::ifstream(fmt::format("/proc/{}/stat", pid)), line, '\0');
    return std::istringstream(line.substr(line.rfind(')') + 1));
}

/// Includes descendants that have left the group, as MPI ranks do.
std::vector<pid_t> membersOf(const std::vector<pid_t>& groups) {
    std::vector<pid_t> members;
    if (groups.empty()) {
        return members;
    }
    std::multimap<pid_t, pid_t> othersByParent;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator("/proc", ignored)) {
        const auto pid =
            static_cast<pid_t>(std::strtol(entry.path().filename().c_str(), nullptr, 10));
        char state = 0;
        pid_t parent = 0;
        pid_t group = 0;
        if (pid <= 0 || !(statFields(pid) >> state >> parent >> group)) {
            continue;
        }
        if (std::ranges::count(groups, group) > 0) {
            members.push_back(pid);
        } else {
            othersByParent.emplace(parent, pid);
        }
    }
    for (std::size_t i = 0; i < members.size(); ++i) {
        while (const auto child = othersByParent.extract(members[i])) {
            members.push_back(child.mapped());
        }
    }
    return members;
}

} // namespace

double cpuSecondsOfGroups(const std::vector<pid_t>& groups) {
    // After the name in brackets, eleven fields come before utime, stime, cutime and cstime.
    constexpr int kFieldsBefore = 11;
    constexpr int kTimeFields = 4;
    double ticks = 0;
    for (const pid_t pid : membersOf(groups)) {
        std::istringstream fields = statFields(pid);
        std::string field;
        for (int i = 0; i < kFieldsBefore + kTimeFields && fields >> field; ++i) {
            ticks += i < kFieldsBefore ? 0 : std::strtod(field.c_str(), nullptr);
        }
    }
    return ticks / static_cast<double>(sysconf(_SC_CLK_TCK));
}

std::set<std::filesystem::path> codeFilesOfGroup(pid_t group) {
    std::set<std::filesystem::path> files;
    for (const pid_t pid : membersOf({group})) {
        std::ifstream maps(fmt::format("/proc/{}/maps", pid));
        // A line has the addresses, permissions such as "r-xp", three numbers and any path.
        for (std::string addresses, permissions, rest;
             maps >> addresses >> permissions && std::getline(maps, rest);) {
            if (const auto path = rest.find('/');
                permissions.find('x') != std::string::npos && path != std::string::npos) {
                files.insert(rest.substr(path));
            }
        }
    }
    return files;
}

} // namespace solverscope
