#include "profiler/report/strict/strict_report.hpp"

#include "profiler/analysis/strict/noise.hpp"
#include "profiler/json/codec.hpp"
#include "profiler/report/render/render.hpp"
#include "profiler/report/strict/cause_tables.hpp"
#include "profiler/report/strict/strict_tables.hpp"
#include "profiler/report/tables/cells.hpp"
#include "profiler/report/tables/headlines.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace solverscope {
namespace {

std::string verdictSentence(const Comparison& comparison) {
    const auto text = [&](Verdict verdict) {
        return verdictText(verdict, comparison.rules.maxRegression);
    };
    std::vector<std::string> tally;
    for (const Verdict verdict : {Verdict::Failed, Verdict::Regression, Verdict::Inconclusive,
                                  Verdict::Within, Verdict::Faster}) {
        if (const auto count = std::ranges::count(comparison.rows, verdict, &StrictRow::verdict)) {
            tally.push_back(fmt::format("{} {}", count, text(verdict)));
        }
    }
    if (tally.empty()) {
        return fmt::format("Verdict: {}, since there is no row.", text(comparison.verdict));
    }
    const std::vector<std::string>& gateOn = comparison.rules.gateOn;
    std::string sentence = fmt::format(
        "Verdict: {}{}. Of {}: {}.", text(comparison.verdict),
        gateOn.empty() ? "" : fmt::format(", from the rows of {}", fmt::join(gateOn, ", ")),
        counted(std::ssize(comparison.rows), "row"), fmt::join(tally, ", "));
    if (comparison.nativeVerdict &&
        std::ranges::count(comparison.rows, Role::Control, &StrictRow::role) > 0) {
        sentence += fmt::format(" Native rows alone: {}. With the controls: {}.",
                                text(*comparison.nativeVerdict), text(comparison.batchVerdict));
    }
    return sentence;
}

bool controlsRegressed(const Comparison& comparison, const StrictRow& row) {
    return std::ranges::any_of(row.controls, [&](std::size_t place) {
        return comparison.rows[place].verdict == Verdict::Regression;
    });
}

/// Names the first few, and counts the rest.
template <class Describe>
void nameRows(std::vector<std::string>& sentences, std::string_view heading,
              const std::vector<StrictRow>& rows, Describe describe) {
    constexpr std::size_t kNamed = 3;
    std::vector<std::string> named;
    for (const StrictRow& row : rows) {
        if (const std::string text = describe(row); !text.empty()) {
            named.push_back(label(row.key) + ": " + text);
        }
    }
    for (std::size_t i = 0; i < std::min(named.size(), kNamed); ++i) {
        sentences.push_back(fmt::format("{} {}.", heading, named[i]));
    }
    if (named.size() > kNamed) {
        sentences.push_back(
            fmt::format("{} {} more; see the table.", heading, named.size() - kNamed));
    }
}

void addCaveats(std::vector<std::string>& sentences, const Comparison& comparison) {
    const std::vector<StrictRow>& rows = comparison.rows;
    const auto regressedTogether = std::ranges::count_if(rows, [&](const StrictRow& row) {
        return row.verdict == Verdict::Regression && controlsRegressed(comparison, row);
    });
    if (regressedTogether > 0) {
        sentences.push_back(fmt::format("The controls regressed too, beside {}, so the machine may "
                                        "have changed. No ratio is corrected for that.",
                                        counted(regressedTogether, "regressed row")));
    }
    const auto narrow = std::ranges::count_if(rows, [](const StrictRow& row) {
        return row.interval && std::min(std::ssize(row.a.processMediansMs),
                                        std::ssize(row.b.processMediansMs)) < kTrustedBlocks;
    });
    if (narrow > 0) {
        sentences.push_back(
            fmt::format("The intervals of {} are too narrow: with fewer than {} blocks "
                        "(processes) per side, they overstate certainty.",
                        counted(narrow, "row"), kTrustedBlocks));
    }
    if (std::ranges::any_of(rows, [](const StrictRow& row) {
            return row.interval &&
                   std::min(row.a.processMediansMs.size(), row.b.processMediansMs.size()) == 1;
        })) {
        sentences.emplace_back("One process per side hides the noise between processes, which "
                               "often dominates. Give each side several runs.");
    }
    if (comparison.unfinished) {
        sentences.emplace_back("Blocks are missing, so the verdict is inconclusive at best.");
    }
    if (!rows.empty() && std::ranges::none_of(rows, [](const StrictRow& row) {
            return row.key.configured || row.a.outputCheck || row.b.outputCheck ||
                   (row.a.timeMs && row.b.timeMs);
        })) {
        sentences.emplace_back("Imported rows are paired by name. Use hyperfine's --command-name "
                               "to name two commands alike.");
    }
    if (const auto row = std::ranges::find(rows, false, &StrictRow::gated); row != rows.end()) {
        sentences.emplace_back(row->a.outputCheck || row->b.outputCheck
                                   ? "The commands are ungated: nothing has checked their output. "
                                     "--check-command does that."
                                   : "Imported rows are ungated: nothing has checked that both "
                                     "sides did the same work, or did it right.");
    }
    if (const auto contended = std::ranges::count_if(rows, &StrictRow::contendedBlocks);
        contended > 0 && !comparison.paired) {
        sentences.push_back(
            fmt::format("Contended blocks still count in {}.", counted(contended, "row")));
    }
    if (comparison.sharesSamples) {
        sentences.emplace_back("The same samples are on both sides.");
    }
}

} // namespace

