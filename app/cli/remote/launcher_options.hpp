#pragma once

// --launcher, which sends a command to another machine.

#include "app/cli/options.hpp"
#include "app/cli/remote/remote_commands.hpp"

namespace solverscope {

/// Once the command line is parsed, the returned option says whether `launcher` was given.
const CLI::Option* addLauncherOptions(CLI::App& app, Launcher& launcher);

/// The parsed command for the remote machine, with the files that its options name. It lacks the
/// options that say where results go and how progress is shown here, which remote_commands adds.
RemoteCommand remoteCommandOf(const CLI::App& app);

/// Like addCommand, with --launcher.
template <class Arguments>
std::pair<CLI::App&, Arguments&>
addLaunchableCommand(CLI::App& parent, const std::string& name, const std::string& help,
                     ExitCode (*command)(const Arguments&), int& exitCode) {
    auto arguments = std::make_shared<Arguments>();
    auto launcher = std::make_shared<Launcher>();
    CLI::App* app = parent.add_subcommand(name, help);
    const CLI::Option* given = addLauncherOptions(*app, *launcher);
    app->callback([=, &exitCode] {
        exitCode = given->empty() ? command(*arguments)
                                  : runRemotely(*launcher, remoteCommandOf(*app), *arguments);
    });
    return {*app, *arguments};
}

/// Adds the command that a launcher starts on the remote machine. Help does not list it.
void addServeCommand(CLI::App& parent, int& exitCode);

} // namespace solverscope
