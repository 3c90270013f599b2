#pragma once

// The JSON names of the values that the worker protocol and the evidence share. Users' workers and
// stored documents of every released version must still work, so new fields are optional and have
// defaults.

#include "profiler/json/codec.hpp"
#include "profiler/model/measurement.hpp"

namespace solverscope {

template <class Io>
void describe(Io& io, SolveOptions& options) {
    io.required("preconditioner", options.preconditioner);
    io.required("algorithm", options.algorithm);
    io.required("rtol", options.rtol);
    io.required("atol", options.atol);
    io.required("maxiter", options.maxIterations);
    io.required("residual_refresh", options.residualRefresh);
}

template <class Io>
void describe(Io& io, Caveat& caveat) {
    io.required("text", caveat.text);
    io.optional("scope", caveat.scope);
}

template <class Io>
void describe(Io& io, SettingSpec& spec) {
    io.required("name", spec.name);
    io.optional("description", spec.description);
    io.optional("default", spec.defaultValue);
    io.optional("kind", spec.kind);
    io.optional("choices", spec.choices);
    io.optional("min", spec.min);
    io.optional("max", spec.max);
}

template <class Io>
void describe(Io& io, Candidate& candidate) {
    io.required("name", candidate.name);
    io.optional("description", candidate.description);
    io.optional("device", candidate.device);
    io.optional("role", candidate.role);
    io.optional("unavailable", candidate.unavailable);
    io.optional("formats", candidate.formats);
    io.optional("scopes", candidate.scopes);
    io.optional("preconditioners", candidate.preconditioners);
    io.optional("algorithms", candidate.algorithms);
    io.optional("modes", candidate.modes);
    io.optional("fusable", candidate.fusable);
    io.optional("caveats", candidate.caveats);
    io.optional("setup", candidate.setup);
    io.optional("own_preconditioner", candidate.ownPreconditioner);
    io.optional("settings", candidate.settings);
    io.optional("suggestions", candidate.suggestions);
    io.optional("own_process", candidate.ownProcess);
    io.optional("takes_near_null", candidate.takesNearNull);
    io.optional("variant_of", candidate.variantOf);
    io.optional("chosen", candidate.chosen);
    io.optional("references", candidate.references);
}

template <class Io>
void describe(Io& io, Work& work) {
    io.required("status", work.status);
    io.optional("iterations", work.iterations);
    io.optional("matvecs", work.matvecs);
    io.optional("reason", work.reason);
}

template <class Io>
void describe(Io& io, MultigridLevel& level) {
    io.required("unknowns", level.unknowns);
    io.required("entries", level.entries);
    io.optional("bytes", level.bytes);
    io.optional("nanoseconds", level.nanoseconds);
}

template <class Io>
void describe(Io& io, Hierarchy& hierarchy) {
    io.required("levels", hierarchy.levels);
    io.optional("end", hierarchy.end);
    io.optional("block_size", hierarchy.blockSize);
    io.optional("near_null_count", hierarchy.nearNullCount);
}

template <class Io>
void describe(Io& io, ResidualPoint& point) {
    io.required("iteration", point.iteration);
    io.required("kind", point.kind);
    io.required("norm", point.norm);
}

template <class Io>
void describe(Io& io, LifecycleCounts& counts) {
    for (const Lifecycle what : allValues<Lifecycle>()) {
        io.optional(nameOf(what), counts[what]);
    }
}

template <class Io>
void describe(Io& io, HealthProblem& problem) {
    io.required("code", problem.code);
    io.required("message", problem.message);
}

template <class Io>
void describe(Io& io, TraceHealth& health) {
    bool healthy = health.healthy();
    io.optional("healthy", healthy);
    io.required("problems", health.problems);
}

} // namespace solverscope
