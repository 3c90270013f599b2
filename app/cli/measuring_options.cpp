#include "app/cli/measuring_options.hpp"

#include "app/cli/remote/launcher_options.hpp"

namespace solverscope {
namespace {

void addLabelOption(CLI::App& app, CampaignArguments& arguments) {
    addList(app, "--label", arguments.labels, "KEY=VALUE",
            "Store a fact about the measured code, such as commit=3f2a9c1; may be repeated");
}

void addTimeLimitOption(CLI::App& app, CampaignArguments& arguments, const std::string& help) {
    app.add_option("--time-limit", arguments.timeLimitSeconds, help)
        ->check(CLI::Range(1.0, 1e7).description(""))
        ->type_name("SECONDS");
}

void addNoInputsFlag(CLI::App& app, PlanArguments& plan) {
    app.add_flag("--no-inputs", plan.noInputs,
                 "Store the hashes of the input files, and no copies");
}

void addProgressOption(CLI::App& app, CampaignArguments& arguments) {
    app.add_option("--progress", arguments.progress, "How stderr shows progress")
        ->type_name("auto|bar|lines|json|none");
}

void addPlanOptions(CLI::App& app, PlanArguments& plan) {
    std::string presetHelp = "Start from this plan, which other options override";
    for (const Preset& preset : presets()) {
        presetHelp += fmt::format("\n{}: {}", preset.plan.name, preset.description);
    }
    app.add_option("--preset", plan.preset, presetHelp)->type_name("NAME");
    app.add_option("--plan", plan.planFile, "Read the plan from a file")
        ->excludes("--preset")
        ->type_name("FILE");
    addList(app, "--cases", plan.cases, "CASE,...", kCaseHelp);
    addSolverOptions(app, plan, true);
    app.add_option("--passes", plan.passes,
                   "How many fresh processes measure each row (default 2)");
    app.add_option("--rounds", plan.rounds,
                   "How many samples each process takes (default: up to 30, fitted to the cost)")
        ->type_name("N|fitted");
    addNoInputsFlag(app, plan);
    app.add_option("--repetitions", plan.repetitions, "Solves per sample (default 3 dense, 1 CSR)");
    app.add_option("--warmups", plan.warmups, "Untimed calls before the rounds (default 3)");
    app.add_flag_callback(
        "--capture", [&plan] { plan.capture = true; }, "Also trace each GPU row, or the commands");
    app.add_flag_callback(
        "--no-capture", [&plan] { plan.capture = false; }, "Trace nothing, even in a preset");
    app.add_flag("--history", plan.history, "Save each row's residual norms, outside timing");
}

CLI::Option* addOutputOptions(CLI::App& app, CampaignArguments& arguments) {
    app.add_flag("--resume", arguments.resume,
                 "Continue the unfinished campaign in the output folder");
    addList(app, "--inputs", arguments.inputs, "DIR",
            "A folder that holds input files that the evidence has no copy of");
    addProgressOption(app, arguments);
    return app.add_option("--output", arguments.output, "A new folder for the evidence")
        ->type_name("DIR");
}

void addSideOptions(CLI::App& app, CampaignArguments& arguments) {
    CLI::Option* baseline = app.add_option("--baseline-command", arguments.baselineCommand,
                                           "Any command as side A. No shell reads it")
                                ->type_name("COMMAND");
    app.add_option("--current-command", arguments.currentCommand, "Any command as side B")
        ->type_name("COMMAND")
        ->needs(baseline);
    app.add_option("--check-command", arguments.checkCommand,
                   "Reads each run's stdout outside timing, and exits with 0 to accept it")
        ->type_name("COMMAND")
        ->needs(baseline);
    app.add_option("--baseline", arguments.sides.baseline,
                   "The command of worker A, such as old/bin/solverscope-worker")
        ->type_name("WORKER")
        ->excludes(baseline);
    app.add_option("--current", arguments.sides.current, "The command of worker B")
        ->type_name("WORKER")
        ->excludes(baseline);
}

/// What chooses or describes a solver has no meaning for two commands.
void excludeSolverOptions(CLI::App& app) {
    for (const char* name : {"--baseline-variant",
                             "--preset",
                             "--plan",
                             "--cases",
                             "--candidates",
                             "--variant",
                             "--scopes",
                             "--modes",
                             "--preconditioners",
                             "--fused",
                             "--algorithm",
                             "--rhs",
                             "--x0",
                             "--near-null",
                             "--rtol",
                             "--atol",
                             "--maxiter",
                             "--residual-refresh",
                             "--python",
                             "--worker",
                             "--solver",
                             "--mpi-launcher",
                             "--repetitions",
                             "--history",
                             "--gate-on",
                             "--basis",
                             "--phase",
                             "--solves"}) {
        app.get_option(name)->excludes("--baseline-command");
    }
}

void addRuleOptions(CLI::App& app, RuleArguments& rules) {
    app.add_option("--max-regression", rules.maxRegression,
                   "The slowdown that B may have, as a fraction (default 0.05)");
    addList(app, "--gate-on", rules.gateOn, "NAME,...",
            "The candidates or cases whose rows set the exit code (default: those under test)");
    app.add_flag_callback(
        "--simultaneous", [&rules] { rules.simultaneous = true; },
        "Widen the deciding rows' intervals so that all hold at once (the default)");
    app.add_flag_callback(
        "--no-simultaneous", [&rules] { rules.simultaneous = false; },
        "Give each row its own 95% interval");
    app.add_option(
           "--basis", rules.basis,
           "What the sides must share (default equal-work, but equal-tolerance for two variants)")
        ->type_name(choicesOf<Basis>());
    app.add_option("--phase", rules.phase, "The time to judge (default solve)")
        ->type_name(choicesOf<JudgedPhase>());
    app.add_option("--solves", rules.solves, "Judge the total of the set-up and this many solves")
        ->type_name("N");
}

void addRun(CLI::App& parent, int& exitCode) {
    auto [app, arguments] = addLaunchableCommand(
        parent, "run", "Measure a campaign into an evidence folder", runCommand, exitCode);
    addOutputOptions(app, arguments)->required();
    addLabelOption(app, arguments);
    addPlanOptions(app, arguments.plan);
}

void addAb(CLI::App& parent, int& exitCode) {
    auto [app, arguments] = addLaunchableCommand(
        parent, "ab",
        "Measure two commands, workers or variants in turn, and give a strict verdict", abCommand,
        exitCode);
    addSideOptions(app, arguments);
    app.add_flag("--self-test", arguments.selfTest,
                 "Find the noise floor by running side A, or our worker, on both sides")
        ->excludes("--current", "--current-command");
    const auto notEmpty = [](const std::string& text) { return text.empty() ? "it is empty" : ""; };
    app.add_option("--range", arguments.range, "Time only this NVTX range of the commands")
        ->type_name("NAME")
        ->check(notEmpty)
        ->needs("--baseline-command");
    app.add_option("--name", arguments.name,
                   "The name of the commands' row (default: the range, or the program)")
        ->type_name("NAME")
        ->needs("--baseline-command");
    CLI::Option* baseline =
        app.add_option("--baseline-variant", arguments.baselineVariant, "Side A, as for --variant");
    CLI::Option* current =
        app.add_option("--current-variant", arguments.currentVariant, "Side B, as for --variant");
    for (const auto& [one, other] : {std::pair{baseline, current}, {current, baseline}}) {
        one->type_name("SPEC")->needs(other)->excludes("--baseline", "--current", "--self-test");
    }
    addTimeLimitOption(
        app, arguments,
        "Stop adding pairs of blocks after this time (default 120, or 20 pairs if longer)");
    app.add_option("--order", arguments.order,
                   "Run a fixed number of passes instead, with these sides, such as ABBABAABABBA")
        ->excludes("--time-limit");
    app.add_option("--traced-runs", arguments.tracedRuns,
                   "With --capture: how often each side is traced (default 6)")
        ->check(CLI::Range(1, 1000).description(""))
        ->type_name("N");
    addRuleOptions(app, arguments.rules);
    addFormatOption(app, arguments.format);
    addJsonFlag(app, arguments.json);
    addOutputOptions(app, arguments)->required();
    addLabelOption(app, arguments);
    addPlanOptions(app, arguments.plan);
    excludeSolverOptions(app);
}

void addTrend(CLI::App& parent, int& exitCode) {
    auto [app, arguments] =
        addCommand(parent, "trend", "Show times over many runs, and mark where they changed",
                   trendCommand, exitCode);
    app.footer("To plot it: solverscope gui DIR... --export trend --output trend.png");
    app.add_option("folders", arguments.folders, "Evidence folders, or a folder that holds them")
        ->required();
    app.add_option("--order-by", arguments.orderBy,
                   "Order the runs by this label (default: by when they started)")
        ->type_name("KEY");
    app.add_option("--min-change", arguments.smallestChange,
                   "The smallest change to mark, as a fraction (default 0.05)")
        ->check(CLI::Range(0.001, 10.0).description(""));
    addFormatOption(app, arguments.format);
    addJsonFlag(app, arguments.json);
}

void addCompare(CLI::App& parent, int& exitCode) {
    auto [app, arguments] = addCommand(
        parent, "compare", "Give a strict verdict from saved results", compareCommand, exitCode);
    app.footer(
        "A PATH is an evidence folder, or JSON from Google Benchmark, hyperfine or "
        "pytest-benchmark. From an A/B, --baseline takes side A and --current takes side B.");
    app.add_option("--baseline", arguments.baseline, "The old results")
        ->required()
        ->type_name("PATH");
    app.add_option("--current", arguments.current, "The new results")
        ->required()
        ->type_name("PATH");
    addRuleOptions(app, arguments.rules);
    addFormatOption(app, arguments.format);
    addJsonFlag(app, arguments.json);
}

void addConfirm(CLI::App& parent, int& exitCode) {
    auto [app, arguments] =
        addLaunchableCommand(parent, "confirm", "Declare and run the one confirmation of an A/B",
                             confirmCommand, exitCode);
    app.footer(
        "It repeats the configuration with the worst row, among those that the options allow.");
    PlanArguments& plan = arguments.plan;
    app.add_option("folder", arguments.original, "The A/B's evidence")->required();
    addSideOptions(app, arguments);
    addList(app, "--scope,--scopes", plan.scopes, choicesOf<Scope>(), "Allow only these scopes");
    addList(app, "--mode,--modes", plan.modes, choicesOf<Mode>(), "Allow only these modes");
    addList(app, "--preconditioner,--preconditioners", plan.preconditioners, "NAME",
            "Allow only these preconditioners");
    addList(app, "--fused", plan.fused, "true|false", "Allow only fused, or unfused");
    addVariantOption(app, plan);
    addProgramOptions(app, plan);
    app.remove_option(app.get_option("--device"));
    app.remove_option(app.get_option("--timeout"));
    addTimeLimitOption(app, arguments,
                       "Stop adding pairs after this time (default: the A/B's limit)");
    addFormatOption(app, arguments.format);
    app.add_flag("--json", arguments.json, "Print the confirmation-only verdicts as JSON");
    addOutputOptions(app, arguments)
        ->description("A new folder (default: 'confirmation' in the A/B's)");
}

void addReplay(CLI::App& parent, int& exitCode) {
    auto [app, arguments] = addLaunchableCommand(
        parent, "replay", "Run a campaign's plan and schedule again, and show both", replayCommand,
        exitCode);
    app.footer("Evidence stores no commands, so name your own workers or commands again.");
    app.add_option("folder", arguments.original, "The evidence to replay")->required();
    addOutputOptions(app, arguments)->required();
    addSideOptions(app, arguments);
    addVariantOption(app, arguments.plan);
    addProgramOptions(app, arguments.plan);
    app.remove_option(app.get_option("--timeout"));
    addCpuOption(app, arguments.plan);
    addLabelOption(app, arguments);
}

void addTune(CLI::App& parent, int& exitCode) {
    auto [app, arguments] =
        addLaunchableCommand(parent, "tune", "Find the fastest solver and settings for one system",
                             tuneCommand, exitCode);
    PlanArguments& plan = arguments.plan;
    app.add_option("case", plan.cases, kCaseHelp)->required()->expected(1)->allow_extra_args(false);
    app.add_option("--output", arguments.output, "A new folder for the evidence")
        ->required()
        ->type_name("DIR");
    app.add_option("--solves", arguments.rules.solves,
                   "How many solves share one set-up (default 1)")
        ->check(CLI::Range(1, 1'000'000'000).description(""))
        ->type_name("N");
    addTimeLimitOption(app, arguments, "End within this time");
    addLabelOption(app, arguments);
    addList(app, "--candidates,--candidate", plan.candidates, "NAME,...",
            "The solvers to try (default: all that are available)");
    addVariantOption(app, plan);
    addSystemOptions(app, plan);
    addNoInputsFlag(app, plan);
    addProgressOption(app, arguments);
    addJsonFlag(app, arguments.json);
}

} // namespace

void addMeasuringCommands(CLI::App& parent, int& exitCode) {
    addRun(parent, exitCode);
    addTune(parent, exitCode);
    addAb(parent, exitCode);
    addCompare(parent, exitCode);
    addTrend(parent, exitCode);
    addConfirm(parent, exitCode);
    addReplay(parent, exitCode);
}

} // namespace solverscope
