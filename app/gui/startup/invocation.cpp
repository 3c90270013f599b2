#include "app/gui/startup/invocation.hpp"

#include "solverscope/error.hpp"

#include <QCommandLineParser>

namespace solverscope {
namespace {

void requireUsage(bool holds, const QString& otherwise) {
    if (!holds) {
        throw Error(otherwise.toStdString() + " (see --help)");
    }
}

QString singleValue(const QCommandLineParser& parser, const char* name) {
    const QStringList values = parser.values(name);
    requireUsage(values.size() < 2 && !values.contains(""),
                 QString("--%1 takes one value").arg(name));
    return values.value(0);
}

/// An option that counts from 1, and refines another.
int ordinalValue(const QCommandLineParser& parser, const char* name, const char* refined) {
    const int number = parser.isSet(name) ? singleValue(parser, name).toInt() : 1;
    requireUsage(number >= 1, QString("--%1 takes a number from 1").arg(name));
    requireUsage(parser.isSet(refined) || !parser.isSet(name),
                 QString("--%1 needs --%2").arg(name, refined));
    return number;
}

ViewChoice parseChoice(const QCommandLineParser& parser) {
    for (const char* name : {"columns", "sort", "scale"}) {
        requireUsage(parser.isSet("export") || !parser.isSet(name),
                     QString("--%1 needs --export").arg(name));
    }
    ViewChoice choice;
    choice.filter.words = singleValue(parser, "filter").toStdString();
    choice.filter.flaggedOnly = parser.isSet("losses");
    for (const QString& pair : parser.values("hide")) {
        const QString value = pair.section('=', 1);
        requireUsage(!value.isEmpty(), "--hide takes COLUMN=VALUE, such as scope=api");
        choice.filter.hidden.emplace(parseName<Facet>(pair.section('=', 0, 0).toStdString()),
                                     value.toStdString());
    }
    for (const QString& key : singleValue(parser, "columns").split(',', Qt::SkipEmptyParts)) {
        choice.table.columns.push_back(key.trimmed().toStdString());
    }
    const QString sort = singleValue(parser, "sort");
    choice.table.descending = sort.startsWith('-');
    choice.table.sortBy = sort.mid(choice.table.descending ? 1 : 0).toStdString();
    if (parser.isSet("scale")) {
        choice.pngScale = singleValue(parser, "scale").toInt();
        requireUsage(choice.pngScale >= 1 && choice.pngScale <= kLargestPngScale,
                     "--scale takes 1, 2, 3 or 4");
    }
    return choice;
}

void checkCombination(const Invocation& call) {
    const bool exports = !call.view.isEmpty();
    const bool runs = !call.preset.isEmpty();
    requireUsage(!exports || !runs, "--export and --run do not go together");
    requireUsage(!exports || !call.paths.isEmpty(), "--export needs an evidence folder or a trace");
    const bool teaches = !call.lesson.isEmpty();
    const bool arranged = call.traces != TraceChoice() || call.choice.filter != RowFilter() ||
                          !call.reference.isEmpty() || !call.show.isEmpty();
    requireUsage(!exports || (call.show.isEmpty() && !teaches && !call.present &&
                              call.theme.isEmpty() && call.screenshot.isEmpty()),
                 "--export opens no window, so it takes no option for one");
    requireUsage(!runs || (!teaches && !arranged), "--run shows its own campaign");
    requireUsage(!teaches || !arranged, "--lesson chooses its own views");
    requireUsage(call.show.isEmpty() || sceneNames().contains(call.show),
                 "--show takes one of " + sceneNames().join(", "));
    requireUsage(QStringList{"", "light", "dark"}.contains(call.theme),
                 "--theme takes light or dark");
    requireUsage(!exports || !call.output.isEmpty(), "--export needs --output FILE");
    requireUsage(!runs || call.paths.isEmpty(),
                 "--run opens no PATH; name its folder with --output");
    requireUsage(exports || runs || call.output.isEmpty(), "--output needs --export or --run");
    requireUsage(!call.choice.pngScale || call.output.endsWith(".png", Qt::CaseInsensitive),
                 "--scale needs a .png file");
    requireUsage(runs || !call.quitWhenDone, "--quit-when-done needs --run");
    requireUsage(call.screenshot.isEmpty() || call.screenshot.endsWith(".png", Qt::CaseInsensitive),
                 "--screenshot needs a .png file");
}

} // namespace

Invocation parseInvocation(const QStringList& arguments) {
    QCommandLineParser parser;
    parser.addOption(QCommandLineOption(QStringList{"h", "help"}));
    for (const char* name : {"version", "quit-when-done", "losses", "present"}) {
        parser.addOption(QCommandLineOption(name));
    }
    for (const char* name :
         {"export", "reference", "run", "output", "screenshot", "filter", "hide", "columns", "sort",
          "scale", "show", "lesson", "step", "screen", "theme"}) {
        parser.addOption(QCommandLineOption(name, {}, "value"));
    }
    addTraceOptions(parser);
    const bool parsed = parser.parse(arguments);
    requireUsage(parsed, parser.errorText());
    const auto value = [&](const char* name) { return singleValue(parser, name); };
    Invocation call{.help = parser.isSet("help"),
                    .version = parser.isSet("version"),
                    .paths = parser.positionalArguments(),
                    .view = value("export"),
                    .reference = value("reference"),
                    .preset = value("run"),
                    .output = value("output"),
                    .screenshot = value("screenshot"),
                    .quitWhenDone = parser.isSet("quit-when-done"),
                    .show = value("show"),
                    .lesson = value("lesson"),
                    .step = ordinalValue(parser, "step", "lesson"),
                    .present = parser.isSet("present"),
                    .screen = ordinalValue(parser, "screen", "present"),
                    .theme = value("theme"),
                    .choice = parseChoice(parser),
                    .traces = parseTraceChoice(parser)};
    if (!call.help && !call.version) {
        checkCombination(call);
    }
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
