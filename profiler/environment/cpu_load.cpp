#include "profiler/environment/cpu_load.hpp"

#include <unistd.h>

#include <chrono>
#include <fstream>
#include <sstream>

namespace solverscope {

BusySeconds readBusySeconds() {
    const std::chrono::duration<double> now = std::chrono::steady_clock::now().time_since_epoch();
    const auto ticksPerSecond = static_cast<double>(sysconf(_SC_CLK_TCK));
    BusySeconds busy;
    std::ifstream stat("/proc/stat");
    for (std::string line; std::getline(stat, line) && line.starts_with("cpu");) {
        std::istringstream fields(line.substr(3));
        int cpu = 0;
        double user = 0, nice = 0, system = 0, idle = 0, waitingForDisk = 0;
        // The idle times are exact, while the others are only sampled at each timer tick.
        if (!line.starts_with("cpu ") &&
            fields >> cpu >> user >> nice >> system >> idle >> waitingForDisk &&
            user + system + idle > 0) {
            busy[cpu] = now.count() - (idle + waitingForDisk) / ticksPerSecond;
        }
    }
    return busy;
}

} // namespace solverscope
