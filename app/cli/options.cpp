#include "app/cli/options.hpp"

#include "profiler/report/render/render.hpp"

namespace solverscope {

CLI::Option* addList(CLI::App& app, const std::string& name, std::vector<std::string>& values,
                     const std::string& type, const std::string& help) {
    return app.add_option(name, values, help)->allow_extra_args(false)->type_name(type);
}

void addJsonFlag(CLI::App& app, bool& json) {
    app.add_flag("--json", json, "Print the result as JSON");
}

void addFormatOption(CLI::App& app, std::string& format) {
    app.add_option("--format", format, "The output format (default text)")
        ->type_name(choicesOf<OutputFormat>());
}

void addCpuOption(CLI::App& app, PlanArguments& plan) {
    app.add_option("--cpu", plan.cpus, "The CPUs to pin workers to, such as 2,4-7")
        ->type_name("LIST");
}

void addProgramOptions(CLI::App& app, PlanArguments& plan) {
    app.add_option("--device", plan.device, "The number of the GPU to use (default 0)");
    app.add_option("--python", plan.programs.python, "The interpreter of the Python controls")
        ->type_name("EXE");
    addList(app, "--worker", plan.programs.workers, "COMMAND", "Add a worker; may be repeated");
    addList(app, "--solver", plan.programs.solvers, "FILE.py:FUNCTION",
            "Add a Python function with the signature of SciPy's cg, from a file or a module. End "
            "it with :cupy or :torch for arrays on the GPU; may be repeated");
    app.add_option("--mpi-launcher", plan.programs.mpiLauncher,
                   "What starts the ranks of petsc and hypre (default mpirun, from --threads 2)")
        ->type_name("PREFIX");
    app.add_option("--timeout", plan.timeoutSeconds, "Seconds before a worker counts as hung");
}

void addSolverOptions(CLI::App& app, PlanArguments& plan, bool lists) {
    const auto add = [&](const std::string& name, auto& values, const std::string& type,
                         const std::string& help) {
        addList(app, lists ? fmt::format("--{0}s,--{0}", name) : "--" + name, values,
                lists ? type + ",..." : type, help);
    };
    add("candidate", plan.candidates, "NAME", "The solver to run; see 'solverscope candidates'");
    if (lists) {
        addVariantOption(app, plan);
    } else {
        addList(app, "--set", plan.settings, "SETTING=VALUE",
                "Choose a setting of the candidate; may be repeated");
    }
    add("scope", plan.scopes, choicesOf<Scope>(), "What a solver may keep between calls");
    add("mode", plan.modes, choicesOf<Mode>(), "Where a GPU solver's loop runs (default device)");
    add("preconditioner", plan.preconditioners, choicesOf<Preconditioner>(),
        "The preconditioner to apply (default none)");
    addList(app, "--fused", plan.fused, "true|false", "Whether 'native' fuses its vector passes");
    app.add_option("--algorithm", plan.algorithm, "The form of CG (default standard)")
        ->type_name(choicesOf<Algorithm>());
    addSystemOptions(app, plan);
    app.add_option("--residual-refresh", plan.residualRefresh,
                   "Restart every N iterations (default 0: never)");
}

void addVariantOption(CLI::App& app, PlanArguments& plan) {
    addList(app, "--variant", plan.variants, kVariantSyntax,
            "A candidate with chosen settings, under its own name; may be repeated");
}

void addSystemOptions(CLI::App& app, PlanArguments& plan) {
    addList(app, "--rhs", plan.rhs, "FILE",
            "The right-hand side of all cases, or one for each (default: the file's own, or A*1)");
    addList(app, "--x0", plan.x0, "FILE",
            "The first guess of all cases, or one for each (default 0)");
    addList(app, "--near-null", plan.nearNull, "FILE",
            "Near-null vectors for amg, such as rigid-body modes, of all cases or of each");
    app.add_option("--rtol", plan.rtol, "Stop at this residual relative to ‖b‖ (default 1e-8)");
    app.add_option("--atol", plan.atol, "Or stop at this absolute residual (default 0)");
    app.add_option("--maxiter", plan.maxIterations, "The iteration limit (default max(2000, 10n))");
    app.add_option("--seed", plan.seed, "The random seed of the built-in cases")->type_name("N");
    app.add_option("--threads", plan.threads,
                   "CPU threads of each worker, or MPI ranks of petsc and hypre (default 1)");
    addCpuOption(app, plan);
    addProgramOptions(app, plan);
}

} // namespace solverscope
