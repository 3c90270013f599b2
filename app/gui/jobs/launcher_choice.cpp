#include "app/gui/jobs/launcher_choice.hpp"

#include "widgets/style/theme.hpp"

namespace solverscope {
namespace {

constexpr const char* kLauncherSetting = "launcher/command";
constexpr const char* kRemoteProgramSetting = "launcher/program";

LauncherChoice& launcherInEffect() {
    static LauncherChoice choice{windowSettings().value(kLauncherSetting).toString(),
                                 windowSettings().value(kRemoteProgramSetting).toString()};
    return choice;
}

} // namespace

QStringList LauncherChoice::arguments() const {
    QStringList words;
    if (remote()) {
        words << "--launcher" << command;
        if (!program.isEmpty()) {
            words << "--remote-program" << program;
        }
    }
    return words;
}

const LauncherChoice& chosenLauncher() {
    return launcherInEffect();
}

void chooseLauncher(const LauncherChoice& choice) {
    launcherInEffect() = choice;
    QSettings settings = windowSettings();
    settings.setValue(kLauncherSetting, choice.command);
    settings.setValue(kRemoteProgramSetting, choice.program);
}

} // namespace solverscope
