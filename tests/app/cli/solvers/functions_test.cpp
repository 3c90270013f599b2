#include "tests/app/cli/solvers/solver_runs.hpp"

namespace solverscope::test {
namespace {

using testing::HasSubstr;

TEST(Functions, ScipysCgWorksAsItIsAndGetsARatio) {
    SKIP_UNLESS_AVAILABLE("scipy-cg");
    BriefRun run(
        {"--cases", "poisson-16", "--candidates", "native", "--solver", "scipy.sparse.linalg:cg"});
    ASSERT_EQ(run.outcome.exitCode, 0) << run.outcome.err;
    EXPECT_EQ(run.rows["cg"]["iterations"], run.rows["native"]["iterations"]);
    EXPECT_EQ(run.rows["cg"]["setup_ms"], nullptr);
    EXPECT_EQ(run.rows["cg"]["tolerance_factor"], nullptr);
    const JsonValue ratios = tableRows(run.folder, "ratios");
    ASSERT_EQ(ratios.size(), 1U);
    EXPECT_EQ(ratios[0]["candidate"], "cg");
    EXPECT_EQ(ratios[0]["reference"], "native");
    EXPECT_THAT(cli({"replay", run.folder, "--output", run.dir / "again"}).err,
                HasSubstr("--solver"));
    EXPECT_EQ(cli({"solve", "dense-8", "--solver", "scipy.sparse.linalg:cg"}).exitCode, 0);
}

TEST(Functions, NoWrongFunctionPassesAndEachCostsOnlyItsOwnRow) {
    SKIP_UNLESS_AVAILABLE("scipy-cg");
    const std::string source = readText(sourceDir() / "tests/app/cli/solvers/functions.py");
    const auto line =
        1 + std::ranges::count(source.substr(0, source.find("looks for this line")), '\n');
    const std::map<std::string, std::string> problems{
        {"wrong", "gate failed"},
        {"nan", "not finite"},
        {"short", "shape (63,) for 64 unknowns"},
        {"nothing", "returned None"},
        {"doubling", "changed A or b"},
        {"tampering_later", "changed A or b"},
        {"raising", "functions.py:" + std::to_string(line) + ": ValueError"},
        {"crashing", "signal 6"}};
    Words names{"noisy", "keywords"};
    for (const auto& [name, problem] : problems) {
        names.push_back(name);
    }
    BriefRun run(Words{"--cases", "poisson-8", "--candidates", "native"} + functions(names));
    ASSERT_EQ(run.outcome.exitCode, 1) << run.outcome.err;
    for (const auto& [name, problem] : problems) {
        EXPECT_EQ(run.rows[name]["gate_passed"], false) << name;
        EXPECT_THAT(run.rows[name]["problem"].dump(), HasSubstr(problem));
    }
    for (const char* right : {"native", "noisy", "keywords"}) {
        EXPECT_EQ(run.rows[right]["gate_passed"], true) << run.rows[right];
    }
}

TEST(Functions, AreAllTimedAtTheSameTrueResidual) {
    SKIP_UNLESS_AVAILABLE("scipy-cg");
    BriefRun run(functions({"biased"}) + Words{"--cases", "poisson-24", "--candidates", "native",
                                               "--variant", "sloppy=biased,bias=300", "--variant",
                                               "strict=biased,bias=0.001"});
    ASSERT_EQ(run.outcome.exitCode, 0) << run.outcome.err;
    for (const char* name : {"sloppy", "strict"}) {
        EXPECT_EQ(run.rows[name]["iterations"], run.rows["native"]["iterations"]) << name;
    }
    EXPECT_LT(run.rows["sloppy"]["tolerance_factor"], 0.01);
    EXPECT_GT(run.rows["strict"]["tolerance_factor"], 100);
}

TEST(Functions, ASetUpIsTimedApartAndGivesABreakEven) {
    SKIP_UNLESS_AVAILABLE("scipy-cg");
    BriefRun run(functions({"pausing"}) + Words{"--cases", "poisson-4", "--variant",
                                                "plain=pausing,solve=0.2", "--variant",
                                                "amg=pausing,setup=0.5"});
    ASSERT_EQ(run.outcome.exitCode, 0) << run.outcome.err;
    const JsonValue amg = run.rows["amg"];
    EXPECT_GE(amg["setup_ms"], 500);
    EXPECT_LT(amg["median_ms"], run.rows["plain"]["median_ms"]);
    EXPECT_DOUBLE_EQ(amg["total_ms"],
                     amg["setup_ms"].get<double>() + amg["median_ms"].get<double>());
    EXPECT_THAT(run.outcome.out,
                testing::ContainsRegex("plain wins for .*, and amg wins from the [a-z]+ solve"));
}

TEST(Functions, AuditCatchesACachedAnswer) {
    SKIP_UNLESS_AVAILABLE("scipy-cg");
    const Outcome audit = cli(Words{"audit", "--cases", "poisson-8", "--scopes", "api", "--json"} +
                              functions({"caching", "keywords"}));
    EXPECT_EQ(audit.exitCode, 1);
    const JsonValue rows = audit.json()["rows"];
    ASSERT_EQ(rows.size(), 2U);
    EXPECT_EQ(rows[0]["failed_step"], "new_b");
    EXPECT_EQ(rows[1]["passed"], true);
}

TEST(Functions, WhatCannotBeLoadedIsRefusedWithItsCause) {
    SKIP_UNLESS_AVAILABLE("scipy-cg");
    const TempDir dir;
    const std::string broken = dir.write("broken.py", "\ndef f(:\n");
    for (const auto& [solver, cause] :
         std::map<std::string, std::string>{{broken + ":f", "broken.py:2: SyntaxError"},
                                            {broken, "FILE.py:FUNCTION"},
                                            {"absent.py:f", "no such file"},
                                            {"absent_module:f", "No module named"},
                                            {"petsc=json:loads", "built-in candidate"},
                                            {"json:solve", "no function 'solve'"}}) {
        const Outcome outcome = cli({"solve", "dense-4", "--solver", solver});
        EXPECT_EQ(outcome.exitCode, 2);
        EXPECT_THAT(outcome.err, HasSubstr(cause));
    }
    EXPECT_THAT(cli({"solve", "dense-4", "--solver", broken + ":f", "--output", broken}).err,
                HasSubstr("input"));
}

TEST(Functions, ThePackageMakesAWorkerOfAScript) {
    SKIP_UNLESS_AVAILABLE("scipy-cg");
    const TempDir dir;
    const std::string script =
        dir.write("mine.py", "from scipy.sparse.linalg import minres\nimport "
                             "solverscope_worker\nsolverscope_worker.serve(minres)\n");
    BriefRun run({"--cases", "poisson-8", "--candidates", "minres", "--worker",
                  *pythonWithNumpy() + " " + script});
    EXPECT_EQ(run.rows["minres"]["gate_passed"], true) << run.outcome.err;
}

} // namespace
} // namespace solverscope::test
