#include "app/gui/jobs/candidate_probe.hpp"

#include "app/gui/jobs/launcher_choice.hpp"
#include "profiler/model/metrics.hpp"
#include "widgets/style/text.hpp"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace solverscope {
namespace {

SettingSpec specFromJson(const QJsonObject& json) {
    const auto text = [&](const char* key) { return json[key].toString().toStdString(); };
    const auto bound = [&](const char* key) {
        return json[key].isDouble() ? std::optional(json[key].toDouble()) : std::nullopt;
    };
    SettingSpec spec{.name = text("name"),
                     .description = text("description"),
                     .defaultValue = text("default"),
                     .choices = toStd(json["choices"].toVariant().toStringList()),
                     .min = bound("min"),
                     .max = bound("max")};
    for (const SettingKind kind : allValues<SettingKind>()) {
        spec.kind = text("kind") == nameOf(kind) ? kind : spec.kind;
    }
    return spec;
}

Candidate candidateFromRow(const QJsonObject& row) {
    const auto text = [&](const Metric& column) {
        return row[toQt(column.key)].toString().toStdString();
    };
    const std::string unavailable = text(metric::kUnavailable);
    Candidate candidate{
        .name = text(metric::kCandidate),
        .description = text(metric::kDescription),
        .device = text(metric::kDevice) == nameOf(Device::Gpu) ? Device::Gpu : Device::Cpu,
        .role = text(metric::kRole) == nameOf(Role::Control) ? Role::Control : Role::Native,
        .unavailable = unavailable.empty() ? std::nullopt : std::optional(unavailable)};
    const QJsonArray specs = row["setting_specs"].toArray();
    for (const auto& json : specs) {
        SettingSpec spec = specFromJson(json.toObject());
        if (spec.name != kPreconditionerSetting) {
            candidate.settings.push_back(std::move(spec));
            continue;
        }
        candidate.preconditioners = spec.choices;
        if (!spec.defaultValue.empty()) {
            candidate.ownPreconditioner = spec.defaultValue;
        }
    }
    return candidate;
}

} // namespace

CandidateProbe::CandidateProbe(QObject* parent) : QObject(parent) {
    connect(&m_process, &CliProcess::ended, this, &CandidateProbe::readAnswer);
    connect(&m_process, &QProcess::readyReadStandardError, this, &CandidateProbe::readRemarks);
}

void CandidateProbe::ask() {
    const LauncherChoice& launcher = chosenLauncher();
    if (std::exchange(m_launcher, launcher.arguments()) != launcher.arguments()) {
        m_known = false;
        abandon();
    }
    m_wanted = true;
    if (!m_known && !m_process.running()) {
        m_abandoned = false;
        emit waiting(launcher.remote() ? "Asking through " + launcher.command + "…"
                                       : "Not yet known: which of these can run on this machine.");
        m_process.launch(QStringList{"candidates", "--json"} + m_launcher);
    }
}

void CandidateProbe::abandon() {
    m_wanted = false;
    m_abandoned = true;
    m_process.stop();
}

void CandidateProbe::readRemarks() {
    if (!m_launcher.isEmpty() && !m_abandoned) {
        emit waiting(m_process.lastMessage());
    }
}

void CandidateProbe::readAnswer(int exitCode, const QString& problem) {
    if (m_abandoned) {
        if (m_wanted) {
            ask();
        }
        return;
    }
    if (exitCode != 0) {
        emit failed(m_process.failureText(exitCode, problem));
        return;
    }
    const QJsonArray rows =
        QJsonDocument::fromJson(m_process.readAllStandardOutput())["rows"].toArray();
    std::vector<Candidate> candidates;
    for (const auto& row : rows) {
        candidates.push_back(candidateFromRow(row.toObject()));
    }
    m_known = !candidates.empty();
    if (m_known) {
        emit answered(candidates);
    } else {
        emit failed("solverscope candidates listed none.");
    }
}

} // namespace solverscope
