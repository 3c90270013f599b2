#include "tests/app/cli/cli.hpp"

#include "profiler/campaign/workers/worker_specs.hpp"
#include "profiler/system/installation.hpp"
#include "profiler/system/shell_words.hpp"
#include "solverscope/files.hpp"

#include <sys/wait.h>

#include <sstream>
#include <thread>

namespace solverscope::test {

Outcome runProgram(const Words& command) {
    const TempDir dir;
    const std::string line = joinWords(command) + " </dev/null >" + joinWords({dir / "out"}) +
                             " 2>" + joinWords({dir / "err"});
    const int status = std::system(line.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), readText(dir / "out"),
            readText(dir / "err")};
}

Outcome cli(Words arguments) {
    arguments.insert(arguments.begin(), programPath("solverscope"));
    return runProgram(arguments);
}

Words operator+(Words first, const Words& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

JsonValue tableRows(const std::filesystem::path& folder, const std::string& table,
                    const Words& more) {
    return cli(Words{"report", folder, "--table", table, "--format", "json"} + more).json()["rows"];
}

std::string faultyWorker(const Words& arguments) {
    return joinWords(Words{"python3", sourceDir() / "tests/app/cli/faulty_worker.py"} + arguments);
}

std::optional<std::string> pythonWithNumpy() {
    const std::string python = pythonWorker({}, {}).launch.command.front();
    return runProgram({python, "-c", "import numpy"}).exitCode == 0 ? std::optional(python)
                                                                    : std::nullopt;
}

bool eventually(const std::function<bool()>& condition) {
    for (int i = 0; i < 3000 && !condition(); ++i) {
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return condition();
}

void expectPublishedWork(const Words& options, std::size_t expectedRows) {
    const TempDir dir;
    const Outcome run =
        cli(Words{"run", "--preset", "cuda-scopes", "--output", dir / "e"} + kBrief + options);
    ASSERT_EQ(run.exitCode, 0) << run.err;
    std::map<std::string, TsvRow> published;
    for (TsvRow row : readTsv(fixtures() / "published/work.tsv")) {
        published[row["case"] + " " + row["variant"]] = row;
    }
    const JsonValue rows = tableRows(dir / "e", "medians");
    EXPECT_EQ(rows.size(), expectedRows);
    for (const JsonValue& row : rows) {
        SCOPED_TRACE(dumpJson(row));
        const std::string key =
            row["case"].get<std::string>() + " " + row["preconditioner"].get<std::string>();
        TsvRow& expected = published.at(key);
        const int slack = key == "dense-64 none" ? 1 : 0; // It depends on the order of summation.
        EXPECT_NEAR(row["iterations"].get<int>(), std::stoi(expected["iterations"]), slack);
        EXPECT_NEAR(row["matvecs"].get<int>(), std::stoi(expected["matvecs"]), slack);
        EXPECT_NEAR(row["threshold"].get<double>() / std::stod(expected["threshold"]), 1, 5e-4);
        EXPECT_TRUE(row["gate_passed"].get<bool>());
    }
}

void expectReferenceOutcomes(const Words& options) {
    const TempDir dir;
    const auto folder = fixtures() / "cases";
    const std::map<std::string, int> exitCodes{{"converged", 0}, {"failed", 1}, {"refused", 2}};
    const std::vector<TsvRow> rows = readTsv(folder / "expected.tsv");
    EXPECT_FALSE(rows.empty());
    for (TsvRow row : rows) {
        SCOPED_TRACE(row["name"] + " " + joinWords(options));
        const Words x0 = row["x0_file"] == "-" ? Words{} : Words{"--x0", folder / row["x0_file"]};
        const Outcome solve =
            cli(Words{"solve", folder / row["matrix_file"], "--rhs", folder / row["rhs_file"],
                      "--preconditioner", row["preconditioner"], "--rtol", row["rtol"], "--atol",
                      row["atol"], "--output", dir / "x.mtx"} +
                x0 + options);
        EXPECT_EQ(solve.exitCode, exitCodes.at(row["outcome"])) << solve.out << solve.err;
        std::vector<double> expected;
        std::istringstream numbers(row["solution"] == "-" ? "" : row["solution"]);
        for (std::string number; std::getline(numbers, number, ',');) {
            expected.push_back(std::stod(number));
        }
        if (solve.exitCode == 0) {
            const auto x = readVector(dir / "x.mtx", static_cast<Index>(expected.size()));
            for (std::size_t i = 0; i < x.size(); ++i) {
                EXPECT_NEAR(x[i], expected[i], 1e-7 * std::abs(expected[i]));
            }
        }
    }
}

void expectMatrixFileRatio(const std::string& candidate, const std::string& reference) {
    const TempDir dir;
    const Outcome run =
        cli(Words{"run", "--cases", fixtures() / "matrices/network.mtx", "--preconditioners",
                  "jacobi", "--scopes", "session", "--output", dir / "e"} +
            kBrief);
    ASSERT_EQ(run.exitCode, 0) << run.err;
    const JsonValue rows = tableRows(dir / "e", "ratios");
    const auto row = std::ranges::find_if(
        rows, [&](const JsonValue& entry) { return entry["candidate"] == candidate; });
    ASSERT_NE(row, rows.end());
    EXPECT_EQ((*row)["case"], "network");
    EXPECT_EQ((*row)["reference"], reference);
    EXPECT_GT((*row)["ratio"].get<double>(), 0);
}

} // namespace solverscope::test
