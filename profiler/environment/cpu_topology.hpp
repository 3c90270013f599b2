#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace solverscope {

/// A physical core.
struct Core {
    std::vector<int> cpus; ///< Its hardware threads, in ascending order.
    bool fast = true;      ///< False for an efficiency core of a hybrid processor.
};

/// The cores of this machine, or of the one that hwloc has described in an XML file. Throws Error.
std::vector<Core> readCores(const std::optional<std::filesystem::path>& description = {});

/// The CPUs on the memory node of the PCI device with this address, such as "0000:3b:00.0". It is
/// empty if the system does not say.
std::vector<int> cpusNearDevice(const std::string& pciAddress);

} // namespace solverscope
