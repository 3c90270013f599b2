// The lesson on a GPU that waits for its host.

#include "app/gui/pages/learn/lesson_data.hpp"

#include "profiler/analysis/traces/account/cause_texts.hpp"
#include "profiler/analysis/traces/wording.hpp"
#include "widgets/style/text.hpp"

namespace solverscope {
namespace {

void addTrainingFacts(Facts& facts, const QString& prefix, const LessonCapture& training) {
    const TraceStats& stats = training.stats;
    const auto elapsedNs = static_cast<double>(*stats.elapsedNs);
    const auto percent = [&](double ns) {
        return QString::number(100 * ns / elapsedNs, 'f', 0) + '%';
    };
    facts[prefix + "_trace"] = training.path;
    facts[prefix + "_gpu"] = training.fact("gpu").empty() ? "GPU" : toQt(training.fact("gpu"));
    facts[prefix + "_step"] = toQt(wording::duration(*stats.perRepetition(stats.elapsedNs)));
    facts[prefix + "_compute"] = percent(stats.account->computeNs);
    facts[prefix + "_kernels"] =
        toQt(wording::counted(training.perSolve(Lifecycle::Kernels), "kernel"));
    for (std::size_t i = 0; i < std::min<std::size_t>(stats.findings->size(), 2); ++i) {
        if (const Finding& finding = (*stats.findings)[i]; finding.cause) {
            const QString name = prefix + (i == 0 ? "_first" : "_second");
            facts[name] = toQt(finding.title);
            facts[name + "_share"] = percent(*finding.savingNs);
            facts[name + "_what"] = textOf(*finding.cause).what;
        }
    }
}

} // namespace

Facts starvationFacts(const LessonData& data) {
    Facts facts;
    const auto& runs = data.trainings;
    if (!runs.empty() &&
        2 * runs[0].stats.account->computeNs < static_cast<double>(*runs[0].stats.elapsedNs)) {
        addTrainingFacts(facts, "before", runs[0]);
    }
    if (runs.size() > 1) {
        addTrainingFacts(facts, "after", runs[1]);
    }
    return facts;
}

} // namespace solverscope
