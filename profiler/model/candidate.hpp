#pragma once

#include "profiler/model/configuration.hpp"
#include "profiler/model/variant.hpp"
#include "solverscope/matrix.hpp"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace solverscope {

enum class Device { Cpu, Gpu };

/// What a candidate builds before it can solve in the prepared scope.
enum class SetupKind {
    Untimed, ///< It may build something, but its worker cannot time that.
    Timed,
    None, ///< It builds nothing, because every call does all the work.
};

/// Something that a reader of a candidate's numbers has to know.
struct Caveat {
    std::string text;
    std::optional<Scope> scope; ///< Empty if it holds in every scope.
};

/// A solver as its worker describes it, or a variant of one.
struct Candidate {
    std::string name;
    std::string description;
    Device device = Device::Cpu;
    Role role = Role::Native;
    std::optional<std::string> unavailable; ///< Why it cannot run on this machine.
    std::vector<Format> formats = allValues<Format>();
    std::vector<Scope> scopes = allValues<Scope>();
    std::vector<std::string> preconditioners{kNoPreconditioner, kJacobi};
    std::vector<Algorithm> algorithms{Algorithm::Standard};
    std::vector<Mode> modes; ///< Empty if it runs the same way in every mode.
    bool fusable = false;    ///< Whether `fused` changes what it does.
    std::vector<Caveat> caveats;
    SetupKind setup = SetupKind::Untimed;
    /// The preconditioner that it runs with in every block. Empty: the block's.
    std::optional<std::string> ownPreconditioner;
    std::vector<SettingSpec> settings;      ///< Apart from the preconditioner.
    std::vector<SettingValues> suggestions; ///< The settings that `tune` tries.
    /// Whether it gets a fresh process to itself for each case, so that its peak memory is its own.
    bool ownProcess = false;
    bool takesNearNull = false; ///< Whether its worker accepts a NearNullRequest.

    // The coordinator fills in the rest.
    std::optional<std::string> variantOf;
    SettingValues chosen;                ///< The settings of a variant.
    std::vector<std::string> references; ///< What it is compared with, apart from the controls.
};

/// Its settings, with the preconditioner first.
std::vector<SettingSpec> settingsOf(const Candidate& candidate);

/// The candidate as `variant` chooses it. Throws Error for an unknown setting or value.
Candidate applyVariant(Candidate candidate, const Variant& variant);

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
    configuration.preconditioner =
        candidate.ownPreconditioner.value_or(configuration.preconditioner);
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
struct EnumNames<SetupKind> {
    static constexpr auto kKind = "kind of set-up";
    static constexpr std::array kNames{"untimed", "timed", "none"};
};

} // namespace solverscope
