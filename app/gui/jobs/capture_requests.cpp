#include "app/gui/jobs/capture_requests.hpp"

#include "app/gui/jobs/launcher_choice.hpp"
#include "app/gui/jobs/run_arguments.hpp"
#include "profiler/analysis/medians.hpp"
#include "profiler/analysis/strict/causes.hpp"
#include "solverscope/problems.hpp"
#include "widgets/style/text.hpp"

#include <QCryptographicHash>
#include <QDir>
#include <QLocale>
#include <QRegularExpression>

#include <algorithm>

namespace solverscope {
namespace {

/// A text setting may name files, so it is never taken from evidence. Since the evidence could lie
/// about a setting's kind, the value also has to be a plain word or a number.
std::optional<std::string> untrustedSetting(const Candidate& candidate) {
    static const QRegularExpression plain(R"(\A(-?[0-9.]|[A-Za-z])[A-Za-z0-9.+_-]*\z)");
    const std::vector<SettingSpec> specs = settingsOf(candidate);
    for (const auto& [name, value] : candidate.chosen) {
        const auto spec = std::ranges::find(specs, name, &SettingSpec::name);
        if (spec == specs.end() || spec->kind == SettingKind::Text ||
            !plain.match(toQt(name)).hasMatch() || !plain.match(toQt(value)).hasMatch()) {
            return name;
        }
    }
    return std::nullopt;
}

/// Each value is joined to its option, so that no name from a file can pass for another option.
QStringList captureArguments(const Campaign& campaign, const RowKey& key, const QDir& folder) {
    const Plan& plan = campaign.plan;
    const CaseInfo* info = campaign.findCase(key.caseName);
    const auto index = static_cast<std::size_t>(info - campaign.cases.data());
    const CaseSource source =
        index < plan.cases.size() ? plan.cases[index] : CaseSource{key.caseName};
    QStringList arguments{"trace", "capture"};
    const auto add = [&](const char* option, const QString& value) {
        arguments << QString("--%1=").arg(option) + value;
    };
    add("case",
        isBuiltInCase(source.matrix) ? toQt(source.matrix) : folder.filePath(toQt(source.matrix)));
    for (const auto& [option, file] : {std::pair{"rhs", source.rhs}, {"x0", source.x0}}) {
        if (file) {
            add(option, folder.filePath(toQt(*file)));
        }
    }
    const Configuration& configuration = key.configuration;
    if (source.nearNull && configuration.preconditioner == kAmg) {
        add("near-null", folder.filePath(toQt(*source.nearNull)));
    }
    const Candidate& candidate = *campaign.findCandidate(key.candidate);
    add("candidate", toQt(candidate.variantOf.value_or(candidate.name)));
    for (const auto& [name, value] : candidate.chosen) {
        if (name != kPreconditionerSetting) {
            add("set", toQt(name) + '=' + toQt(value));
        }
    }
    add("scope", nameOf(configuration.scope));
    if (configuration.mode) {
        add("mode", nameOf(*configuration.mode));
    }
    add("preconditioner", toQt(configuration.preconditioner));
    add("algorithm", nameOf(configuration.algorithm));
    add("rtol", QString::number(plan.rtol, 'g', QLocale::FloatingPointShortest));
    add("atol", QString::number(plan.atol, 'g', QLocale::FloatingPointShortest));
    add("maxiter", QString::number(info->maxIterations));
    add("residual-refresh", QString::number(info->residualRefresh));
    add("seed", QString::number(plan.seed));
    add("threads", QString::number(plan.threads));
    add("device", QString::number(plan.device));
    return arguments + chosenLauncher().arguments();
}

void locateCapture(CaptureRequest& request, const Evidence& evidence, const RowKey& key,
                   const QDir& folder) {
    request.origin = originOf(evidence, key);
    if (const Capture* capture = typicalCapture(evidence, key);
        capture != nullptr && folder.exists(toQt(*capture->traceFile))) {
        request.path = folder.filePath(toQt(*capture->traceFile));
        request.identity = capture->identity;
        return;
    }
    if (evidence.campaign.commands) {
        request.problem = "no command is taken from evidence. Run the A/B with captures turned on.";
        return;
    }
    if (const auto setting = untrustedSetting(*evidence.campaign.findCandidate(key.candidate))) {
        request.problem = "its setting " + toQt(*setting) +
                          " is text, which may name files and is never taken from "
                          "evidence. If you trust it, record the capture on the Tools page.";
        return;
    }
    request.arguments = captureArguments(evidence.campaign, key, folder);
    // Another campaign may have measured another build, so it gets captures of its own.
    const QString identity = toQt(evidence.campaign.started) + request.arguments.join('\n');
    const QByteArray hash = QCryptographicHash::hash(identity.toUtf8(), QCryptographicHash::Sha256);
    request.path = evidenceHome() + "/captures/" + hash.toHex().left(16) + ".sstrace";
    request.arguments << "--output=" + request.path;
}

} // namespace

std::vector<CaptureRequest> captureRequests(const Results& results, const RowSet& selection) {
    std::vector<CaptureRequest> requests;
    for (const auto& [source, index, evidence] : sourcesOf(results.folders)) {
        const QDir folder = QDir(results.paths[static_cast<qsizetype>(index)]).absolutePath();
        for (const MedianRow& row : medianRows(evidence)) {
            if (!selection.contains(rowName(row.key, source))) {
                continue;
            }
            CaptureRequest& request = requests.emplace_back();
            request.label = (source.empty() ? "" : toQt(source) + ": ") + toQt(label(row.key));
            if (row.device == Device::Gpu || evidence.campaign.commands) {
                locateCapture(request, evidence, row.key, folder);
            } else {
                request.problem = "a capture traces CUDA, and this ran on the CPU. Rounds, "
                                  "Convergence and the throughput table say more about it.";
            }
        }
    }
    return requests;
}

} // namespace solverscope
