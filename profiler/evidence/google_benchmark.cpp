#include "profiler/evidence/google_benchmark.hpp"

#include "profiler/evidence/benchmark_fields.hpp"

#include <fmt/core.h>

#include <array>
#include <set>

namespace solverscope {
namespace {

/// Old files mark an aggregate only by its name's ending. Empty for a repetition.
std::optional<std::string> aggregatedName(const JsonValue& row) {
    const std::string name = textOf(row, "name");
    const std::string type = textOf(row, "run_type");
    if (type == "aggregate" && !textOf(row, "run_name").empty()) {
        return textOf(row, "run_name");
    }
    for (const std::string_view ending : {"_mean", "_median", "_stddev", "_cv", "_BigO", "_RMS"}) {
        if (type != "iteration" && name.ends_with(ending)) {
            return name.substr(0, name.size() - ending.size());
        }
    }
    return type == "aggregate" ? std::optional(name) : std::nullopt;
}

double unitMsOf(const JsonValue& row) {
    static constexpr std::array kUnits{"ns", "us", "ms", "s"};
    constexpr std::array kInMs{1e-6, 1e-3, 1.0, 1e3};
    return kInMs[row.contains("time_unit") ? findName("time_unit", kUnits, textOf(row, "time_unit"))
                                           : 0];
}

/// Finds the benchmark that each row of a Google Benchmark file belongs to, in the file's order.
class GoogleBenchmarks {
public:
    ImportedBenchmark& ofAggregate(const JsonValue& row, const std::string& name) {
        Instance& instance = instanceOf(row, name, false);
        instance.aggregated = true;
        return m_all[instance.place];
    }

    /// A repetition begins another benchmark of its name if its index has been seen, or if it has
    /// a time and follows the aggregates.
    ImportedBenchmark& ofRepetition(const JsonValue& row, bool timed) {
        const std::string name = textOf(row, "name");
        const JsonValue& index = member(row, "repetition_index");
        const Instance& last = instanceOf(row, name, false);
        Instance& instance = instanceOf(
            row, name, (timed && last.aggregated) || last.repetitions.contains(dumpJson(index)));
        if (!index.is_null()) {
            instance.repetitions.insert(dumpJson(index));
        }
        return m_all[instance.place];
    }

    std::vector<ImportedBenchmark> take() { return std::move(m_all); }

private:
    struct Instance {
        std::size_t place = 0;
        std::set<std::string> repetitions;
        bool aggregated = false;
    };

    Instance& instanceOf(const JsonValue& row, const std::string& name, bool another) {
        const auto [found, isNew] =
            m_latest.try_emplace({name, dumpJson(member(row, "family_index")),
                                  dumpJson(member(row, "per_family_instance_index"))});
        if (isNew || another) {
            found->second = {m_all.size()};
            m_all.push_back({name});
        }
        return found->second;
    }

    std::vector<ImportedBenchmark> m_all;
    std::map<std::array<std::string, 3>, Instance> m_latest;
};

} // namespace

std::vector<ImportedBenchmark> readGoogleBenchmark(const JsonValue& rows) {
    GoogleBenchmarks all;
    for (const JsonValue& row : rows) {
        const std::string name = textOf(row, "name");
        if (const auto aggregated = aggregatedName(row)) {
            // A complexity fit belongs to a family, not to one benchmark.
            if (name.ends_with("_BigO") || name.ends_with("_RMS")) {
                continue;
            }
            if (ImportedBenchmark& of = all.ofAggregate(row, *aggregated); of.processesMs.empty()) {
                of.omissions.emplace_back(
                    "aggregates are not samples; keep the repetitions in the file");
            }
        } else if (member(row, "error_occurred") == true || member(row, "skipped") == true) {
            all.ofRepetition(row, false)
                .omissions.push_back(
                    fmt::format("a repetition that failed or was skipped is left out ({}{})",
                                textOf(row, "error_message"), textOf(row, "skip_message")));
        } else {
            addSample(all.ofRepetition(row, true), member(row, "real_time"), unitMsOf(row), false);
        }
    }
    return all.take();
}

} // namespace solverscope
