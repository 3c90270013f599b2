#include "profiler/analysis/strict/comparability.hpp"

#include "solverscope/error.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <iterator>

namespace solverscope {
namespace {

using Values = std::set<std::string>;

std::string onBothSides(const Values& a, const Values& b) {
    return fmt::format("{} in A, {} in B", fmt::join(a, " and "), fmt::join(b, " and "));
}

[[noreturn]] void refuse(std::string_view what, const Values& a, const Values& b) {
    throw Error(fmt::format("a strict comparison needs the same {}, but it is {}. 'solverscope "
                            "report' shows such evidence side by side, with no verdict",
                            what, onBothSides(a, b)));
}

void requireShared(std::string_view what, const SideSamples& a, const SideSamples& b,
                   const char* (*valueOf)(const Configuration&)) {
    const auto valuesOf = [valueOf](const SideSamples& side) {
        Values values;
        for (const Series& row : side.rows) {
            if (const char* value = valueOf(row.key.configuration); value != nullptr) {
                values.insert(value);
            }
        }
        return values;
    };
    const Values inA = valuesOf(a);
    const Values inB = valuesOf(b);
    if (!inA.empty() && !inB.empty() && std::ranges::find_first_of(inA, inB) == inA.end()) {
        refuse(what, inA, inB);
    }
}

std::string countText(const std::optional<std::int64_t>& count) {
    return count ? std::to_string(*count) : "not reported";
}

struct WorkAspect {
    const char* differs;
    std::string (*of)(const WorkSignature&);
};

/// The first three make up an equal tolerance.
constexpr std::array kWorkAspects{
    WorkAspect{"the input hashes differ",
               [](const WorkSignature& w) { return w.inputHash.substr(0, 16); }},
    WorkAspect{"the specification differs in rtol",
               [](const WorkSignature& w) { return fmt::to_string(w.options.rtol); }},
    WorkAspect{"the specification differs in atol",
               [](const WorkSignature& w) { return fmt::to_string(w.options.atol); }},
    WorkAspect{"the specification differs in maxiter",
               [](const WorkSignature& w) { return countText(w.options.maxIterations); }},
    WorkAspect{"the specification differs in the residual refresh",
               [](const WorkSignature& w) { return countText(w.options.residualRefresh); }},
    WorkAspect{"the specification differs in repetitions",
               [](const WorkSignature& w) { return countText(w.repetitions); }},
    WorkAspect{"the settings differ",
               [](const WorkSignature& w) {
                   return w.settings.empty() ? "the defaults" : settingsText(w.settings);
               }},
    WorkAspect{"the iterations differ",
               [](const WorkSignature& w) { return countText(w.work.iterations); }},
    WorkAspect{"the matvecs differ",
               [](const WorkSignature& w) { return countText(w.work.matvecs); }},
};

} // namespace

void requireSameConditions(const SideSamples& a, const SideSamples& b) {
    for (const auto& [what, inA] : a.conditions) {
        if (const auto inB = b.conditions.find(what);
            inB != b.conditions.end() && (inA.size() > 1 || inA != inB->second)) {
            refuse(what, inA, inB->second);
        }
    }
}

void requireSharedSettings(const SideSamples& a, const SideSamples& b) {
    requireShared("scope", a, b, [](const Configuration& c) { return nameOf(c.scope); });
    requireShared("mode", a, b,
                  [](const Configuration& c) { return c.mode ? nameOf(*c.mode) : nullptr; });
}

std::vector<std::string> workDifferences(const Series& a, const Series& b, Basis basis) {
    std::vector<std::string> differences;
    for (const WorkAspect& aspect :
         std::span(kWorkAspects).first(basis == Basis::EqualWork ? kWorkAspects.size() : 3)) {
        Values inA;
        Values inB;
        std::ranges::transform(a.signatures, std::inserter(inA, inA.end()), aspect.of);
        std::ranges::transform(b.signatures, std::inserter(inB, inB.end()), aspect.of);
        if (!inA.empty() && !inB.empty() && (inA.size() > 1 || inA != inB)) {
            differences.push_back(fmt::format("{}: {}", aspect.differs, onBothSides(inA, inB)));
        }
    }
    return differences;
}

} // namespace solverscope
