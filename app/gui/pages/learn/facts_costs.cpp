// The lessons on where a solve's time goes.

#include "app/gui/pages/learn/lesson_data.hpp"

#include "profiler/analysis/traces/wording.hpp"
#include "profiler/report/tables/captions.hpp"
#include "widgets/style/text.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace solverscope {
namespace {

template <class Item>
using ByScope = std::map<Scope, const Item*>;

/// The groups that have every scope, from the least `cost` to the most.
template <class Key, class Item, class Cost>
std::vector<ByScope<Item>> inEveryScope(const std::map<Key, ByScope<Item>>& groups, Cost cost) {
    std::vector<ByScope<Item>> whole;
    for (const auto& [key, group] : groups) {
        if (group.size() == allValues<Scope>().size()) {
            whole.push_back(group);
        }
    }
    std::ranges::sort(whole, {}, cost);
    return whole;
}

double overPrepared(const ByScope<LessonRow>& rows, Scope scope) {
    return rows.at(scope)->timeMs->median / rows.at(Scope::Prepared)->timeMs->median;
}

/// What two captures have to share to differ by scope and mode alone.
auto subjectOf(const LessonCapture& capture) {
    return std::tuple(capture.fact("candidate"), capture.fact("input_sha256"),
                      capture.fact("preconditioner"), capture.fact("gpu"));
}

void addCaptureFacts(Facts& facts, const QString& prefix, const LessonCapture& capture) {
    const auto put = [&](const char* name, const std::string& text) {
        facts[prefix + '_' + name] = toQt(text);
    };
    const TraceStats& stats = capture.stats;
    facts[prefix + "_trace"] = capture.path;
    put("subject", capture.fact("candidate") + " on " + capture.fact("case"));
    put("mode", capture.fact("mode"));
    put("mallocs", wording::counted(capture.perSolve(Lifecycle::Malloc), "allocation"));
    put("launches", wording::counted(capture.perSolve(Lifecycle::Launch), "launch", "launches"));
    put("trips", wording::counted(*stats.perRepetition(stats.roundTrips.count), "time"));
    put("elapsed", wording::duration(*stats.perRepetition(stats.elapsedNs)));
    if (const auto busyNs = stats.perRepetition(stats.deviceTotal(&DeviceTime::busyNs))) {
        put("busy", wording::duration(*busyNs));
    }
}

} // namespace

Facts scopeFacts(const LessonData& data) {
    std::map<std::pair<RowKey, std::string>, ByScope<LessonRow>> rows;
    for (const LessonRow& row : data.rows) {
        RowKey key = row.key;
        key.configuration.scope = {};
        if (row.role == Role::Native && row.counted()) {
            rows[{key, hardwareOf(data.folders[row.folder])}][row.key.configuration.scope] = &row;
        }
    }
    Facts facts;
    const auto timed =
        inEveryScope(rows, [](const auto& of) { return overPrepared(of, Scope::Api); });
    if (!timed.empty()) {
        for (const auto& [scope, row] : timed.back()) {
            addRowFacts(facts, nameOf(scope), data, *row);
        }
        facts["most_ratio"] = roughly(overPrepared(timed.back(), Scope::Api));
    }
    if (timed.size() > 1) {
        addRowFacts(facts, "least", data, *timed.front().at(Scope::Prepared));
        facts["least_ratio"] = roughly(overPrepared(timed.front(), Scope::Api));
    }

    std::map<std::tuple<decltype(subjectOf({})), std::string>, ByScope<LessonCapture>> captures;
    for (const LessonCapture& capture : data.captures) {
        captures[{subjectOf(capture), capture.fact("mode")}]
                [parseName<Scope>(capture.fact("scope"))] = &capture;
    }
    const auto traced = inEveryScope(
        captures, [](const auto& of) { return of.at(Scope::Api)->perSolve(Lifecycle::Malloc); });
    if (!traced.empty()) {
        for (const auto& [scope, capture] : traced.back()) {
            addCaptureFacts(facts, nameOf(scope), *capture);
        }
    }
    return facts;
}

Facts launchFacts(const LessonData& data) {
    Facts facts;
    // The widest step in size within one GPU solver's rows; of several, the slowest iteration's.
    std::pair<double, double> best(1, 0);
    for (const LessonRow& small : data.rows) {
        for (const LessonRow& large : data.rows) {
            RowKey key = large.key;
            key.caseName = small.key.caseName;
            if (key != small.key || small.device != Device::Gpu || small.folder != large.folder ||
                small.info.format != large.info.format || !small.counted() || !large.counted()) {
                continue;
            }
            const std::pair step(static_cast<double>(large.info.nnz) /
                                     static_cast<double>(small.info.nnz),
                                 small.timeMs->median / small.iterations());
            if (step.first > 1 && step > best) {
                best = step;
                addRowFacts(facts, "small", data, small);
                addRowFacts(facts, "large", data, large);
                facts["growth"] = roughly(step.first);
            }
        }
    }

    double mostSaved = 0;
    for (const LessonCapture& many : data.captures) {
        for (const LessonCapture& few : data.captures) {
            const double saved = many.perSolve(Lifecycle::Launch) - few.perSolve(Lifecycle::Launch);
            if (subjectOf(many) == subjectOf(few) && many.fact("scope") == few.fact("scope") &&
                few.perSolve(Lifecycle::GraphLaunch) == 0 && saved > mostSaved) {
                mostSaved = saved;
                addCaptureFacts(facts, "many", many);
                addCaptureFacts(facts, "few", few);
            }
        }
    }
    return facts;
}

} // namespace solverscope
