#pragma once

// The JSON names of what an evidence folder holds. Stored documents of every released version must
// still open, so new fields are optional and have defaults.

#include "profiler/evidence/documents.hpp"
#include "profiler/json/solver_fields.hpp"

namespace solverscope {

template <class Io>
void describe(Io& io, ManifestEntry& entry) {
    io.required("path", entry.path);
    io.required("kind", entry.kind);
    io.required("sha256", entry.sha256);
}

template <class Io>
void describe(Io& io, Interruption& interruption) {
    io.required("state", interruption.state);
    io.required("blocks", interruption.blocks);
    io.required("resumed", interruption.resumed);
}

template <class Io>
void describe(Io& io, Manifest& manifest) {
    io.required("state", manifest.state);
    io.optional("interruptions", manifest.interruptions);
    io.required("files", manifest.files);
}

template <class Io>
void describe(Io& io, CaseSource& source) {
    io.required("matrix", source.matrix);
    io.optional("rhs", source.rhs);
    io.optional("x0", source.x0);
    io.optional("near_null", source.nearNull);
}

template <class Io>
void describe(Io& io, Variant& variant) {
    io.required("name", variant.name);
    io.required("candidate", variant.candidate);
    io.optional("settings", variant.settings);
    io.optional("role", variant.role);
}

template <class Io>
void describe(Io& io, Plan& plan) {
    io.optional("name", plan.name);
    io.required("cases", plan.cases);
    io.optional("candidates", plan.candidates);
    io.optional("variants", plan.variants);
    io.optional("scopes", plan.scopes);
    io.optional("modes", plan.modes);
    io.optional("preconditioners", plan.preconditioners);
    io.optional("fused", plan.fused);
    io.optional("algorithm", plan.algorithm);
    io.optional("rtol", plan.rtol);
    io.optional("atol", plan.atol);
    io.optional("maxiter", plan.maxIterations);
    io.optional("residual_refresh", plan.residualRefresh);
    io.optional("seed", plan.seed);
    io.optional("passes", plan.passes);
    io.optional("rounds", plan.rounds);
    io.optional("seconds_per_row", plan.secondsPerRow);
    io.optional("warmups", plan.warmups);
    io.optional("repetitions", plan.repetitions);
    io.optional("threads", plan.threads);
    io.optional("cpus", plan.cpus);
    io.optional("device", plan.device);
    io.optional("timeout_seconds", plan.timeoutSeconds);
    io.optional("capture", plan.capture);
    io.optional("capture_cases", plan.captureCases);
    io.optional("history", plan.history);
    io.optional("copy_inputs", plan.copyInputs);
}

template <class Io>
void describe(Io& io, Configuration& configuration) {
    io.required("scope", configuration.scope);
    io.required("preconditioner", configuration.preconditioner);
    io.required("algorithm", configuration.algorithm);
    io.required("mode", configuration.mode);
    io.required("fused", configuration.fused);
}

template <class Io>
void describe(Io& io, CaseInfo& info) {
    io.required("name", info.name);
    io.required("format", info.format);
    io.required("n", info.n);
    io.required("nnz", info.nnz);
    io.required("input_sha256", info.inputHash);
    io.required("maxiter", info.maxIterations);
    io.required("residual_refresh", info.residualRefresh);
}

template <class Io>
void describe(Io& io, Ineligible& ineligible) {
    io.required("candidate", ineligible.candidate);
    io.required("case", ineligible.caseName);
    io.required("setting", ineligible.setting);
    io.required("reason", ineligible.reason);
}

template <class Io>
void describe(Io& io, Program& program) {
    io.required("name", program.name);
    io.required("sha256", program.sha256);
    io.required("ours", program.ours);
    io.required("side", program.side);
    io.optional("code", program.code);
}

template <class Io>
void describe(Io& io, VariantPair& pair) {
    io.required("baseline", pair.baseline);
    io.required("current", pair.current);
}

template <class Io>
void describe(Io& io, CommandDesign& commands) {
    io.required("name", commands.name);
    io.required("range", commands.range);
    io.required("checked", commands.checked);
}

template <class Io>
void describe(Io& io, AbDesign& design) {
    io.required("order", design.order);
    io.required("max_regression", design.rules.maxRegression);
    io.required("gate_on", design.rules.gateOn);
    io.required("simultaneous", design.rules.simultaneous);
    io.required("self_test", design.selfTest);
    io.required("confirms", design.confirms);
    io.optional("variants", design.variants);
    io.optional("basis", design.rules.basis);
    io.optional("phase", design.rules.phase);
    io.optional("solves", design.rules.solves);
    io.optional("time_limit_seconds", design.timeLimitSeconds);
    io.optional("traced_runs", design.tracedRuns);
}

template <class Io>
void describe(Io& io, Declaration& declaration) {
    io.required("declared", declaration.declared);
    io.required("evidence_sha256", declaration.evidenceHash);
    io.required("configuration", declaration.configuration);
}

template <class Io>
void describe(Io& io, Campaign& campaign) {
    io.required("started", campaign.started);
    io.optional("labels", campaign.labels);
    io.required("plan", campaign.plan);
    io.optional("ab", campaign.ab);
    io.optional("tuning", campaign.tuning);
    io.optional("commands", campaign.commands);
    io.optional("programs", campaign.programs);
    io.required("environment", campaign.environment);
    io.optional("copy_bytes_per_second", campaign.copyBytesPerSecond);
    io.required("cases", campaign.cases);
    io.required("candidates", campaign.candidates);
    io.required("ineligible", campaign.ineligible);
    io.required("schedule", campaign.schedule);
}

template <class Io>
void describe(Io& io, GatedSolve& solve) {
    describe(io, solve.work);
    io.required("true_residual", solve.gate.residual);
    io.required("threshold", solve.gate.threshold);
    io.required("gate_passed", solve.gate.passed);
}

template <class Io>
void describe(Io& io, Screening& screening) {
    io.required("variant", screening.variant);
    io.required("setup_ms", screening.setupMs);
    io.required("solve_ms", screening.solveMs);
    io.required("solve", screening.solve);
    io.required("stopped", screening.stopped);
    io.required("problem", screening.problem);
    io.required("recipe", screening.recipe);
}

template <class Io>
void describe(Io& io, Tuning& tuning) {
    io.required("solves", tuning.solves);
    io.required("screened", tuning.screened);
}

template <class Io>
void describe(Io& io, Validation& validation) {
    io.required("before", validation.before);
    io.required("after", validation.after);
    io.required("error", validation.error);
    io.optional("output_check", validation.outputCheck);
}

template <class Io>
void describe(Io& io, Measurement& measurement) {
    io.required("candidate", measurement.candidate);
    describe(io, measurement.validation);
    io.required("nanoseconds", measurement.nanoseconds);
    io.optional("history", measurement.history);
    io.optional("setup_nanoseconds", measurement.setupNanoseconds);
    io.optional("tolerance_factor", measurement.toleranceFactor);
    io.optional("peak_bytes", measurement.peakBytes);
    io.optional("preconditioner", measurement.preconditioner);
    io.optional("cpu_nanoseconds", measurement.cpuNanoseconds);
    io.optional("hierarchy", measurement.hierarchy);
}

template <class Io>
void describe(Io& io, CaseRun& run) {
    io.required("case", run.caseName);
    io.required("input_sha256", run.inputHash);
    io.required("options", run.options);
    io.required("repetitions", run.repetitions);
    io.required("measurements", run.measurements);
    io.required("order", run.order);
}

template <class Io>
void describe(Io& io, WorkerIdentity& worker) {
    io.required("name", worker.name);
    io.required("candidates", worker.candidates);
    io.required("identity", worker.identity);
    io.optional("code", worker.code);
}

template <class Io>
void describe(Io& io, DisturbedAttempt& attempt) {
    io.required("started", attempt.started);
    io.required("contention", attempt.contention);
    io.required("cases", attempt.cases);
}

template <class Io>
void describe(Io& io, Block& block) {
    io.required("index", block.index);
    io.required("started", block.started);
    io.required("configuration", block.configuration);
    io.optional("side", block.side);
    io.optional("contention", block.contention);
    io.required("workers", block.workers);
    io.required("notes", block.notes);
    io.required("cases", block.cases);
    io.optional("disturbed", block.disturbed);
    io.optional("seconds", block.seconds);
}

template <class Io>
void describe(Io& io, TimePart& part) {
    io.required("use", part.use);
    io.required("name", part.name);
    io.required("count", part.count);
    io.required("ns", part.ns);
    io.required("later_idle_ns", part.laterIdleNs);
}

template <class Io>
void describe(Io& io, Capture& capture) {
    io.required("case", capture.caseName);
    io.required("input_sha256", capture.inputHash);
    io.required("candidate", capture.candidate);
    io.required("configuration", capture.configuration);
    io.optional("side", capture.side);
    describe(io, capture.validation);
    io.required("repetitions", capture.repetitions);
    io.required("totals", capture.totals);
    io.required("health", capture.health);
    io.required("trace", capture.traceFile);
    io.required("identity", capture.identity);
    io.optional("parts", capture.parts);
}

} // namespace solverscope
