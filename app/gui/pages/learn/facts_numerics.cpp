// The lessons on what the iteration does.

#include "app/gui/pages/learn/lesson_data.hpp"

#include "profiler/report/table.hpp"
#include "widgets/style/text.hpp"

#include <algorithm>
#include <functional>

namespace solverscope {
namespace {

QString normText(double norm) {
    return toQt(displayText(norm, Notation::Scientific));
}

void addGateFacts(Facts& facts, const QString& prefix, const LessonData& data,
                  const LessonRow& row) {
    addRowFacts(facts, prefix, data, row);
    facts[prefix + "_residual"] = normText(row.solve->gate.residual);
    facts[prefix + "_threshold"] = normText(row.solve->gate.threshold);
    facts[prefix + "_excess"] = roughly(row.solve->gate.residual / row.solve->gate.threshold);
    facts[prefix + "_status"] = QString(row.solve->work.statusText()).replace('_', ' ');
}

/// The first recursive residual that met the threshold while the true one after it did not.
History::const_iterator falseClaim(const LessonRow& row) {
    const double threshold = row.solve->gate.threshold;
    return std::ranges::adjacent_find(row.history, [&](const auto& claim, const auto& truth) {
        return claim.kind == ResidualKind::Recursive && claim.norm <= threshold &&
               truth.kind != ResidualKind::Recursive && truth.norm > threshold;
    });
}

using RowPair = std::pair<const LessonRow*, const LessonRow*>;

/// The pairs of counted rows of one system and one native solver that are `related`, from the
/// smallest ratio of the first's iterations to the second's to the largest.
std::vector<RowPair>
relatedRows(const LessonData& data,
            const std::function<bool(const LessonRow&, const LessonRow&)>& related) {
    std::vector<RowPair> pairs;
    for (const LessonRow& a : data.rows) {
        for (const LessonRow& b : data.rows) {
            if (a.counted() && b.counted() && a.role == Role::Native && !a.history.empty() &&
                a.key.candidate == b.key.candidate && a.info.inputHash == b.info.inputHash &&
                a.solve->gate.threshold == b.solve->gate.threshold && related(a, b)) {
                pairs.emplace_back(&a, &b);
            }
        }
    }
    std::ranges::sort(pairs, {}, [](const RowPair& pair) {
        return pair.first->iterations() / pair.second->iterations();
    });
    return pairs;
}

} // namespace

Facts residualFacts(const LessonData& data) {
    Facts facts;
    for (const LessonRow& row : data.rows) {
        if (!row.solve) {
            continue;
        }
        const auto claim = falseClaim(row);
        if (row.gatePassed && !row.history.empty() && claim == row.history.end()) {
            addGateFacts(facts, "easy", data, row);
        } else if (claim != row.history.end()) {
            addGateFacts(facts, "hard", data, row);
            facts["claim_iteration"] = QString::number(claim->iteration);
            facts["claim_recursive"] = normText(claim->norm);
            facts["claim_true"] = normText(std::next(claim)->norm);
        } else if (!row.solve->gate.passed && row.solve->work.status == Status::Converged) {
            addGateFacts(facts, "hopeful", data, row);
        }
    }
    return facts;
}

Facts restartFacts(const LessonData& data) {
    Facts facts;
    const auto preconditioned =
        relatedRows(data, [](const LessonRow& plain, const LessonRow& jacobi) {
            Configuration with = plain.key.configuration;
            with.preconditioner = kJacobi;
            return plain.folder == jacobi.folder && plain.info.residualRefresh == 0 &&
                   plain.key.configuration != with && jacobi.key.configuration == with;
        });
    if (!preconditioned.empty()) {
        addRowFacts(facts, "plain", data, *preconditioned.back().first);
        addRowFacts(facts, "jacobi", data, *preconditioned.back().second);
    }
    if (preconditioned.size() > 1) {
        addRowFacts(facts, "least_plain", data, *preconditioned.front().first);
        addRowFacts(facts, "least_jacobi", data, *preconditioned.front().second);
    }
    const auto restarted = relatedRows(data, [](const LessonRow& with, const LessonRow& without) {
        return with.key == without.key && with.info.residualRefresh > 0 &&
               without.info.residualRefresh == 0 &&
               with.key.configuration.preconditioner == kNoPreconditioner;
    });
    if (!restarted.empty()) {
        const auto [with, without] = restarted.back();
        addRowFacts(facts, "restarted", data, *with);
        addRowFacts(facts, "straight", data, *without);
        facts["refresh"] = QString::number(with->info.residualRefresh);
        facts["restarts"] = QString::number(
            std::ranges::count(with->history, ResidualKind::Restart, &ResidualPoint::kind));
    }
    return facts;
}

} // namespace solverscope
