// The commands that print a table and store nothing.

#include "app/cli/commands.hpp"
#include "app/cli/outputs.hpp"
#include "profiler/json/solver_fields.hpp"

#include "profiler/campaign/checks/doctor.hpp"
#include "profiler/evidence/reader.hpp"
#include "profiler/report/render/render.hpp"
#include "profiler/report/report.hpp"
#include "profiler/report/table_choice.hpp"
#include "profiler/report/tables/setup_tables.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace solverscope {

ExitCode reportCommand(const ReportArguments& arguments) {
    const auto format = parseName<OutputFormat>(arguments.format);
    std::vector<Evidence> folders;
    bool damaged = false;
    for (const std::string& folder : arguments.folders) {
        const Evidence& evidence = folders.emplace_back(readEvidence(folder));
        for (const std::string& problem : evidence.problems) {
            fmt::print(stderr, "warning: damaged: {}\n", printable(problem));
            damaged = true;
        }
        if (const auto declaration = readDeclaration(evidenceFolder(folder))) {
            fmt::print(
                stderr,
                "note: a confirmation of {} was declared at {}; it has a report of its own\n",
                printable(folder), printable(declaration->declared));
        }
        if (evidence.state != CampaignState::Complete) {
            fmt::print(stderr, "warning: the campaign in {} is {}\n", printable(folder),
                       nameOf(evidence.state));
        }
    }
    const ReportOptions options{arguments.reference};
    if (!arguments.table && format != OutputFormat::Csv) {
        fmt::print("{}", render(fullReport(folders, options), format));
    } else {
        const Table table = buildTable(arguments.table.value_or("medians"), folders, options);
        fmt::print("{}", render(table, format));
        // The caption goes to stderr, because CSV has no comments.
        fmt::print(stderr, "{}",
                   format == OutputFormat::Csv ? printable(table.caption) + "\n" : "");
    }
    return damaged ? Negative : Good;
}

ExitCode candidatesCommand(const InspectionArguments& arguments) {
    const Plan plan = applyArguments({.candidates = builtInCandidates()}, arguments.plan);
    const CandidateRegistry registry = registerCandidates(plan, arguments.plan.programs, true);
    Table table = candidatesTable(registry.candidates);
    if (!arguments.json) {
        eraseColumn(table, static_cast<std::ptrdiff_t>(*findColumn(table, "settings")));
        fmt::print("{}", render(Report{{}, {table, settingsTable(registry.candidates)}},
                                OutputFormat::Text));
        return Good;
    }
    JsonValue json = parseJson(render(table, OutputFormat::Json));
    for (std::size_t i = 0; i < registry.candidates.size(); ++i) {
        const Candidate& candidate = registry.candidates[i];
        json["rows"][i]["setting_specs"] =
            candidate.unavailable ? JsonValue::array() : toJson(settingsOf(candidate));
    }
    fmt::print("{}\n", dumpJson(json, 1));
    return Good;
}

ExitCode doctorCommand(const InspectionArguments& arguments) {
    const std::vector<Check> checks =
        examineMachine(applyArguments({}, arguments.plan), arguments.plan.programs);
    Table table = checkupTable(checks);
    for (const char* forPrograms : {"id", "group"}) {
        if (!arguments.json) {
            eraseColumn(table, static_cast<std::ptrdiff_t>(*findColumn(table, forPrograms)));
        }
    }
    printTable(table, arguments.json);
    return std::ranges::any_of(checks, &Check::broken) ? Negative : Good;
}

} // namespace solverscope
