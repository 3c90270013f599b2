#include "app/cli/outputs.hpp"

#include "profiler/campaign/workers/worker_specs.hpp"
#include "profiler/evidence/inputs.hpp"
#include "profiler/evidence/output_guard.hpp"
#include "profiler/report/render/render.hpp"
#include "profiler/system/files.hpp"
#include "profiler/system/shell_words.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace solverscope {

void printTable(const Table& table, bool json) {
    fmt::print("{}", render(table, json ? OutputFormat::Json : OutputFormat::Text));
}

void requireOutputIsNoInput(const std::string& output, const SingleRowArguments& row,
                            const std::vector<std::string>& program) {
    std::vector<std::string> inputs = pathsNamedBy(program);
    Plan plan = applyArguments({.cases = {{row.matrix}}}, row.plan);
    for (const std::string* file : inputFiles(plan)) {
        inputs.push_back(*file);
    }
    for (const std::string& worker : row.plan.programs.workers) {
        std::ranges::move(pathsNamedBy(splitWords(worker)), std::back_inserter(inputs));
    }
    for (const std::string& solver : row.plan.programs.solvers) {
        std::ranges::move(
            pathsNamedBy(solverWorker({}, row.plan.programs.python, solver).launch.command),
            std::back_inserter(inputs));
    }
    if (const auto& python = row.plan.programs.python) {
        std::ranges::move(pathsNamedBy({*python}), std::back_inserter(inputs));
    }
    requireSafeOutput(output, inputs);
}

void saveSolution(const std::string& file, std::string_view text, bool solved) {
    if (solved || !wouldReplaceFile(file)) {
        std::fflush(stdout); // The file may be /dev/stdout.
        writeFileAtomically(file, text);
    } else {
        fmt::print(stderr, "solverscope: the solve failed, so {} is left as it was\n",
                   printable(file));
    }
}

} // namespace solverscope
