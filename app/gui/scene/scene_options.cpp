#include "app/gui/scene/scene_options.hpp"

#include "app/gui/traces/row_choices.hpp"
#include "app/gui/traces/trace_views.hpp"
#include "profiler/report/traces/trace_reports.hpp"
#include "solverscope/error.hpp"
#include "widgets/style/text.hpp"

#include <QRegularExpression>

#include <cmath>

namespace solverscope {
namespace {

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

} // namespace

void requireUsage(bool holds, const QString& otherwise) {
    if (!holds) {
        throw Error(otherwise.toStdString() + " (see --help)");
    }
}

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

void addEvidenceOptions(CLI::App& app, QString& reference, RowFilter& filter) {
    addText(app, "--reference", "CANDIDATE", "The denominator of the ratios", reference);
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
    addValue(app, "--sha256", "LETTER=DIGITS", "Warn unless a trace's SHA-256 starts like this",
             [&](const QString& pair) { choice.hashes[traceNamedIn(pair)] = pair.mid(2); })
        ->take_all();
    addValue(app, "--rows", "LETTER=ROWS", "The order of a trace's rows, such as A=3p,0u,1c,2h",
             [&](const QString& pair) {
                 const auto rows = parseRows(pair.mid(2));
                 requireUsage(rows.has_value(), "--rows takes numbers of rows, each of which p, h, "
                                                "u or c may follow, such as A=3p,0u,1c,2h");
                 choice.rows[traceNamedIn(pair)] = *rows;
             })
        ->take_all();
    addValue(app, "--colour", "class|name", "What the kernels' colours stand for",
             [&](const QString& word) { choice.colourByName = word == "name"; })
        ->check(CLI::IsMember({"class", "name"}));
    addText(app, "--table", "NAME", "The table of the statistics", choice.table)
        ->check(CLI::IsMember(statsTableNames()));
    addValue(app, "--trace", "LETTER[-A]", "The trace of the statistics or of the flame graph",
             [&](const QString& text) {
                 choice.subject = text.toUpper();
                 requireUsage(
                     QRegularExpression("^([A-Z]|[B-Z]-A)$").match(choice.subject).hasMatch(),
                     "--trace takes a letter such as B, or B-A for a difference");
             });
    addText(app, "--kernel", "TEXT", "The histogram's kernel, by a part of its name",
            choice.kernel);
    app.add_flag("--bottom-up", choice.bottomUp, "Start the flame graph at the kernels");
}

CLI::Option* addTabOption(CLI::App& app, QString& tab) {
    return addText(app, "--tab", "TAB", "The tab of the traces below --show timeline", tab)
        ->check(CLI::IsMember(toStd(traceTabNames())));
}

Scene sceneWithPaths(Scene options, const QStringList& paths) {
    const Scene opened = sceneAt(paths);
    requireUsage(!opened.traces.empty() || options.traceChoice == TraceChoice(),
                 "the options for traces need a trace");
    requireUsage(!opened.folders.isEmpty() ||
                     (options.filter == RowFilter() && options.reference.isEmpty()),
                 "--reference, --filter, --hide and --losses need an evidence folder");
    options.folders = opened.folders;
    options.matrices = opened.matrices;
    options.traces = labelled(opened.traces, options.traceChoice);
    return options;
}

Scene parseScene(const QStringList& words, const QDir& folder) {
    Scene scene;
    std::vector<std::string> names;
    CLI::App app;
    app.set_help_flag();
    app.add_option("PATH", names)->required();
    addText(app, "--show", "VIEW", "", scene.show)->check(CLI::IsMember(toStd(shownViewNames())));
    addTabOption(app, scene.tab);
    addEvidenceOptions(app, scene.reference, scene.filter);
    addTraceOptions(app, scene.traceChoice);
    try {
        app.parse(toStd({words.rbegin(), words.rend()}));
    } catch (const CLI::ParseError& error) {
        throw Error(error.what());
    }
    QStringList paths;
    for (const QString& name : toQt(names)) {
        // A colleague may have put all the files into one folder.
        paths << folder.absoluteFilePath(folder.exists(name) ? name : QFileInfo(name).fileName());
        if (!QFileInfo::exists(paths.back())) {
            throw Error("there is no '" + name.toStdString() + "' beside this file");
        }
    }
    scene = sceneWithPaths(scene, paths);
    if (scene.showsTraces() ? scene.traces.empty() : scene.folders.isEmpty()) {
        throw Error(scene.showsTraces() ? "this view needs a trace"
                                        : "this view needs an evidence folder");
    }
    scene.matrices.clear();
    return scene;
}

} // namespace solverscope
