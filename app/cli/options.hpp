#pragma once

#include "app/cli/commands.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace solverscope {

template <NamedEnum E>
std::string choicesOf() {
    return fmt::format("{}", fmt::join(EnumNames<E>::kNames, "|"));
}

/// Adds a subcommand whose arguments live as long as the parser.
template <class Arguments>
std::pair<CLI::App&, Arguments&> addCommand(CLI::App& parent, const std::string& name,
                                            const std::string& help,
                                            ExitCode (*command)(const Arguments&), int& exitCode) {
    auto arguments = std::make_shared<Arguments>();
    CLI::App* app = parent.add_subcommand(name, help);
    app->callback([arguments, command, &exitCode] { exitCode = command(*arguments); });
    return {*app, *arguments};
}

inline constexpr const char* kCaseHelp =
    "What to solve: dense-N, poisson-G, poisson3d-G, or a matrix file (Matrix Market, .npy, .npz, "
    "PETSc binary or SuiteSparse .tar.gz)";
inline constexpr const char* kVariantSyntax = "NAME=CANDIDATE,SETTING=VALUE,...";

/// An option that takes one value each time it is given, so that it leaves positionals alone.
CLI::Option* addList(CLI::App& app, const std::string& name, std::vector<std::string>& values,
                     const std::string& type, const std::string& help);

void addFormatOption(CLI::App& app, std::string& format);
void addProgramOptions(CLI::App& app, PlanArguments& plan);

void addJsonFlag(CLI::App& app, bool& json);
void addCpuOption(CLI::App& app, PlanArguments& plan);

void addVariantOption(CLI::App& app, PlanArguments& plan);

/// The vectors, the tolerances and the programs: all that does not choose a solver.
void addSystemOptions(CLI::App& app, PlanArguments& plan);

/// With `lists`, each setting takes several values, and has a plural name too.
void addSolverOptions(CLI::App& app, PlanArguments& plan, bool lists);

} // namespace solverscope
