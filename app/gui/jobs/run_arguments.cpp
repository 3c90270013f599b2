#include "app/gui/jobs/run_arguments.hpp"

#include "app/gui/jobs/launcher_choice.hpp"
#include "profiler/system/native_worker.hpp"
#include "profiler/system/shell_words.hpp"
#include "solverscope/error.hpp"
#include "solverscope/problems.hpp"
#include "widgets/style/text.hpp"

#include <QDateTime>
#include <QFileInfo>
#include <QLocale>
#include <QStandardPaths>

#include <algorithm>

namespace solverscope {
namespace {

QString wordFor(const std::string& name) {
    return toQt(name);
}

QString wordFor(const CaseSource& source) {
    return toQt(source.matrix);
}

QString wordFor(bool flag) {
    return flag ? "true" : "false";
}

QString wordFor(double number) {
    return QString::number(number, 'g', QLocale::FloatingPointShortest);
}

QString wordFor(int number) {
    return QString::number(number);
}

QString wordFor(std::uint64_t number) {
    return QString::number(number);
}

QString wordFor(const Variant& variant) {
    const std::string text = variantText(variant);
    if (parseVariant(text) != variant) {
        throw Error("the command line would misread the variant " + text + "; change its commas");
    }
    return toQt(text);
}

template <NamedEnum E>
QString wordFor(E value) {
    return nameOf(value);
}

template <class T>
void overrideList(QStringList& arguments, const char* option, const std::vector<T>& values,
                  const std::vector<T>& preset) {
    if (!std::is_permutation(values.begin(), values.end(), preset.begin(), preset.end())) {
        QStringList words;
        for (const T& value : values) {
            words << wordFor(value);
        }
        arguments << option << words.join(',');
    }
}

template <class T>
void overrideValue(QStringList& arguments, const char* option, const T& value, const T& base) {
    if (value != base) {
        arguments << option << wordFor(value);
    }
}

template <class T>
void overrideValue(QStringList& arguments, const char* option, const std::optional<T>& value,
                   const std::optional<T>& base) {
    if (value && value != base) {
        arguments << option << wordFor(*value);
    }
}

/// A file's name may hold commas, so each needs an option to itself.
QStringList vectorArguments(const std::vector<CaseSource>& cases) {
    QStringList arguments;
    for (const auto& [option, file] : {std::pair{"--rhs", &CaseSource::rhs},
                                       {"--x0", &CaseSource::x0},
                                       {"--near-null", &CaseSource::nearNull}}) {
        if (std::ranges::count(cases, std::optional<std::string>(), file) < std::ssize(cases)) {
            for (const CaseSource& source : cases) {
                arguments << option << toQt((source.*file).value_or("default"));
            }
        }
    }
    return arguments;
}

QStringList caseArguments(const std::vector<CaseSource>& cases,
                          const std::vector<CaseSource>& base) {
    QStringList arguments;
    if (std::ranges::is_permutation(cases, base)) {
        return arguments;
    }
    if (std::ranges::all_of(cases, isBuiltInCase, &CaseSource::matrix)) {
        overrideList(arguments, "--cases", cases, {});
    } else {
        for (const CaseSource& source : cases) {
            arguments << "--cases" << wordFor(source);
        }
    }
    return arguments + vectorArguments(cases);
}

QStringList variantArguments(const std::vector<Variant>& variants) {
    QStringList arguments;
    for (const Variant& variant : variants) {
        arguments << "--variant" << wordFor(variant);
    }
    return arguments;
}

/// What `run` and `tune` both take, and only a preset or a plan file sets.
QStringList systemArguments(const Plan& plan) {
    const Plan usual;
    QStringList arguments;
    overrideValue(arguments, "--rtol", plan.rtol, usual.rtol);
    overrideValue(arguments, "--atol", plan.atol, usual.atol);
    overrideValue(arguments, "--maxiter", plan.maxIterations, usual.maxIterations);
    overrideValue(arguments, "--seed", plan.seed, usual.seed);
    overrideValue(arguments, "--threads", plan.threads, usual.threads);
    overrideList(arguments, "--cpu", plan.cpus, usual.cpus);
    overrideValue(arguments, "--device", plan.device, usual.device);
    overrideValue(arguments, "--timeout", plan.timeoutSeconds, usual.timeoutSeconds);
    return arguments;
}

/// The parts of a plan that the page has no controls for.
QStringList unshownArguments(const Plan& plan) {
    const Plan usual;
    QStringList arguments = systemArguments(plan);
    overrideValue(arguments, "--algorithm", plan.algorithm, usual.algorithm);
    overrideValue(arguments, "--residual-refresh", plan.residualRefresh, usual.residualRefresh);
    overrideValue(arguments, "--warmups", plan.warmups, usual.warmups);
    overrideValue(arguments, "--repetitions", plan.repetitions, usual.repetitions);
    return arguments;
}

/// An option can replace a value of the base, but cannot take it away.
bool optionsCanReach(const Plan& plan, const Plan& base) {
    return (plan.rounds || !base.rounds) && (!plan.candidates.empty() || base.candidates.empty()) &&
           (!plan.variants.empty() || base.variants.empty()) && (plan.history || !base.history) &&
           (!plan.copyInputs || base.copyInputs);
}

QStringList variantSideArguments(const Plan& plan, const AbChoice& ab) {
    if (plan.modes.size() > 1 || plan.preconditioners.size() > 1 || plan.fused.size() > 1) {
        throw Error("an A/B of two variants takes one preconditioner, one GPU mode and one kind of "
                    "CPU kernels");
    }
    if (ab.rules.phase != JudgedPhase::Solve && plan.scopes != std::vector{Scope::Prepared}) {
        throw Error("the set-up is timed only in the prepared scope, so check that scope alone");
    }
    const auto spec = [](const Variant& side) {
        return side == Variant{side.candidate, side.candidate} ? toQt(side.name) : wordFor(side);
    };
    QStringList arguments{"--baseline-variant", spec(ab.variants->first), "--current-variant",
                          spec(ab.variants->second)};
    overrideValue(arguments, "--phase", ab.rules.phase, VerdictRules().phase);
    if (ab.rules.phase == JudgedPhase::Total) {
        arguments << "--solves" << wordFor(ab.rules.solves);
    }
    return arguments;
}

QStringList workerSideArguments(const AbChoice& ab) {
    if (ab.baseline.isEmpty() && !ab.current.isEmpty()) {
        throw Error("name the baseline's worker");
    }
    if (!ab.baseline.isEmpty() && ab.current.isEmpty() && chosenLauncher().remote()) {
        throw Error("name the current worker too, by its command on the remote machine");
    }
    QStringList arguments{"--self-test"};
    if (!ab.baseline.isEmpty()) {
        const QString ours = toQt(joinWords(std::vector{nativeWorkerPath().string()}));
        arguments = {"--baseline", ab.baseline, "--current",
                     ab.current.isEmpty() ? ours : ab.current};
    }
    return arguments;
}

QStringList ruleArguments(const AbChoice& ab) {
    QStringList arguments;
    if (ab.rules.maxRegression != VerdictRules().maxRegression) {
        arguments << "--max-regression" << QString::number(ab.rules.maxRegression);
    }
    overrideValue(arguments, "--time-limit", ab.seconds, AbChoice().seconds);
    return ab.rules.simultaneous ? arguments : arguments << "--no-simultaneous";
}

/// The sides have options of their own, and the rest of the plan runs beside them as controls.
Plan withoutSides(Plan plan, const std::optional<AbChoice>& ab) {
    if (ab && ab->variants) {
        for (const Variant& side : {ab->variants->first, ab->variants->second}) {
            std::erase(plan.candidates, side.name);
            std::erase(plan.variants, side);
        }
    }
    return plan;
}

QStringList planArguments(const Plan& plan, const NamedPlan& named,
                          const std::optional<AbChoice>& ab) {
    const bool whole = named.arguments.isEmpty() || !optionsCanReach(plan, named.plan);
    Plan base = whole ? Plan{.candidates = {}} : named.plan;
    if (whole && ab && ab->variants) {
        base.scopes = {Scope::Prepared};
    }
    QStringList arguments = whole ? QStringList() : named.arguments;
    arguments << caseArguments(plan.cases, base.cases);
    overrideList(arguments, "--candidates", plan.candidates, base.candidates);
    if (plan.variants != base.variants) {
        arguments << variantArguments(plan.variants);
    }
    overrideList(arguments, "--scopes", plan.scopes, base.scopes);
    overrideList(arguments, "--modes", plan.modes, base.modes);
    overrideList(arguments, "--preconditioners", plan.preconditioners, base.preconditioners);
    overrideList(arguments, "--fused", plan.fused, base.fused);
    overrideValue(arguments, "--rounds", plan.rounds, base.rounds);
    if (!ab) {
        overrideValue(arguments, "--passes", plan.passes, base.passes);
    }
    // An A/B ignores the captures of a preset.
    if (plan.capture != (base.capture && (!ab || named.arguments.value(0) == "--plan"))) {
        arguments << (plan.capture ? "--capture" : "--no-capture");
    }
    if (plan.history && !base.history) {
        arguments << "--history";
    }
    if (!plan.copyInputs && base.copyInputs) {
        arguments << "--no-inputs";
    }
    return whole ? arguments + unshownArguments(plan) : arguments;
}

} // namespace

RunRequest runRequest(const Plan& plan, const NamedPlan& base, const QStringList& more,
                      const QString& folder, const std::optional<AbChoice>& ab) {
    QStringList arguments(ab ? "ab" : "run");
    arguments << planArguments(withoutSides(plan, ab), base, ab);
    if (ab) {
        arguments << (ab->variants ? variantSideArguments(plan, *ab) : workerSideArguments(*ab))
                  << ruleArguments(*ab);
    }
    return {arguments << more << "--output" << folder, folder};
}

RunRequest commandsRequest(const CommandChoice& commands, const AbChoice& ab,
                           const QStringList& more, const QString& folder) {
    if (commands.baseline.isEmpty() || commands.current.isEmpty()) {
        throw Error("give both commands");
    }
    QStringList arguments{"ab", "--baseline-command", commands.baseline, "--current-command",
                          commands.current};
    for (const auto& [option, value] :
         {std::pair{"--check-command", commands.check}, {"--range", commands.range}}) {
        if (!value.isEmpty()) {
            arguments << option << value;
        }
    }
    for (const std::string& word : splitWords(commands.labels.toStdString())) {
        arguments << "--label" << toQt(word);
    }
    if (commands.capture) {
        arguments << "--capture";
    }
    return {arguments << ruleArguments(ab) << more << "--output" << folder, folder};
}

RunRequest tuneRequest(const Plan& plan, const TuneChoice& choice, const QStringList& more,
                       const QString& folder) {
    const CaseSource& source = plan.cases.at(0);
    QStringList arguments{"tune", wordFor(source)};
    arguments << vectorArguments({source});
    overrideValue(arguments, "--solves", choice.solves, TuneChoice().solves);
    overrideValue(arguments, "--time-limit", choice.seconds, TuneChoice().seconds);
    if (!choice.allCandidates) {
        if (plan.candidates.empty()) {
            throw Error("no candidate is checked");
        }
        overrideList(arguments, "--candidates", plan.candidates, {});
    }
    arguments << variantArguments(plan.variants) << systemArguments(plan);
    if (!plan.copyInputs) {
        arguments << "--no-inputs";
    }
    return {arguments << more << "--output" << folder, folder};
}

QString commandText(const QStringList& arguments) {
    return toQt(joinWords(toStd(QStringList{"solverscope"} + arguments)));
}

QString freshEvidenceFolder() {
    const QString stem =
        evidenceHome() + QDateTime::currentDateTime().toString("/yyyy-MM-dd-HHmmss");
    QString folder = stem;
    for (int copy = 2; QFileInfo::exists(folder); ++copy) {
        folder = stem + "-" + QString::number(copy);
    }
    return folder;
}

QString evidenceHome() {
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/solverscope";
}

} // namespace solverscope
