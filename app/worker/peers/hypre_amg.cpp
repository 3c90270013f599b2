#include "app/worker/peers/hypre_amg.hpp"

#include "app/worker/server/library_backend.hpp"

#include <fmt/core.h>

namespace solverscope {
namespace {

/// A choice, by our name and hypre's number. The first that a device has is its default.
struct AmgChoice {
    const char* setting;
    const char* name;
    HYPRE_Int number;
    bool onGpu;
};

constexpr std::array kAmgChoices{
    AmgChoice{"coarsening", "hmis", 10, false},
    AmgChoice{"coarsening", "pmis", 8, true},
    AmgChoice{"coarsening", "falgout", 6, false},
    AmgChoice{"interpolation", "extended+i", 6, true},
    AmgChoice{"interpolation", "classical", 0, false},
    AmgChoice{"interpolation", "direct", 3, true},
    // Forward on the way down and backward on the way up, so that the cycle is symmetric.
    AmgChoice{"smoother", "gauss-seidel", 13, false},
    AmgChoice{"smoother", "l1-jacobi", 18, true},
    AmgChoice{"smoother", "chebyshev", 16, true},
};

SettingSpec choiceSpec(const char* setting, const char* description, Device device) {
    SettingSpec spec{.name = setting, .description = description, .kind = SettingKind::Choice};
    for (const AmgChoice& choice : kAmgChoices) {
        if (spec.name == choice.setting && (choice.onGpu || device == Device::Cpu)) {
            spec.choices.emplace_back(choice.name);
        }
    }
    spec.defaultValue = spec.choices.front();
    return spec;
}

HYPRE_Int chosenNumber(const PrepareRequest& request, const std::string& setting) {
    for (const AmgChoice& choice : kAmgChoices) {
        if (setting == choice.setting && settingOf(request, setting) == choice.name) {
            return choice.number;
        }
    }
    throw Error(fmt::format("hypre has no {} {}", setting, settingOf(request, setting)));
}

template <class Value>
AmgCall amgCall(HYPRE_Int (*function)(HYPRE_Solver, Value), const char* name,
                std::type_identity_t<Value> value) {
    return {[=](HYPRE_Solver amg) { return function(amg, value); },
            fmt::format("HYPRE_BoomerAMGSet{}(amg, {});", name, value)};
}

} // namespace

std::vector<SettingSpec> boomerAmgSettings(Device device) {
    return {choiceSpec("coarsening", "How boomeramg chooses its coarse points", device),
            choiceSpec("interpolation", "How boomeramg interpolates from them", device),
            choiceSpec("smoother", "How boomeramg smooths on each level", device),
            {"threshold",
             "The strength threshold; hypre suggests 0.25 in 2D and 0.5 in 3D",
             "0.25",
             SettingKind::Number,
             {},
             0,
             1},
            {"aggressive-levels",
             "How many levels are coarsened aggressively",
             "0",
             SettingKind::Integer,
             {},
             0,
             25},
            {"block-size",
             "The unknowns of each node, such as 3 in elasticity",
             "1",
             SettingKind::Integer,
             {},
             1,
             1000}};
}

std::vector<AmgCall> boomerAmgCalls(const PrepareRequest& request, Device device) {
    std::vector<AmgCall> calls{
        // As a preconditioner, it makes exactly one cycle.
        amgCall(HYPRE_BoomerAMGSetMaxIter, "MaxIter", 1),
        amgCall(HYPRE_BoomerAMGSetTol, "Tol", 0),
        amgCall(HYPRE_BoomerAMGSetCoarsenType, "CoarsenType", chosenNumber(request, "coarsening")),
        amgCall(HYPRE_BoomerAMGSetInterpType, "InterpType", chosenNumber(request, "interpolation")),
        amgCall(HYPRE_BoomerAMGSetPMaxElmts, "PMaxElmts", 4),
        amgCall(HYPRE_BoomerAMGSetStrongThreshold, "StrongThreshold",
                std::stod(settingOf(request, "threshold"))),
        amgCall(HYPRE_BoomerAMGSetAggNumLevels, "AggNumLevels",
                std::stoi(settingOf(request, "aggressive-levels"))),
        amgCall(HYPRE_BoomerAMGSetNumFunctions, "NumFunctions",
                std::stoi(settingOf(request, "block-size")))};
    // Gauss-Seidel is hypre's own default on a CPU.
    if (settingOf(request, "smoother") != "gauss-seidel") {
        calls.push_back(
            amgCall(HYPRE_BoomerAMGSetRelaxType, "RelaxType", chosenNumber(request, "smoother")));
    }
    if (device == Device::Gpu) {
        calls.push_back(amgCall(HYPRE_BoomerAMGSetKeepTranspose, "KeepTranspose", 1));
        calls.push_back(amgCall(HYPRE_BoomerAMGSetAggInterpType, "AggInterpType", 5));
    }
    return calls;
}

} // namespace solverscope
