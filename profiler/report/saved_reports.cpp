#include "profiler/report/saved_reports.hpp"

#include "profiler/json/codec.hpp"
#include "profiler/report/render/render.hpp"
#include "profiler/report/report.hpp"

#include <fmt/core.h>

#include <cmath>
#include <deque>

namespace solverscope {
namespace {

bool sameFigure(const std::string& key, const JsonValue& saved, const JsonValue& recomputed) {
    if (saved.is_number() && recomputed.is_number()) {
        // Another machine's logarithms may differ in the last place.
        return std::abs(saved.get<double>() - recomputed.get<double>()) <=
               1e-12 * std::abs(saved.get<double>());
    }
    const bool wording = saved.is_string() && recomputed.is_string() && key != "verdict" &&
                         key != "case" && key != "candidate";
    return wording || saved == recomputed;
}

/// The cells that identify a row. A column that the saved table lacks was added later.
std::string rowIdentity(const JsonValue& row, const JsonValue& saved) {
    JsonValue key;
    for (const char* column : {"source", "case", "candidate", "scope", "mode", "preconditioner",
                               "fused", "algorithm", "reference", "against", "name"}) {
        if (saved.at(0).contains(column)) {
            key.push_back(row.value(column, JsonValue()));
        }
    }
    return dumpJson(key);
}

std::optional<std::string> rowsDifference(const JsonValue& saved, const JsonValue& recomputed) {
    if (saved.size() != recomputed.size()) {
        return fmt::format("it has {} rows, and the samples give {}", saved.size(),
                           recomputed.size());
    }
    std::map<std::string, std::deque<const JsonValue*>> unmatched;
    for (const JsonValue& row : recomputed) {
        unmatched[rowIdentity(row, saved)].push_back(&row);
    }
    for (std::size_t row = 0; row < saved.size(); ++row) {
        auto& matches = unmatched[rowIdentity(saved.at(row), saved)];
        if (matches.empty()) {
            return fmt::format("the samples give no row with the key of row {}", row + 1);
        }
        for (const auto& cell : saved.at(row).items()) {
            const JsonValue value = matches.front()->value(cell.key(), JsonValue());
            if (!sameFigure(cell.key(), cell.value(), value)) {
                return fmt::format("{} in row {} is {:.60}, and the samples give {:.60}",
                                   cell.key(), row + 1, dumpJson(cell.value()), dumpJson(value));
            }
        }
        matches.pop_front();
    }
    return std::nullopt;
}

} // namespace

std::map<std::string, std::string> savedReports(const Evidence& evidence) {
    const Report report = fullReport({&evidence, 1});
    return {{"report.md", render(report, OutputFormat::Markdown)},
            {"report.json", render(report, OutputFormat::Json)}};
}

std::optional<std::string> figureDifference(std::string_view saved, std::string_view recomputed) {
    const JsonValue tables = parseJson(recomputed).at("tables");
    try {
        const JsonValue report = parseJson(saved);
        checkVersion(report, "solverscope-report", 1);
        for (const auto& table : report.at("tables").items()) {
            const JsonValue rows =
                tables.contains(table.key()) ? tables[table.key()]["rows"] : JsonValue::array();
            // Releases differ in the facts that they list.
            const bool ofFacts = table.key() == "environment" || table.key() == "identities";
            if (const auto difference =
                    ofFacts ? std::nullopt : rowsDifference(table.value().at("rows"), rows)) {
                return fmt::format("table {}: {}", table.key(), *difference);
            }
        }
    } catch (const JsonValue::exception&) {
        return "it is not laid out as a report";
    }
    return std::nullopt;
}

} // namespace solverscope
