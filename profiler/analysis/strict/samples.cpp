#include "profiler/analysis/strict/samples.hpp"

#include "profiler/analysis/medians.hpp"
#include "profiler/analysis/strict/sides.hpp"
#include "profiler/model/code_hashes.hpp"
#include "solverscope/error.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace solverscope {
namespace {

/// Finds a side's rows by key, and adds new ones at the end.
class SeriesIndex {
public:
    explicit SeriesIndex(std::vector<Series>& rows) : m_rows(rows) {}

    Series& operator[](const RowKey& key) {
        const auto [place, isNew] = m_places.try_emplace(key, m_rows.size());
        return isNew ? m_rows.emplace_back(Series{key}) : m_rows[place->second];
    }

private:
    std::vector<Series>& m_rows;
    std::map<RowKey, std::size_t> m_places;
};

void addSource(SideSamples& samples, const std::string& name, const std::string& hash) {
    if (!samples.sources.insert(hash).second) {
        throw Error(fmt::format("{}: the same samples are already on this side, and counting them "
                                "twice would narrow the intervals",
                                name));
    }
}

/// One folder may have several workers of one name, such as an interpreter's.
void requireOneBuild(std::map<std::string, std::vector<Program>>& known, const Evidence& evidence) {
    std::map<std::string, std::vector<Program>> builds;
    for (const Program& program : evidence.campaign.programs) {
        builds[program.name].push_back(program);
    }
    const auto same = [](const Program& a, const Program& b) { return !buildDifference(a, b); };
    for (const auto& [name, programs] : builds) {
        if (!std::ranges::is_permutation(known.try_emplace(name, programs).first->second, programs,
                                         same)) {
            throw Error(fmt::format("{}: its worker '{}' is another build than the one already on "
                                    "this side, and samples of two builds are never pooled",
                                    evidence.name, name));
        }
    }
}

void addSamples(Series& series, const Candidate& candidate, const PlacedMeasurement& placed,
                const VerdictRules& rules) {
    std::vector<double> samples = samplesMs(placed.run, placed.measurement);
    const std::vector<double> setups = inMilliseconds(placed.measurement.setupNanoseconds);
    // Outside the prepared scope, every solve includes its own set-up.
    const bool inSolve =
        candidate.setup == SetupKind::None || placed.key.configuration.scope != Scope::Prepared;
    if (rules.phase != JudgedPhase::Solve && setups.empty() &&
        (rules.phase == JudgedPhase::Setup || !inSolve)) {
        ++series.omissions["its set-up is not timed"];
        return;
    }
    if (rules.phase == JudgedPhase::Total) {
        for (std::size_t i = 0; i < samples.size(); ++i) {
            samples[i] =
                (setups.empty() ? 0 : setups[i % setups.size()]) + rules.solves * samples[i];
        }
    }
    series.blocksMs.push_back(rules.phase == JudgedPhase::Setup ? setups : samples);
    series.pairMediansMs[placed.block.index / 2] = median(series.blocksMs.back());
}

void addMeasurement(Series& series, const Candidate& candidate, const PlacedMeasurement& placed,
                    const VerdictRules& rules) {
    const CaseRun& run = placed.run;
    const Validation& validation = placed.measurement.validation;
    if (const auto failure = rejection(validation)) {
        series.failures.insert(*failure);
    } else if (!placed.measurement.nanoseconds.empty()) {
        addSamples(series, candidate, placed, rules);
    }
    for (const auto& solve : {validation.before, validation.after}) {
        if (solve) {
            series.signatures.push_back(
                {run.inputHash, run.options, run.repetitions, solve->work, candidate.chosen});
            keepWorstSolve(series.solve, *solve);
        }
    }
}

void addEvidence(SeriesIndex& index, const Evidence& evidence, const VerdictRules& rules) {
    for (const MedianRow& row : medianRows(evidence)) {
        Series& series = index[row.key];
        series.role = row.role;
        series.device = row.device;
        series.gated = !evidence.campaign.commands || evidence.campaign.commands->checked;
        series.outputCheck = std::max(series.outputCheck, row.outputCheck);
        series.cpuMs = row.cpuMs.empty() ? series.cpuMs : median(row.cpuMs);
        series.peakBytes = std::max(series.peakBytes, row.peakBytes);
    }
    for (const PlacedMeasurement& placed : measurementsOf(evidence)) {
        Series& series = index[placed.key];
        addMeasurement(series, *evidence.campaign.findCandidate(placed.key.candidate), placed,
                       rules);
        series.contendedBlocks += placed.block.contention.empty() ? 0 : 1;
        series.seconds += placed.block.seconds.value_or(0);
    }
}

} // namespace

