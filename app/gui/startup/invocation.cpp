#include "app/gui/startup/invocation.hpp"

#include "app/gui/pages/learn/lesson.hpp"
#include "app/gui/scene/scene_figure.hpp"
#include "app/gui/scene/scene_options.hpp"
#include "app/gui/traces/trace_views.hpp"
#include "profiler/environment/host.hpp"
#include "solverscope/error.hpp"
#include "widgets/style/text.hpp"

#include <QRegularExpression>

namespace solverscope {
namespace {

/// In inches.
double parseWidth(const QString& text) {
    static const QRegularExpression form(R"(^\s*([0-9]*\.?[0-9]+)\s*(|in|cm|mm|pt)\s*$)",
                                         QRegularExpression::CaseInsensitiveOption);
    static const QMap<QString, double> perInch{{"cm", 2.54}, {"mm", 25.4}, {"pt", 72.27}};
    const QRegularExpressionMatch parts = form.match(text);
    const double inches =
        parts.captured(1).toDouble() / perInch.value(parts.captured(2).toLower(), 1);
    requireUsage(inches >= kNarrowestInches && inches <= kWidestInches,
                 "--width takes 1.5 to 50 inches, as in 3.3in, 8.4cm or 240pt");
    return inches;
}

void addWindowOptions(CLI::App& app, Invocation& call, CLI::Option* paths) {
    CLI::Option* show =
        addText(app, "--show", "WHAT", "Open at a page, a view or a tab of the traces", call.show)
            ->check(CLI::IsMember(toStd(sceneNames())));
    CLI::Option* lesson =
        addText(app, "--lesson", "NAME",
                "Take a lesson, on the PATHs or else on the samples; or FILE.md", call.lesson)
            ->excludes(show);
    addCount(app, "--step", "Start the lesson at this step", call.step);
    CLI::Option* run = addText(app, "--run", "PRESET", "Start a campaign", call.preset)
                           ->excludes(show, lesson, paths);
    app.add_flag("--quit-when-done", call.quitWhenDone, "Exit with the campaign's code")
        ->needs(run);
    CLI::Option* present = app.add_flag("--present", call.present, "Fill a screen, in large type");
    addCount(app, "--screen", "Present on this screen", call.screen)->needs(present);
    addText(app, "--theme", "light|dark", "The window's colours", call.theme)
        ->check(CLI::IsMember({"light", "dark"}));
    addText(app, "--screenshot", "FILE.png",
            "Save the loaded window and exit; with --run, save it when the campaign ends",
            call.screenshot);
}

CLI::Option* addExportOptions(CLI::App& app, Invocation& call) {
    TableChoice& table = call.choice.table;
    CLI::Option* view = addText(app, "--export", "VIEW", "Save one view of the PATHs", call.view)
                            ->needs("--output");
    addValue(app, "--columns", "KEY,...", "A table's columns, named as in its CSV",
             [&](const QString& keys) {
                 table.columns = toStd(keys.split(QRegularExpression("[, ]"), Qt::SkipEmptyParts));
             })
        ->needs(view);
    addValue(app, "--sort", "[-]KEY", "Sort a table; -KEY is descending", [&](const QString& key) {
        table.descending = key.startsWith('-');
        table.sortBy = key.mid(table.descending ? 1 : 0).toStdString();
    })->needs(view);
    addCount(app, "--scale", "The size of a PNG, from 1 to 4; the default is 2",
             call.style.pngScale, kLargestPngScale)
        ->needs(view);
    addValue(app, "--width", "LENGTH", "The figure's width in in, cm, mm or pt, such as 3.3in",
             [&](const QString& text) { call.style.widthInches = parseWidth(text); })
        ->needs(view);
    app.add_option("--font-size", call.style.fontPoints,
                   "The points of the smallest text; with --width, the default is 8")
        ->option_text("POINTS")
        ->check(CLI::Range(4.0, 48.0))
        ->needs(view);
    app.add_flag("--bare", call.style.bare, "Put the title and the caption into NAME.caption.txt")
        ->needs(view);
    app.add_flag("--grey", call.style.grey, "Use greys, shapes and dashes in place of colours")
        ->needs(view);
    return view;
}

void addOptions(CLI::App& app, Invocation& call) {
    CLI::Option* paths =
        addValue(app, "PATH", "...", "Evidence folders, traces and matrices to open",
                 [&](const QString& path) { call.paths << path; })
            ->expected(-1)
            ->take_all()
            ->allow_extra_args();
    addText(app, "--output", "PATH", "The folder of --run, or the .png, .svg or .pdf of --export",
            call.output);
    app.option_defaults()->group("Saving a view, without a display");
    CLI::Option* view = addExportOptions(app, call);

    app.option_defaults()->group("The window");
    addWindowOptions(app, call, paths);
    view->excludes("--show", "--run", "--present", "--theme", "--screenshot");

    // A campaign and a lesson choose their own views, so they take none of the remaining options.
    const std::size_t firstChoice = app.get_options().size();
    app.option_defaults()->group("Evidence");
    addEvidenceOptions(app, call.reference, call.choice.filter);
    app.option_defaults()->group("Traces (times are in ns, us, ms or s)");
    addTraceOptions(app, call.traces);
    addTabOption(app, call.tab);
    const std::vector<CLI::Option*> options = app.get_options();
    for (CLI::Option* option : std::span(options).subspan(firstChoice)) {
        option->excludes("--run", "--lesson");
    }
}

std::string helpFooter() {
    QString text = "Presets:";
    for (const Preset& preset : presets()) {
        text += ' ' + toQt(preset.plan.name);
    }
    text += "\nLessons:";
    for (const Lesson& lesson : lessons()) {
        text += ' ' + lesson.name;
    }
    text += "\nTabs of the traces: " + traceTabNames().join(' ') +
            "\nViews of traces: " + traceViewNames().join(' ') +
            " table:NAME\nView of a lesson: slides\nViews of evidence:\n  " +
            toQt(viewNames()).join("\n  ");
    return text.toStdString();
}

} // namespace

Invocation parseInvocation(const QStringList& arguments) {
    Invocation call;
    CLI::App app("SolverScope's window: is this solver really faster, and why?", "solverscope-gui");
    app.set_version_flag("--version", "solverscope-gui " + versionText());
    app.footer(helpFooter);
    addOptions(app, call);
    try {
        // CLI11 takes a list of arguments in reverse order.
        app.parse(toStd({arguments.rbegin(), arguments.rend() - 1}));
    } catch (const CLI::Success& request) {
        std::ostringstream answer;
        app.exit(request, answer);
        return {.answer = answer.str()};
    } catch (const CLI::ParseError& error) {
        requireUsage(false, error.what());
    }
    if (call.lesson.isEmpty() && call.paths.size() == 1 && isNotesPath(call.paths.front())) {
        call.lesson = call.paths.takeFirst();
    }
    requireUsage(call.view.isEmpty() || (call.view == "slides") == !call.lesson.isEmpty(),
                 "--export slides needs a lesson, and a lesson has no other view");
    requireUsage(call.view.isEmpty() || !call.lesson.isEmpty() || !call.paths.isEmpty(),
                 "--export requires PATH");
    requireUsage(call.step == 1 || !call.lesson.isEmpty(), "--step requires --lesson");
    const auto isPng = [](const QString& file) {
        return file.endsWith(".png", Qt::CaseInsensitive);
    };
    requireUsage(call.output.isEmpty() || !call.view.isEmpty() || !call.preset.isEmpty(),
                 "--output requires --export or --run");
    requireUsage(!call.style.pngScale || isPng(call.output), "--scale needs a .png file");
    requireUsage(call.screenshot.isEmpty() || isPng(call.screenshot),
                 "--screenshot needs a .png file");
    return call;
}

Scene sceneOf(const Invocation& call) {
    return sceneWithPaths({.show = call.show,
                           .tab = call.tab,
                           .reference = call.reference,
                           .filter = call.choice.filter,
                           .traceChoice = call.traces},
                          call.paths);
}

} // namespace solverscope
