#include "app/gui/startup/invocation.hpp"

#include "app/gui/pages/learn/lesson.hpp"
#include "app/gui/traces/trace_views.hpp"
#include "profiler/environment/host.hpp"
#include "solverscope/error.hpp"
#include "widgets/style/text.hpp"

#include <CLI/CLI.hpp>
#include <QRegularExpression>

#include <cmath>

namespace solverscope {
namespace {

void requireUsage(bool holds, const QString& otherwise) {
    if (!holds) {
        throw Error(otherwise.toStdString() + " (see --help)");
    }
}

/// "1500" or "1.5us". Whole nanoseconds are read exactly.
std::optional<std::int64_t> parseTime(const QString& text) {
    static const QRegularExpression form(R"(^\s*(-?[0-9]*\.?[0-9]+)\s*(|ns|us|µs|ms|s)\s*$)");
    static const QMap<QString, double> units{{"us", 1e3}, {"µs", 1e3}, {"ms", 1e6}, {"s", 1e9}};
    const QRegularExpressionMatch parts = form.match(text);
    const double unitNs = units.value(parts.captured(2), 1);
    const double ns = parts.captured(1).toDouble() * unitNs;
    if (!parts.hasMatch() || std::abs(ns) >= static_cast<double>(kTimeLimitNs)) {
        return std::nullopt;
    }
    return unitNs == 1 && !text.contains('.') ? parts.captured(1).toLongLong() : std::llround(ns);
}

TimeSlice parseSlice(const QString& option, const QString& text) {
    const std::optional<std::int64_t> from = parseTime(text.section(':', 0, 0));
    const std::optional<std::int64_t> to = parseTime(text.section(':', 1));
    requireUsage(from && to && *from < *to,
                 option + " takes FROM:TO with the earlier first, such as 0:1.5ms");
    return {*from, *to};
}

/// The position of the trace that "B=TEXT" refers to.
std::size_t traceNamedIn(const QString& pair) {
    const QChar letter = pair.indexOf('=') == 1 ? pair[0].toUpper() : QChar();
    requireUsage(letter >= 'A' && letter <= 'Z',
                 "'" + pair + "' must start with a trace's letter and =, such as B=");
    return letter.unicode() - 'A';
}

/// Adds an option that passes each of its values to `read`.
CLI::Option* addValue(CLI::App& app, const char* name, const char* form, const char* help,
                      const std::function<void(const QString&)>& read) {
    return app.add_option(name)->option_text(form)->description(help)->each(
        [read](const std::string& text) { read(toQt(text)); });
}

CLI::Option* addText(CLI::App& app, const char* name, const char* form, const char* help,
                     QString& target) {
    return addValue(app, name, form, help, [name, &target](const QString& text) {
        requireUsage(!text.isEmpty(), name + QString(" needs a value"));
        target = text;
    });
}

template <class Number>
CLI::Option* addCount(CLI::App& app, const char* name, const char* help, Number& target,
                      int most = std::numeric_limits<int>::max()) {
    return app.add_option(name, target, help)->option_text("N")->check(CLI::Range(1, most));
}

void addEvidenceOptions(CLI::App& app, Invocation& call) {
    RowFilter& filter = call.choice.filter;
    addText(app, "--reference", "CANDIDATE", "The denominator of the ratios", call.reference);
    app.add_option("--filter", filter.words, "Keep rows whose name has each word; -word excludes")
        ->option_text("WORDS");
    addValue(app, "--hide", "COLUMN=VALUE", "Hide rows, such as scope=api; may be repeated",
             [&](const QString& pair) {
                 const QString value = pair.section('=', 1);
                 requireUsage(!value.isEmpty(), "--hide takes COLUMN=VALUE, such as scope=api");
                 filter.hidden.emplace(parseName<Facet>(pair.section('=', 0, 0).toStdString()),
                                       value.toStdString());
             })
        ->take_all();
    app.add_flag("--losses", filter.flaggedOnly, "Keep only losses and failures");
}

void addTraceOptions(CLI::App& app, TraceChoice& choice) {
    CLI::Option* range = addValue(app, "--range", "NAME", "The NVTX range that is one repetition",
                                  [&](const QString& name) { choice.range = name.toStdString(); });
    app.add_flag("--whole", choice.whole, "Count the whole trace")->excludes(range);
    addCount(app, "--repetition", "The occurrence of the range that starts at time 0",
             choice.repetition);
    addValue(app, "--origin", "LETTER=TIME", "Another time 0 for one trace, on its own clock",
             [&](const QString& pair) {
                 const std::optional<std::int64_t> ns = parseTime(pair.mid(2));
                 requireUsage(ns.has_value(), "--origin takes LETTER=TIME, such as B=1.5ms");
                 choice.origins[traceNamedIn(pair)] = *ns;
             })
        ->take_all();
    addValue(app, "--view", "FROM:TO", "The part that the timeline shows",
             [&](const QString& text) { choice.view = parseSlice("--view", text); });
    addValue(app, "--count", "FROM:TO", "The part that is counted",
             [&](const QString& text) { choice.count = parseSlice("--count", text); });
    addValue(app, "--find", "TEXT", "Fade the events whose name lacks this text",
             [&](const QString& text) { choice.find = text.trimmed(); });
    addValue(app, "--label", "LETTER=TEXT", "Name a trace", [&](const QString& pair) {
        choice.labels[traceNamedIn(pair)] = pair.mid(2);
    })->take_all();
    addValue(app, "--warn", "LETTER=TEXT", "Show a warning beside a trace",
             [&](const QString& pair) { choice.warnings[traceNamedIn(pair)] = pair.mid(2); })
        ->take_all();
}

void addWindowOptions(CLI::App& app, Invocation& call, CLI::Option* paths) {
    CLI::Option* show =
        addText(app, "--show", "WHAT", "Open at a page, a view or a tab of the traces", call.show)
            ->check(CLI::IsMember(toStd(sceneNames())));
    CLI::Option* lesson = addText(app, "--lesson", "NAME",
                                  "Take a lesson, on the PATHs or else on the samples", call.lesson)
                              ->excludes(show);
    addCount(app, "--step", "Start the lesson at this step", call.step)->needs(lesson);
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

CLI::Option* addExportOptions(CLI::App& app, Invocation& call, CLI::Option* paths) {
    TableChoice& table = call.choice.table;
    CLI::Option* view = addText(app, "--export", "VIEW", "Save one view of the PATHs", call.view)
                            ->needs(paths, "--output");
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
             call.choice.pngScale, kLargestPngScale)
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
    CLI::Option* view = addExportOptions(app, call, paths);

    app.option_defaults()->group("The window");
    addWindowOptions(app, call, paths);
    view->excludes("--show", "--lesson", "--run", "--present", "--theme", "--screenshot");

    // A campaign and a lesson choose their own views, so they take none of the remaining options.
    const std::size_t firstChoice = app.get_options().size();
    app.option_defaults()->group("Evidence");
    addEvidenceOptions(app, call);
    app.option_defaults()->group("Traces (times are in ns, us, ms or s)");
    addTraceOptions(app, call.traces);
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
            "\nViews of traces: timeline diff lifecycle table:NAME\nViews of evidence:\n  " +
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
    const auto isPng = [](const QString& file) {
        return file.endsWith(".png", Qt::CaseInsensitive);
    };
    requireUsage(call.output.isEmpty() || !call.view.isEmpty() || !call.preset.isEmpty(),
                 "--output requires --export or --run");
    requireUsage(!call.choice.pngScale || isPng(call.output), "--scale needs a .png file");
    requireUsage(call.screenshot.isEmpty() || isPng(call.screenshot),
                 "--screenshot needs a .png file");
    return call;
}

Scene sceneOf(const Invocation& call) {
    Scene scene = sceneAt(call.paths);
    requireUsage(!scene.traces.empty() || call.traces == TraceChoice(),
                 "the options for traces need a trace");
    requireUsage(!scene.folders.isEmpty() ||
                     (call.choice.filter == RowFilter() && call.reference.isEmpty()),
                 "--reference, --filter, --hide and --losses need an evidence folder");
    scene.traces = labelled(scene.traces, call.traces);
    scene.show = call.show;
    scene.reference = call.reference;
    scene.filter = call.choice.filter;
    scene.traceChoice = call.traces;
    return scene;
}

} // namespace solverscope
