#include "profiler/report/tables/setup_tables.hpp"

#include "profiler/report/tables/captions.hpp"
#include "profiler/system/sha256.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <map>
#include <set>

namespace solverscope {
namespace {

Identity planFacts(const Campaign& campaign) {
    const Plan& plan = campaign.plan;
    if (campaign.commands) {
        return {{"started", campaign.started},
                {"timed", campaign.commands->range.value_or("the whole run")},
                {"warmups", std::to_string(plan.warmups)},
                {"seed", std::to_string(plan.seed)}};
    }
    return {{"name", plan.name},
            {"started", campaign.started},
            {"passes", campaign.paired() ? "pairs of blocks, until the verdict was clear"
                                         : std::to_string(plan.passes)},
            {"rounds", plan.rounds
                           ? fmt::format("{}, rounded up to whole Williams cycles", *plan.rounds)
                           : "fitted to the cost of each case"},
            {"warmups", std::to_string(plan.warmups)},
            {"repetitions",
             plan.repetitions ? std::to_string(*plan.repetitions) : "3 (dense), 1 (CSR)"},
            {"threads", std::to_string(plan.threads)},
            {"tolerances", fmt::format("rtol {}, atol {}", plan.rtol, plan.atol)},
            {"seed", std::to_string(plan.seed)}};
}

} // namespace

Table environmentTable(const Evidence& evidence) {
    Table table{.name = "environment",
                .title = "Environment",
                .caption =
                    withHardware(evidence, "The processes reported these properties. One that "
                                           "differed between blocks lists every value."),
                .columns = {metric::kComponent, metric::kProperty, metric::kValue}};
    for (const auto& [component, facts] : {std::pair{"machine", evidence.campaign.environment},
                                           {"plan", planFacts(evidence.campaign)},
                                           {"labels", evidence.campaign.labels}}) {
        for (const auto& [property, value] : facts) {
            table.rows.push_back({{std::string(component), property, value}});
        }
    }
    std::map<std::pair<std::string, std::string>, std::set<std::string>> workerFacts;
    // The many blocks of a paired A/B would bury the other notes, so it gives each note once.
    std::set<std::string> noted;
    const auto addNote = [&](const Block& block, const std::string& text) {
        if (noted.insert(text).second || !block.seconds) {
            table.notes.push_back(fmt::format("Block {}{}", block.index, text));
        }
    };
    for (const Block& block : evidence.blocks) {
        for (const WorkerIdentity& worker : block.workers) {
            for (const auto& [property, value] : worker.identity) {
                workerFacts[{worker.name, property}].insert(value);
            }
        }
        for (const std::string& note : block.notes) {
            addNote(block, ": " + note);
        }
        for (const std::string& reason : block.contention) {
            addNote(block, " is contended: " + reason + ".");
        }
        for (const DisturbedAttempt& attempt : block.disturbed) {
            table.notes.push_back(fmt::format(
                "Block {} was measured again, because {}. Its file keeps the attempt of {}.",
                block.index, fmt::join(attempt.contention, " and "), attempt.started));
        }
    }
    for (const auto& [key, values] : workerFacts) {
        table.rows.push_back(
            {{key.first, key.second, fmt::format("{}", fmt::join(values, " | "))}});
    }
    return table;
}

Table identitiesTable(const Evidence& evidence) {
    Table table{.name = "identities",
                .title = "Identities",
                .caption = withHardware(
                    evidence, "SHA-256 hashes identify the inputs and the programs that ran. "
                              "code_sha256 covers a worker's libraries and Python packages."),
                .columns = {metric::kComponent, metric::kProperty, metric::kValue}};
    std::set<std::array<std::string, 3>> listed;
    const auto addHashes = [&](const std::string& component, const Identity& identity) {
        for (const auto& [property, value] : identity) {
            if ((property.ends_with("sha256") || property == "solverscope") &&
                listed.insert({component, property, value}).second) {
                table.rows.push_back({{component, property, value}});
            }
        }
    };
    addHashes("coordinator", evidence.campaign.environment);
    for (const Program& program : evidence.campaign.programs) {
        addHashes("worker " + program.name, {{"command_sha256", program.sha256}});
    }
    std::map<std::pair<std::string, std::optional<Side>>, std::set<std::string>> loadedCode;
    for (const Block& block : evidence.blocks) {
        for (const WorkerIdentity& worker : block.workers) {
            addHashes("worker " + worker.name, worker.identity);
            for (const auto& [name, hash] : worker.code) {
                loadedCode[{worker.name, block.side}].insert(hash);
            }
        }
    }
    for (const auto& [worker, hashes] : loadedCode) {
        addHashes("worker " + worker.first,
                  {{"code_sha256", sha256(fmt::format("{}", fmt::join(hashes, " ")))}});
    }
    for (const CaseInfo& info : evidence.campaign.cases) {
        addHashes("case " + info.name, {{"input_sha256", info.inputHash}});
    }
    return table;
}

Table checkupTable(const std::vector<Check>& checks) {
    using enum Notation;
    Table table{
        .name = "doctor",
        .title = "This machine",
        .caption = "Found by starting the workers, solving with each candidate and capturing once.",
        .columns = {{"check", "Check", "", Text, "What was looked at."},
                    {"state", "State", "", Text, "Measured, not available or not tested."},
                    {"finding", "Finding", "", Text, "What was found, or why nothing was."},
                    {"broken", "Broken", "", Flag, "Set if it is installed and does not work."},
                    {"remedy", "Remedy", "", Text, "What to do about a problem."},
                    {"id", "Id", "", Text, "The check, by its stable name."},
                    {"group", "Group", "", Text, "Host, GPU or candidate."}}};
    for (const Check& check : checks) {
        table.rows.push_back(
            {{check.name, toCell(check.state), check.finding, check.broken ? Cell(true) : Cell(),
              toCell(check.remedy), check.id, toCell(check.group)},
             check.broken ? RowMark::Failed : RowMark::None});
    }
    return table;
}

Table casesTable(const Evidence& evidence) {
    using namespace metric;
    Table table{
        .name = "cases",
        .title = "Cases",
        .caption = withHardware(
            evidence, "Each case is listed with its iteration limit and restart interval."),
        .columns = {kCase, kFormat, kSize, kNonzeros, kMaxIterations, kRefresh, kInputHash}};
    for (const CaseInfo& info : evidence.campaign.cases) {
        table.rows.push_back(
            {{info.name, toCell(info.format), info.n, info.nnz, toCell(info.maxIterations),
              toCell(info.residualRefresh), info.inputHash}});
    }
    return table;
}

Table ineligibleTable(const Evidence& evidence) {
    Table table{.name = "ineligible",
                .title = "Ineligible",
                .caption = withHardware(evidence, "These parts of the plan could not run."),
                .columns = {metric::kCandidate, metric::kCase, metric::kSetting, metric::kReason},
                .whenEmpty = "Everything in the plan could run."};
    for (const Ineligible& entry : evidence.campaign.ineligible) {
        table.rows.push_back(
            {{entry.candidate, toCell(entry.caseName), toCell(entry.setting), entry.reason}});
    }
    return table;
}

Table candidatesTable(const std::vector<Candidate>& candidates) {
    using namespace metric;
    Table table{.name = "candidates",
                .title = "Candidates",
                .caption = "The solvers that the workers offer on this machine.",
                .columns = {kCandidate,
                            kDevice,
                            kRole,
                            kDescription,
                            {"settings", "Settings", "", Text, "What a variant of it can choose."},
                            kUnavailable}};
    for (const Candidate& candidate : candidates) {
        std::string names;
        for (const SettingSpec& spec : settingsOf(candidate)) {
            names += (names.empty() ? "" : ", ") + spec.name;
        }
        table.rows.push_back({{candidate.name, toCell(candidate.device), toCell(candidate.role),
                               candidate.description, candidate.unavailable ? Cell() : Cell(names),
                               toCell(candidate.unavailable)}});
    }
    return table;
}

Table settingsTable(const std::vector<Candidate>& candidates) {
    using namespace metric;
    Table table{.name = "settings",
                .title = "Settings",
                .caption = "Choose them with --variant NAME=CANDIDATE,SETTING=VALUE, or in 'solve' "
                           "with --set. Every other candidate has only the setting preconditioner, "
                           "which takes none|jacobi.",
                .columns = {kCandidate,
                            {"setting", "Setting", "", Text, "The setting's name."},
                            {"values", "Values", "", Text, "What it accepts."},
                            {"default", "Default", "", Text, "Its value unless a variant sets it."},
                            {"meaning", "Meaning", "", Text, "What it changes."}},
                .whenEmpty = "No available candidate has further settings."};
    for (const Candidate& candidate : candidates) {
        const bool usual =
            candidate.settings.empty() && candidate.preconditioners == Candidate{}.preconditioners;
        for (const SettingSpec& spec : settingsOf(candidate)) {
            if (!usual && !candidate.unavailable) {
                table.rows.push_back({{candidate.name, spec.name, allowedValuesText(spec),
                                       spec.defaultValue.empty() ? Cell() : Cell(spec.defaultValue),
                                       spec.description}});
            }
        }
    }
    return table;
}

} // namespace solverscope
