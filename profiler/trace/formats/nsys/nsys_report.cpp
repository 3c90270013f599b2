#include "profiler/trace/formats/nsys/nsys_report.hpp"

#include "profiler/trace/formats/event_words.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <initializer_list>
#include <span>
#include <string>
#include <vector>

namespace solverscope {
namespace {

struct CsvUnit {
    std::string_view word;
    int exponent;
    std::int64_t factor = 1;
};

constexpr auto kCsvTimeUnits = std::to_array<CsvUnit>({{"", 0},
                                                       {"ns", 0},
                                                       {"nsec", 0},
                                                       {"us", 3},
                                                       {"usec", 3},
                                                       {"ms", 6},
                                                       {"msec", 6},
                                                       {"s", 9},
                                                       {"sec", 9}});
constexpr auto kCsvSizeUnits = std::to_array<CsvUnit>({{"", 0},
                                                       {"b", 0},
                                                       {"kb", 3},
                                                       {"mb", 6},
                                                       {"gb", 9},
                                                       {"kib", 0, 1 << 10},
                                                       {"mib", 0, 1 << 20},
                                                       {"gib", 0, 1 << 30}});

using Titles = std::initializer_list<std::string_view>;

const Titles kStartTitles{"start", "starttime"};

class NsysHeader {
public:
    explicit NsysHeader(const CsvLines& line) : m_line(line) {
        for (const std::string& cell : line.cells()) {
            m_titles.push_back(foldedWord(cell.substr(0, cell.find('('))));
        }
    }

    [[nodiscard]] std::optional<std::size_t> find(Titles titles) const {
        const auto found = std::ranges::find_first_of(m_titles, titles);
        return found == m_titles.end() ? std::nullopt
                                       : std::optional<std::size_t>(found - m_titles.begin());
    }

    [[nodiscard]] bool has(Titles titles) const { return find(titles).has_value(); }

    [[nodiscard]] AmountColumn amount(Titles titles, std::span<const CsvUnit> units) const {
        const auto position = find(titles);
        const std::string_view cell = m_line.cell(position);
        const std::string_view written = cell.substr(std::min(cell.find('('), cell.size()));
        // The one letter of a unit beyond ASCII is the micro sign, in whatever encoding.
        const bool micro = std::ranges::any_of(written, [](char c) { return (c & 0x80) != 0; });
        const std::string word = (micro ? "u" : "") + foldedWord(written);
        const auto unit = std::ranges::find(units, word, &CsvUnit::word);
        if (unit == units.end()) {
            m_line.fail(fmt::format("the unit of \"{}\" is unknown; run nsys stats with its "
                                    "default units",
                                    cell));
        }
        return {position, unit->exponent, unit->factor};
    }

    [[nodiscard]] std::size_t width() const {
        const auto& cells = m_line.cells();
        return cells.rend() - std::find_if_not(cells.rbegin(), cells.rend(),
                                               [](const auto& cell) { return cell.empty(); });
    }

private:
    const CsvLines& m_line;
    std::vector<std::string> m_titles;
};

/// The report that a header is nearest to, and the columns that it needs but does not have.
struct HeaderMatch {
    NsysReport::Kind kind;
    std::vector<std::string_view> missing;

    void need(bool present, std::string_view columns) {
        if (!present) {
            missing.push_back(columns);
        }
    }
};

HeaderMatch matchTrace(const NsysHeader& header) {
    // The GPU report also has a CorrId, so it must not be taken for calls if it lacks its stream.
    const bool gpu = header.has({"strm", "grdx", "srcmemkd"});
    HeaderMatch match{gpu ? NsysReport::GpuTrace : NsysReport::ApiTrace};
    match.need(header.has(kStartTitles), R"("Start")");
    match.need(header.has({"duration"}), R"("Duration")");
    match.need(header.has({gpu ? "strm" : "corrid"}), gpu ? R"("Strm")" : R"("CorrID")");
    return match;
}

HeaderMatch matchSummary(const NsysHeader& header) {
    const bool calls = header.has({"numcalls", "calls"});
    HeaderMatch match{calls ? NsysReport::ApiSummary : NsysReport::KernelSummary};
    match.need(header.has({"totaltime"}), R"("Total Time")");
    match.need(calls || header.has({"instances"}), R"("Num Calls" or "Instances")");
    return match;
}

/// Empty for the reports that we skip: NVTX ranges, memory operations, and kernels again by grid.
std::optional<HeaderMatch> matchHeader(const NsysHeader& header) {
    if (header.has({"range", "lvl", "operation", "category", "gridxyz"})) {
        return std::nullopt;
    }
    const HeaderMatch trace = matchTrace(header);
    const HeaderMatch summary = matchSummary(header);
    const bool timed = header.has(kStartTitles) || header.has({"duration"});
    HeaderMatch match =
        trace.missing.empty() || (timed && !summary.missing.empty()) ? trace : summary;
    match.need(header.has({"name"}), R"("Name")");
    return match;
}

} // namespace

std::optional<std::int64_t> AmountColumn::read(CsvLines& line) const {
    const auto amount = readSigned(line);
    if (amount >= 0) {
        return amount;
    }
    if (!line.cell(position).empty()) {
        line.reject(*position);
    }
    return std::nullopt;
}

std::optional<std::int64_t> AmountColumn::readSigned(CsvLines& line) const {
    if (factor == 1) {
        return line.number(position, exponent, exponent == 0);
    }
    const auto millionths = line.number(position, 6, false);
    const double amount = 1e-6 * static_cast<double>(millionths.value_or(0)) * double(factor);
    const bool fits = std::abs(amount) < static_cast<double>(kTimeLimitNs);
    return millionths && fits ? std::optional<std::int64_t>(std::llround(amount)) : std::nullopt;
}

std::optional<NsysReport> parseNsysHeader(const CsvLines& line) {
    const NsysHeader header(line);
    const auto match = matchHeader(header);
    if (!match || !match->missing.empty()) {
        return std::nullopt;
    }
    return NsysReport{.kind = match->kind,
                      .width = header.width(),
                      .start = header.amount(kStartTitles, kCsvTimeUnits),
                      .duration = header.amount({"duration"}, kCsvTimeUnits),
                      .total = header.amount({"totaltime"}, kCsvTimeUnits),
                      .least = header.amount({"min", "minimum"}, kCsvTimeUnits),
                      .greatest = header.amount({"max", "maximum"}, kCsvTimeUnits),
                      .bytes = header.amount({"bytes"}, kCsvSizeUnits),
                      .name = header.find({"name"}),
                      .count = header.find({"numcalls", "calls", "instances"}),
                      .share = header.find({"time"}),
                      .result = header.find({"result"}),
                      .correlation = header.find({"corrid"}),
                      .pid = header.find({"pid"}),
                      .tid = header.find({"tid"}),
                      .threadName = header.find({"threadname"}),
                      .device = header.find({"device"}),
                      .stream = header.find({"strm"}),
                      .source = header.find({"srcmemkd"}),
                      .destination = header.find({"dstmemkd"}),
                      .grid = header.find({"grdx"}),
                      .block = header.find({"blkx"}),
                      .registers = header.find({"regtrd"})};
}

std::optional<std::string_view> missingNsysColumn(const CsvLines& line) {
    const auto match = matchHeader(NsysHeader(line));
    return match && match->missing.size() == 1 ? std::optional(match->missing.front())
                                               : std::nullopt;
}

} // namespace solverscope
