#include "app/gui/startup/launch.hpp"

#include "app/gui/pages/learn/lesson.hpp"
#include "app/gui/pages/learn/slides.hpp"
#include "app/gui/startup/view_export.hpp"
#include "app/gui/window/main_window.hpp"
#include "profiler/evidence/output_guard.hpp"
#include "profiler/report/render/render.hpp"
#include "profiler/system/files.hpp"
#include "solverscope/error.hpp"
#include "widgets/style/text.hpp"
#include "widgets/style/theme.hpp"

#include <QApplication>
#include <QBuffer>
#include <QFontInfo>
#include <QScreen>

#include <algorithm>
#include <iostream>

namespace solverscope {
namespace {

constexpr int kUnusableInput = 2;

void printError(std::string_view message) {
    std::cerr << "solverscope-gui: " << printable(message) << '\n';
}

/// Leaves out two remarks that Qt makes on every server, and that no user need act on.
void printQtMessage(QtMsgType /*type*/, const QMessageLogContext& /*where*/, const QString& text) {
    if (!text.contains("XDG_RUNTIME_DIR not set") && !text.contains("propagateSizeHints")) {
        std::cerr << text.toStdString() << '\n';
    }
}

/// Qt aborts if it finds no display, so this has to be settled before it starts.
void choosePlatform(const Invocation& call) {
    const bool blind = qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM") &&
                       qEnvironmentVariableIsEmpty("DISPLAY") &&
                       qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY");
    if (!call.view.isEmpty() || (blind && !call.screenshot.isEmpty() && call.preset.isEmpty())) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
    } else if (blind) {
        throw Error("there is no display. Use --export or the solverscope command, or set "
                    "QT_QPA_PLATFORM=offscreen to run the window unseen");
    }
}

const QScreen& chosenScreen(const Invocation& call) {
    const QList<QScreen*> screens = QGuiApplication::screens();
    if (call.screen > screens.size()) {
        throw Error("--screen: the last screen is number " + std::to_string(screens.size()));
    }
    return *screens[call.screen - 1];
}

/// Enlarges everything until the pages have just the room that they need. Qt reads the
/// factor only when it starts.
void scaleToFillScreen(const Invocation& call, char** argv) {
    constexpr QSizeF kRoomNeeded(1136, 640);
    qunsetenv("QT_SCALE_FACTOR");
    int nameOnly = 1;
    const QGuiApplication probe(nameOnly, argv);
    const QSize size = chosenScreen(call).size();
    const double factor =
        std::min(size.width() / kRoomNeeded.width(), size.height() / kRoomNeeded.height());
    qputenv("QT_SCALE_FACTOR", QByteArray::number(std::max(factor, 1.0)));
}

/// The picture of a `problem` replaces no earlier one.
bool saveScreenshot(const Invocation& call, MainWindow& window, const QString& problem) {
    const std::string file = call.screenshot.toStdString();
    if (!problem.isEmpty() && wouldReplaceFile(file)) {
        printError(file + " is left as it was");
        return false;
    }
    QBuffer png;
    window.grab().save(&png, "PNG");
    try {
        writeFileAtomically(file, png.data().toStdString());
        return true;
    } catch (const Error& error) {
        printError(error.what());
        return false;
    }
}

void screenshotWhenLoaded(const Invocation& call, MainWindow& window) {
    auto* timer = new QTimer(&window);
    QObject::connect(timer, &QTimer::timeout, &window, [&, idleTicks = 0]() mutable {
        // The second tick finds the layout settled.
        if (idleTicks = window.busy() ? 0 : idleTicks + 1; idleTicks == 2) {
            const QString problem = window.problem();
            if (!problem.isEmpty()) {
                printError(problem.toStdString());
            }
            QApplication::exit(
                saveScreenshot(call, window, problem) && problem.isEmpty() ? 0 : kUnusableInput);
        }
    });
    timer->start(50);
}

void concludeRun(const Invocation& call, MainWindow& window, const CampaignOutcome& outcome) {
    int exitCode = outcome.exitCode;
    if (!call.screenshot.isEmpty() && !saveScreenshot(call, window, outcome.problem)) {
        exitCode = kUnusableInput;
    }
    if (call.quitWhenDone) {
        std::cout << outcome.report.toStdString();
        if (!outcome.problem.isEmpty()) {
            printError(outcome.problem.toStdString());
        }
        QApplication::exit(exitCode);
    }
}

int showWindow(const Invocation& call) {
    applyTheme(call.theme.isEmpty()   ? rememberedTheme()
               : call.theme == "dark" ? darkTheme()
                                      : lightTheme());
    MainWindow window;
    if (call.present) {
        window.presentOn(chosenScreen(call));
    } else if (call.screenshot.isEmpty()) {
        window.restoreLayout();
    }
    if (call.quitWhenDone) {
        QObject::connect(&window, &MainWindow::logged, [](const QString& line) {
            std::cerr << printable(line.toStdString()) << '\n';
        });
    }
    if (!call.preset.isEmpty()) {
        // Queued, because a campaign that cannot start ends before the event loop begins.
        QObject::connect(
            &window, &MainWindow::campaignDone, &window,
            [&](const CampaignOutcome& outcome) { concludeRun(call, window, outcome); },
            static_cast<Qt::ConnectionType>(Qt::QueuedConnection | Qt::SingleShotConnection));
        window.runPreset(call.preset, call.output);
    } else if (!call.lesson.isEmpty()) {
        window.startLesson(lessonNamed(call.lesson), call.paths, call.step);
    } else {
        const Scene scene = sceneOf(call);
        window.showScene(scene);
        if (call.paths.isEmpty() && (scene.show.isEmpty() || scene.show == "start")) {
            window.checkMachine();
        }
    }
    if (call.preset.isEmpty() && !call.screenshot.isEmpty()) {
        screenshotWhenLoaded(call, window);
    }
    window.show();
    return QApplication::exec();
}

} // namespace

int launchGui(int argc, char** argv) {
    failWritesOverSizeLimit();
    try {
        const Invocation call = parseInvocation({argv, argv + argc});
        if (!call.answer.empty()) {
            std::cout << call.answer;
            return 0;
        }
        for (const QString& file : {call.screenshot, call.view.isEmpty() ? "" : call.output}) {
            if (!file.isEmpty()) {
                requireSafeOutput(file.toStdString(), toStd(call.paths), "choose another name");
            }
        }
        choosePlatform(call);
        qInstallMessageHandler(printQtMessage);
        if (call.present) {
            scaleToFillScreen(call, argv);
        }
        int nameOnly = 1;
        const QApplication application(nameOnly, argv);
        QApplication::setDesktopFileName("solverscope");
        if (!(call.view + call.screenshot).isEmpty() &&
            QFontInfo(QApplication::font()).family().isEmpty()) {
            throw Error("this machine has no font, so the picture would have no text; install one, "
                        "such as fonts-dejavu-core");
        }
        if (call.view.isEmpty()) {
            return showWindow(call);
        }
        if (call.lesson.isEmpty()) {
            saveFigure(exportedFigure(call, printError), call.output.toStdString(), call.style);
        } else {
            const Lesson lesson = lessonNamed(call.lesson);
            saveSlides(lesson.title, stepsOn(lesson, call.paths), call.output);
        }
        return 0;
    } catch (const std::exception& error) {
        printError(error.what());
        return kUnusableInput;
    }
}

} // namespace solverscope
