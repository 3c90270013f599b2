#include "app/gui/jobs/run_arguments.hpp"

#include "app/gui/jobs/launcher_choice.hpp"
#include "profiler/system/native_worker.hpp"
#include "profiler/system/shell_words.hpp"
#include "solverscope/error.hpp"
#include "solverscope/problems.hpp"
#include "widgets/style/text.hpp"

#include <QDateTime>
#include <QFileInfo>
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

QStringList abArguments(const AbChoice& ab) {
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
    if (ab.rules.maxRegression != VerdictRules().maxRegression) {
        arguments << "--max-regression" << QString::number(ab.rules.maxRegression);
    }
    return ab.rules.simultaneous ? arguments << "--simultaneous" : arguments;
}

} // namespace

RunRequest runRequest(const Plan& plan, const QStringList& more, const QString& folder,
                      const std::optional<AbChoice>& ab) {
    const Plan preset = presetPlan(plan.name);
    QStringList arguments{ab ? "ab" : "run", "--preset", toQt(plan.name)};
    if (std::ranges::all_of(plan.cases, isBuiltInCase, &CaseSource::matrix)) {
        overrideList(arguments, "--cases", plan.cases, preset.cases);
    } else {
        // A file's name may hold commas, so it needs an option to itself.
        for (const CaseSource& source : plan.cases) {
            arguments << "--cases" << wordFor(source);
        }
    }
    overrideList(arguments, "--candidates", plan.candidates, preset.candidates);
    overrideList(arguments, "--scopes", plan.scopes, preset.scopes);
    overrideList(arguments, "--modes", plan.modes, preset.modes);
    overrideList(arguments, "--preconditioners", plan.preconditioners, preset.preconditioners);
    overrideList(arguments, "--fused", plan.fused, preset.fused);
    if (plan.rounds != preset.rounds) {
        arguments << "--rounds" << QString::number(plan.rounds);
    }
    if (plan.passes != preset.passes && !ab) {
        arguments << "--passes" << QString::number(plan.passes);
    }
    if (plan.capture != (preset.capture && !ab)) {
        arguments << (plan.capture ? "--capture" : "--no-capture");
    }
    if (plan.history && !preset.history) {
        arguments << "--history";
    }
    if (ab) {
        arguments << abArguments(*ab);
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
