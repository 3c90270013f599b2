#pragma once

#include "profiler/model/configuration.hpp"
#include "solverscope/matrix.hpp"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace solverscope {

enum class Device { Cpu, Gpu };

enum class Role {
    Native,  ///< The solver under study: the numerator of a ratio.
    Control, ///< What it is compared with.
};

/// Something that a reader of a candidate's numbers has to know.
struct Caveat {
    std::string text;
    std::optional<Scope> scope; ///< Empty if it holds in every scope.
};

/// A solver, as its worker describes it.
struct Candidate {
    std::string name;
    std::string description;
    Device device = Device::Cpu;
    Role role = Role::Native;
    std::optional<std::string> unavailable; ///< Why it cannot run on this machine.
    std::vector<Format> formats = allValues<Format>();
    std::vector<Scope> scopes = allValues<Scope>();
    /// The protocol fixes this default, so it does not grow with the enumeration.
    std::vector<Preconditioner> preconditioners{Preconditioner::None, Preconditioner::Jacobi};
    std::vector<Algorithm> algorithms{Algorithm::Standard};
    std::vector<Mode> modes; ///< Empty if it runs the same way in every mode.
    bool fusable = false;    ///< Whether `fused` changes what it does.
    std::vector<Caveat> caveats;
};

/// Facts about a machine or a process by name: "cpu", "gpu", "compiler", "binary_sha256", ...
using Identity = std::map<std::string, std::string>;

/// The shared libraries and Python packages of a worker: a hash of each, by its name.
using CodeHashes = std::map<std::string, std::string>;

struct WorkerIdentity {
    std::string name;
    std::vector<std::string> candidates;
    Identity identity;
    CodeHashes code; ///< What it loaded beyond the code of its Program.
};

/// The part of a block's configuration that concerns this candidate.
inline Configuration configurationFor(const Candidate& candidate, Configuration configuration) {
    if (candidate.device == Device::Cpu) {
        configuration.mode.reset();
    } else {
        configuration.fused.reset();
    }
    return configuration;
}

template <>
struct EnumNames<Device> {
    static constexpr auto kKind = "device";
    static constexpr std::array kNames{"cpu", "gpu"};
};

template <>
struct EnumNames<Role> {
    static constexpr auto kKind = "role";
    static constexpr std::array kNames{"native", "control"};
};

} // namespace solverscope