Conditions conditionsOf(const Evidence& evidence) {
    Conditions conditions;
    const Identity& machine = evidence.campaign.environment;
    if (machine.contains("cpu")) {
        conditions["CPU"].insert(machine.at("cpu") + (machine.contains("cpu_model")
                                                          ? " (" + machine.at("cpu_model") + ")"
                                                          : ""));
    }
    conditions[evidence.campaign.commands ? "CPU count" : "thread count"].insert(
        std::to_string(evidence.campaign.plan.threads));
    for (const Block& block : evidence.blocks) {
        for (const WorkerIdentity& worker : block.workers) {
            if (worker.identity.contains("gpu")) {
                conditions["GPU"].insert(worker.identity.at("gpu"));
            }
        }
    }
    return conditions;
}

std::string hardwareText(const Conditions& conditions) {
    std::vector<std::string> parts;
    for (const auto& [kind, unit] : {std::pair<std::string, std::string>{"GPU", ""},
                                     {"CPU", ""},
                                     {"thread count", " thread"},
                                     {"CPU count", " CPU"}}) {
        if (const auto values = conditions.find(kind); values != conditions.end()) {
            const std::string& value = *values->second.begin();
            parts.push_back(value + unit + (unit.empty() || value == "1" ? "" : "s"));
        }
    }
    return parts.empty() ? "hardware that the files do not name"
                         : fmt::format("{}", fmt::join(parts, "; "));
}

SideSamples gatherSamples(std::span<const Evidence> folders, Side side, const VerdictRules& rules) {
    SideSamples samples;
    SeriesIndex index(samples.rows);
    std::map<std::string, std::vector<Program>> buildsByWorker;
    for (const Evidence& evidence : folders) {
        addSource(samples, evidence.name,
                  evidence.hash + (evidence.campaign.ab ? letterOf(side) : ""));
        const Evidence part = oneSide(evidence, side);
        requireOneBuild(buildsByWorker, part);
        samples.unfinished = samples.unfinished || part.state != CampaignState::Complete;
        for (auto& [kind, values] : conditionsOf(part)) {
            samples.conditions[kind].merge(values);
        }
        if (evidence.campaign.ab) {
            samples.abs.insert(evidence.hash);
        }
        samples.paired = folders.size() == 1 && evidence.campaign.paired();
        addEvidence(index, part, rules);
    }
    return samples;
}

SideSamples gatherSamples(std::span<const ImportedFile> files) {
    SideSamples samples;
    SeriesIndex index(samples.rows);
    for (const ImportedFile& file : files) {
        addSource(samples, file.name, file.hash);
        if (!file.hardware.empty()) {
            samples.conditions["CPU"].insert(file.hardware);
        }
        for (const ImportedBenchmark& benchmark : file.benchmarks) {
            Series& series = index[{benchmark.name, file.tool, {}, false}];
            series.gated = false;
            series.blocksMs.insert(series.blocksMs.end(), benchmark.processesMs.begin(),
                                   benchmark.processesMs.end());
            for (const std::string& omission : benchmark.omissions) {
                ++series.omissions[omission];
            }
            series.failures.insert(benchmark.failures.begin(), benchmark.failures.end());
        }
    }
    return samples;
}

} // namespace solverscope
