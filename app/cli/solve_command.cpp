#include "app/cli/commands.hpp"

#include "app/cli/outputs.hpp"
#include "profiler/campaign/checks/gated_solve.hpp"
#include "profiler/json/solver_fields.hpp"
#include "profiler/report/render/render.hpp"
#include "profiler/report/tables/hierarchy_table.hpp"
#include "profiler/report/tables/result_tables.hpp"
#include "profiler/system/files.hpp"
#include "solverscope/files.hpp"

#include <fmt/core.h>

namespace solverscope {
namespace {

struct Solved {
    const CaseInfo& info;
    const std::string& candidate;
    const Configuration& configuration;
    const SolveOptions& options;
    const GatedSolve& solve;
    const History* history; ///< Null unless it was asked for.
    double toleranceFactor;
    const SettingValues& settings;
    const std::optional<Hierarchy>& hierarchy;
};

std::string solvedJson(const Solved& s) {
    JsonValue json{{"case", s.info.name},
                   {"candidate", s.candidate},
                   {"status", toJson(s.solve.work.status)},
                   {"iterations", toJson(s.solve.work.iterations)},
                   {"matvecs", toJson(s.solve.work.matvecs)},
                   {"reason", toJson(s.solve.work.reason)},
                   {"tolerance_factor", s.toleranceFactor},
                   {"settings", toJson(s.settings)},
                   {"true_residual", s.solve.gate.residual},
                   {"threshold", s.solve.gate.threshold},
                   {"gate_passed", s.solve.gate.passed},
                   {"n", s.info.n},
                   {"nnz", s.info.nnz},
                   {"scope", toJson(s.configuration.scope)},
                   {"mode", toJson(s.configuration.mode)},
                   {"preconditioner", toJson(s.configuration.preconditioner)},
                   {"fused", toJson(s.configuration.fused)},
                   {"algorithm", toJson(s.configuration.algorithm)},
                   {"rtol", s.options.rtol},
                   {"atol", s.options.atol},
                   {"maxiter", s.info.maxIterations},
                   {"residual_refresh", s.info.residualRefresh},
                   {"input_sha256", s.info.inputHash}};
    if (s.history != nullptr) {
        json["history"] = toJson(*s.history);
    }
    if (s.hierarchy) {
        json["hierarchy"] = toJson(*s.hierarchy);
    }
    return dumpJson(json, 1) + "\n";
}

const char* adviceOn(const GatedSolve& solve) {
    if (!solve.work.status) {
        return "";
    }
    switch (*solve.work.status) {
    case Status::Converged:
        return solve.gate.passed ? "" : "The solver claims convergence, but x fails the gate.\n";
    case Status::MaxIterations:
        return "The iteration limit came first: raise --maxiter, or try --preconditioner jacobi or "
               "amg.\n";
    case Status::Stagnated:
        return "FP64 rounding keeps the true residual above the threshold: raise --rtol.\n";
    case Status::NonPositiveCurvature:
        return "A direction has p·Ap ≤ 0, so the matrix is not positive definite.\n";
    case Status::NonFinite:
        break;
    }
    return "The iteration left the range of FP64; x is the last finite iterate.\n";
}

std::string solvedText(const Solved& s) {
    const auto count = [](const auto& value) {
        return displayText(toCell(value), Notation::Integer);
    };
    return fmt::format(
        "case           {} (n {}, nnz {})\n"
        "candidate      {} ({})\n"
        "policy         rtol {}, atol {}, maxiter {}, residual refresh {}\n"
        "status         {}{}\n"
        "iterations     {}\n"
        "matvecs        {}\n"
        "true residual  {}\n"
        "threshold      {:.3e}\n"
        "gate           {}\n{}{}",
        printable(s.info.name), s.info.n, s.info.nnz, printable(s.candidate),
        printable(label(s.configuration)), s.options.rtol, s.options.atol, s.info.maxIterations,
        s.info.residualRefresh, s.solve.work.statusText(),
        s.solve.work.reason ? " (" + printable(*s.solve.work.reason) + ")" : "",
        count(s.solve.work.iterations), count(s.solve.work.matvecs),
        displayText(s.solve.gate.residual, Notation::Scientific), s.solve.gate.threshold,
        s.solve.gate.passed ? "passed" : "FAILED", adviceOn(s.solve),
        s.toleranceFactor == 1 ? ""
                               : fmt::format("To just meet the threshold, the solver's own "
                                             "tolerance was multiplied by {:.3g}.\n",
                                             s.toleranceFactor));
}

} // namespace

ExitCode solveCommand(const SolveArguments& arguments) {
    if (arguments.output) {
        requireOutputIsNoInput(*arguments.output, arguments.row);
        requireWritable(*arguments.output);
    }
    const CampaignSetup setup = singleRowSetup(arguments.row, "native");
    const LoadedCase& loaded = setup.cases.front();
    const Candidate& candidate = setup.campaign.candidates.front();
    Configuration configuration = setup.campaign.schedule.front();
    const SolveOptions options = optionsFor(setup.campaign.plan, loaded.info, configuration);

    Worker worker(setup.registry.specFor({candidate.name}));
    worker.load(loaded);
    const PrepareReply prepared = worker.prepare(candidate, configuration, options);
    configuration.preconditioner =
        prepared.preconditioner.value_or(configurationFor(candidate, configuration).preconditioner);
    const bool record = setup.campaign.plan.history;
    const GatedAnswer answer = solveToThreshold(worker, candidate.name, loaded, options, record);

    const Solved solved{loaded.info,
                        candidate.name,
                        configuration,
                        options,
                        answer.solve,
                        record ? &answer.history : nullptr,
                        answer.toleranceFactor,
                        candidate.chosen,
                        prepared.hierarchy};
    fmt::print("{}", arguments.json ? solvedJson(solved) : solvedText(solved));
    if (prepared.hierarchy && !arguments.json) {
        Table levels = levelsTable(*prepared.hierarchy);
        levels.notes.push_back(fmt::format("Here {}.", hierarchyText(*prepared.hierarchy)));
        fmt::print("\n{}", render(levels, OutputFormat::Text));
    }
    if (record && !arguments.json) {
        fmt::print("\n{}", render(historyTable(answer.history), OutputFormat::Text));
    }
    const bool passed = answer.solve.work.status.value_or(Status::Converged) == Status::Converged &&
                        answer.solve.gate.passed;
    if (arguments.output) {
        saveSolution(*arguments.output, matrixMarketText(answer.x), passed);
    }
    return passed ? Good : Negative;
}

} // namespace solverscope
