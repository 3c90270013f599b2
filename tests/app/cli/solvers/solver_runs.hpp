#pragma once

#include "tests/app/cli/cli.hpp"

namespace solverscope::test {

/// The options that add these functions of functions.py.
inline Words functions(const Words& names) {
    Words options;
    for (const std::string& name : names) {
        options =
            options + Words{"--solver",
                            (sourceDir() / "tests/app/cli/solvers/functions.py:").string() + name};
    }
    return options;
}

/// A brief campaign in the prepared scope, with the rows of its medians by candidate.
struct BriefRun {
    explicit BriefRun(const Words& options)
        : outcome(
              cli(Words{"run", "--scopes", "prepared", "--output", folder} + kBrief + options)) {
        for (const JsonValue& row :
             outcome.exitCode < 2 ? tableRows(folder, "medians") : JsonValue::array()) {
            rows[row["candidate"]] = row;
        }
    }

    TempDir dir;
    std::string folder = dir / "e";
    Outcome outcome;
    std::map<std::string, JsonValue> rows;
};

} // namespace solverscope::test
