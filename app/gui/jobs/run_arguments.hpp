#pragma once

#include "profiler/model/ab_design.hpp"
#include "profiler/model/plan.hpp"

#include <QStringList>

namespace solverscope {

struct AbChoice {
    QString baseline; ///< A worker's command; with neither, it is a self-test.
    QString current;  ///< Empty: this build's worker.
    VerdictRules rules;
};

/// A campaign to start: the arguments of `solverscope` but for any launcher, and their folder.
struct RunRequest {
    QStringList arguments;
    QString folder;
};

/// Runs `plan` into `folder`: the preset that the plan is named after, and each choice of the plan
/// page that differs from it, then `more`. Throws Error for an A/B that lacks a worker.
RunRequest runRequest(const Plan& plan, const QStringList& more, const QString& folder,
                      const std::optional<AbChoice>& ab = {});

/// The command with these arguments, ready to paste into a shell.
QString commandText(const QStringList& arguments);

/// A time-stamped folder below the user's data location that does not exist yet.
QString freshEvidenceFolder();

/// The folder that holds those.
QString evidenceHome();

} // namespace solverscope
