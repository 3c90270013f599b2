#include "app/cli/remote/launcher_options.hpp"

#include "profiler/evidence/reader.hpp"
#include "profiler/remote/greeting.hpp"
#include "profiler/remote/server.hpp"
#include "solverscope/problems.hpp"

#include <algorithm>

namespace solverscope {
namespace {

constexpr const char* kLauncherOptions = "On another machine";

bool staysHere(const CLI::Option& option) {
    constexpr std::array kNames{"--output", "--overwrite", "--progress", "--inputs", "folder"};
    return option.get_group() == kLauncherOptions ||
           std::ranges::count(kNames, option.get_name()) > 0;
}

bool namesCaseFile(const std::string& option) {
    return option == "--rhs" || option == "--x0" || option == "--near-null";
}

void addValue(RemoteCommand& remote, const CLI::App& app, const std::string& name,
              const std::string& value) {
    const bool isCase = name == "case" || name == "--case" || name == "--cases";
    if (name == "--plan") {
        Plan plan = readPlan(value);
        if (app.count("--cases") > 0) {
            plan.cases.clear(); // They are overridden, so their files need not exist.
        }
        remote.addWord(remote.sendPlan(std::move(plan), value));
    } else if ((namesCaseFile(name) && value != kDefaultFile) ||
               (isCase && !isBuiltInCase(value))) {
        remote.addWord(remote.sendFile(value));
    } else {
        remote.addWord(value);
    }
}

} // namespace

const CLI::Option* addLauncherOptions(CLI::App& app, Launcher& launcher) {
    CLI::Option* command =
        app.add_option(
               "--launcher", launcher.command,
               "Run on a remote machine through this prefix, such as 'ssh HOST' or 'srun "
               "--gpus=1'. Inputs are sent and results fetched; programs must be there already")
            ->type_name("PREFIX")
            ->group(kLauncherOptions);
    for (CLI::Option* option :
         {app.add_option("--remote-program", launcher.program,
                         "The remote solverscope, if it is not on the PATH")
              ->type_name("PATH"),
          app.add_option("--remote-folder", launcher.folder,
                         "The remote working folder (default: where the launcher starts)")
              ->type_name("DIR"),
          app.add_option("--launcher-timeout", launcher.idleTimeoutSeconds,
                         fmt::format("Seconds of silence before the connection counts as lost "
                                     "(default {})",
                                     kDefaultIdleTimeoutSeconds))
              ->check(CLI::Range(1, 1'000'000).description(""))}) {
        option->group(kLauncherOptions)->needs(command);
    }
    return command;
}

RemoteCommand remoteCommandOf(const CLI::App& app) {
    RemoteCommand remote;
    if (app.get_parent()->get_parent() != nullptr) {
        remote.addWord(app.get_parent()->get_name());
    }
    remote.addWord(app.get_name());
    for (const CLI::Option* option : app.get_options()) {
        if (option->empty() || staysHere(*option)) {
            continue;
        }
        const std::string name = option->get_name();
        if (option->get_items_expected_max() == 0) {
            if (option->as<bool>()) {
                remote.addWord(name);
            }
            continue;
        }
        for (const std::string& value : name == "--cases" || namesCaseFile(name)
                                            ? listItems(option->results())
                                            : option->results()) {
            if (option->nonpositional()) {
                remote.addWord(name);
            }
            addValue(remote, app, name, value);
        }
    }
    return remote;
}

void addServeCommand(CLI::App& parent, int& exitCode) {
    parent.add_subcommand(kServeCommand, "The remote end of --launcher")
        ->group("")
        ->callback([&exitCode] { exitCode = serveRemoteCommand() ? Good : Unusable; });
}

} // namespace solverscope