std::vector<std::string> strictHeadlines(const Comparison& comparison) {
    std::vector<std::string> sentences{verdictSentence(comparison)};
    nameRows(sentences, "At equal true residual,", comparison.rows, [&](const StrictRow& row) {
        if (!row.baseline || !row.interval) {
            return std::string();
        }
        const bool proven = row.interval->high < 1 || row.interval->low > 1;
        return fmt::format("for {} it is {} than {}{}", judgedTimeText(comparison.rules),
                           speedText(*row.ratio), *row.baseline,
                           proven ? "" : ", which is within the noise");
    });
    const auto reasons = [](const StrictRow& row) {
        return fmt::format("{}", fmt::join(row.reasons, "; "));
    };
    nameRows(sentences, "Comparison failed for", comparison.rows, [&](const StrictRow& row) {
        return row.verdict == Verdict::Failed ? reasons(row) : "";
    });
    nameRows(sentences, "Regression in", comparison.rows, [](const StrictRow& row) {
        return row.verdict == Verdict::Regression ? "B/A is " + ratioText(row) : "";
    });
    nameRows(sentences, "Proven faster:", comparison.rows, [](const StrictRow& row) {
        return row.verdict == Verdict::Faster && !row.baseline && row.decides
                   ? fmt::format("B is {}, and B/A is {}", speedText(*row.ratio), ratioText(row))
                   : "";
    });
    nameRows(sentences, "The machine may have changed, so there is no verdict for", comparison.rows,
             [&](const StrictRow& row) { return row.machineChanged ? row.reasons.back() : ""; });
    if (const auto time = timeToSettle(comparison); time && !comparison.unfinished) {
        sentences.push_back(fmt::format(
            "About {} more would probably settle it, unless B/A is very close to {:.5g}: use "
            "--time-limit {:.0f}.",
            wording::duration(1e9 * std::ceil(time->moreSeconds)),
            1 + comparison.rules.maxRegression,
            std::ceil(1.2 * (time->spentSeconds + time->moreSeconds))));
    }
    nameRows(sentences, "No interval for", comparison.rows, [&](const StrictRow& row) {
        return row.verdict != Verdict::Failed && !row.interval ? reasons(row) : "";
    });
    nameRows(sentences, "Samples left out of", comparison.rows, [&](const StrictRow& row) {
        return row.interval && row.a.omitted + row.b.omitted > 0 ? reasons(row) : "";
    });
    nameRows(sentences, "Not repeated, so the original's verdict stands for",
             comparison.unconfirmed, [&](const StrictRow& row) {
                 return verdictText(row.verdict, comparison.rules.maxRegression);
             });
    addCaveats(sentences, comparison);
    return sentences;
}

std::vector<std::string> noiseHeadlines(const Comparison& comparison) {
    std::vector<double> floors;
    std::vector<double> blocks;
    for (const StrictRow& row : comparison.rows) {
        if (const auto noise = noiseOf(row, comparison.rules.maxRegression);
            noise && row.role == Role::Native) {
            floors.push_back(100 * noise->floor);
            blocks.push_back(static_cast<double>(noise->blocksNeeded));
        }
    }
    if (floors.empty()) {
        return {"Self-test: the noise floor needs a row under test that has an interval."};
    }
    return {fmt::format(
        "Self-test: this machine's noise floor is {:.1f}% in the median row and "
        "{:.1f}% in the worst. A {} budget needs about {:.0f} blocks per side, or {:.0f} "
        "for the worst row.",
        median(floors), spread(floors).max, percentText(comparison.rules.maxRegression),
        median(blocks), spread(blocks).max)};
}

std::string comparisonJson(const Comparison& comparison, const std::vector<std::string>& headlines,
                           const std::vector<TracedDifference>& traced) {
    const VerdictRules& rules = comparison.rules;
    const auto time = timeToSettle(comparison);
    const auto text = [&](const std::optional<Verdict>& verdict) {
        return verdict ? JsonValue(verdictText(*verdict, rules.maxRegression)) : JsonValue();
    };
    JsonValue body{{"verdict", text(comparison.verdict)},
                   {"batch_verdict", text(comparison.batchVerdict)},
                   {"native_verdict", text(comparison.nativeVerdict)},
                   {"max_regression", rules.maxRegression},
                   {"gate_on", rules.gateOn},
                   {"simultaneous", rules.simultaneous},
                   {"basis", nameOf(rules.basis)},
                   {"phase", nameOf(rules.phase)},
                   {"solves", rules.solves},
                   {"paired", comparison.paired},
                   {"seconds_to_settle", time ? JsonValue(time->moreSeconds) : JsonValue()},
                   {"causes", parseJson(render(causesTable(traced), OutputFormat::Json))["rows"]},
                   {"headlines", headlines}};
    const JsonValue table = parseJson(render(strictTable(comparison), OutputFormat::Json));
    for (const char* field : {"caption", "columns", "rows"}) {
        body[field] = table[field];
    }
    return dumpJson(versioned("solverscope-comparison", 1, body), 1) + "\n";
}

} // namespace solverscope
