#pragma once

#include "profiler/model/ab_design.hpp"
#include "profiler/model/plan.hpp"

#include <QStringList>

namespace solverscope {

struct AbChoice {
    QString baseline; ///< A worker's command; with neither, it is a self-test.
    QString current;  ///< Empty: this build's worker.
    VerdictRules rules;
    /// The baseline and the current variant, which stand in place of the workers.
    std::optional<std::pair<Variant, Variant>> variants;
    std::optional<int> seconds; ///< The time limit; empty: the default.
};

struct CommandChoice {
    QString baseline;
    QString current;
    QString check;
    QString range;
    QString labels; ///< KEY=VALUE words, quoted as in a shell.
    bool capture = false;
};

struct TuneChoice {
    int solves = 1;
    std::optional<int> seconds;
    bool allCandidates = true; ///< Otherwise it tries only those of the plan.
};

/// A plan that the command line can name, so that it has to give only the changes.
struct NamedPlan {
    Plan plan;
    QStringList arguments; ///< --preset NAME or --plan FILE; none for the defaults of Plan.
};

/// A campaign to start: the arguments of `solverscope` but for any launcher, and their folder.
struct RunRequest {
    QStringList arguments;
    QString folder;

    [[nodiscard]] bool tunes() const { return arguments.value(0) == "tune"; }
};

/// Runs `plan` into `folder`: `base`, each choice of the plan page that differs from it, and then
/// `more`. If no option can make one of those changes, such as from a number of rounds to fitted
/// rounds, the arguments give the whole plan instead. Throws Error for an A/B that cannot run.
RunRequest runRequest(const Plan& plan, const NamedPlan& base, const QStringList& more,
                      const QString& folder, const std::optional<AbChoice>& ab = {});

/// An A/B of two commands, with the rules and the time limit of `ab`. Throws Error if one is
/// missing.
RunRequest commandsRequest(const CommandChoice& commands, const AbChoice& ab,
                           const QStringList& more, const QString& folder);

/// Tunes the first case of `plan`. The plan's variants are tried too.
RunRequest tuneRequest(const Plan& plan, const TuneChoice& choice, const QStringList& more,
                       const QString& folder);

/// The command with these arguments, ready to paste into a shell.
QString commandText(const QStringList& arguments);

/// A time-stamped folder below the user's data location that does not exist yet.
QString freshEvidenceFolder();

/// The folder that holds those.
QString evidenceHome();

} // namespace solverscope
