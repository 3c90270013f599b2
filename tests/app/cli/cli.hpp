#pragma once

// Runs the real command-line program.

#include "profiler/json/codec.hpp"
#include "tests/app/availability.hpp"
#include "tests/support/files.hpp"

#include <gmock/gmock.h>

#include <functional>
#include <string>
#include <vector>

namespace solverscope::test {

using Words = std::vector<std::string>;

struct Outcome {
    int exitCode = 0; ///< 128 + N after signal N.
    std::string out;
    std::string err;

    [[nodiscard]] JsonValue json() const { return parseJson(out); }
};

Outcome runProgram(const Words& command);
Outcome cli(Words arguments);

Words operator+(Words first, const Words& second);

/// The options that make a campaign as short as it can be.
inline const Words kBrief{"--rounds", "1", "--passes", "1", "--warmups", "0", "--repetitions", "1"};

/// The rows of `report FOLDER --table NAME --format json`.
JsonValue tableRows(const std::filesystem::path& folder, const std::string& table,
                    const Words& more = {});

/// The command of faulty_worker.py with these arguments.
std::string faultyWorker(const Words& arguments = {});

/// The Python that runs the controls, if it has NumPy.
std::optional<std::string> pythonWithNumpy();

/// Waits up to half a minute for the condition.
bool eventually(const std::function<bool()>& condition);

/// Runs the candidates on the eight standard cases in every scope, and expects the published work.
void expectPublishedWork(const Words& options, std::size_t expectedRows);

/// Expects each small system with a known fault to end as its fixture says.
void expectReferenceOutcomes(const Words& options);

/// Measures a matrix from a file against PyTorch, and expects a ratio.
void expectMatrixFileRatio(const std::string& candidate, const std::string& reference);

} // namespace solverscope::test
