// The output of `nsys stats --format csv`: one report or several, with notices between them.

#include "profiler/trace/formats/assembly/trace_assembler.hpp"
#include "profiler/trace/formats/assembly/used_gpus.hpp"
#include "profiler/trace/formats/event_words.hpp"
#include "profiler/trace/formats/export/csv_export.hpp"
#include "profiler/trace/formats/importers.hpp"
#include "profiler/trace/formats/input/decimal.hpp"
#include "profiler/trace/formats/nsys/nsys_report.hpp"
#include "profiler/trace/memory_bound.hpp"
#include "profiler/trace/record/api_names.hpp"
#include "profiler/trace/record/losses.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

namespace solverscope {
namespace {

/// A file with no header within this many bytes is not a report.
constexpr std::uint64_t kMaxPreambleBytes = std::uint64_t{4} << 20;

EventKind kindOfCall(std::string_view name) {
    return normaliseApiName(name).starts_with("cuda") ? EventKind::RuntimeCall
                                                      : EventKind::DriverCall;
}

bool isNsysNotice(std::string_view text) {
    constexpr auto kStarts = std::to_array<std::string_view>(
        {"Processing", "Generating", "Exporting", "Running", "Using", "NOTICE", "SKIPPED", "**"});
    return std::ranges::any_of(kStarts, [&](auto start) { return text.starts_with(start); });
}

class NsysCsvReader {
public:
    explicit NsysCsvReader(CsvLines& lines) : m_lines(lines) {}

    [[nodiscard]] bool sawReport() const { return m_sawReport; }

    /// The missing column of the first header that lacks exactly one.
    [[nodiscard]] std::optional<std::string_view> missingColumn() const { return m_missingColumn; }

    void readLine() {
        const auto& cells = m_lines.cells();
        const auto isNumber = [](const std::string& cell) {
            return !cell.empty() && cell[0] >= '0' && cell[0] <= '9';
        };
        if (std::ranges::any_of(cells, isNumber) && !isNsysNotice(cells[0])) {
            if (m_report && readRow(*m_report)) {
                m_lines.reportFaults(m_import.trace);
            } else if (m_report) {
                m_lines.reportUnreadable(m_import.trace);
            }
        } else if (const auto report = parseNsysHeader(m_lines);
                   report || noteMissingColumn() || isOtherHeader()) {
            endReport();
            m_report = report;
            m_sawReport = m_sawReport || report;
            if (report) {
                m_lines.keepSeparator();
            }
        } else if (m_report && !m_lines.blank() && !m_afterBlank && !isNsysNotice(cells[0])) {
            m_lines.reportUnreadable(m_import.trace);
        } else {
            m_afterBlank = true;
            return;
        }
        m_afterBlank = false;
    }

    std::optional<Trace> finish() {
        endReport();
        if (m_kinds.empty()) {
            return std::nullopt;
        }
        m_lines.reportDamage(m_import.trace);
        Trace& trace = m_import.trace;
        const bool apiTrace = m_kinds.contains(NsysReport::ApiTrace);
        const bool gpuTrace = m_kinds.contains(NsysReport::GpuTrace);
        trace.coverage = {.hostCalls = apiTrace || m_kinds.contains(NsysReport::ApiSummary),
                          .kernels = gpuTrace || m_kinds.contains(NsysReport::KernelSummary),
                          .copies = gpuTrace,
                          .memsets = gpuTrace,
                          .allocations = false,
                          .ranges = false};
        // A summary of events that the file also lists would count them twice.
        std::erase_if(trace.summaries, [&](const EventSummary& summary) {
            return isHostCall(summary.kind) ? apiTrace : gpuTrace;
        });
        nameUsedGpus(trace, m_gpus);
        return m_import.finish();
    }

private:
    bool noteMissingColumn() {
        const auto missing = m_lines.unterminated() ? std::nullopt : missingNsysColumn(m_lines);
        m_missingColumn = m_missingColumn ? m_missingColumn : missing;
        return missing.has_value();
    }

    [[nodiscard]] bool isOtherHeader() const {
        return m_lines.cells().size() > 2 && !m_lines.unterminated() &&
               std::ranges::any_of(m_lines.cells(), [](auto& cell) { return cell.ends_with(')'); });
    }

    bool readRow(const NsysReport& report) {
        const auto& cells = m_lines.cells();
        const std::string_view name = m_lines.cell(report.name);
        if (m_lines.quoteLeftOpen() || cells.size() < report.width || name.empty() ||
            !std::all_of(cells.begin() + static_cast<std::ptrdiff_t>(report.width), cells.end(),
                         [](const std::string& cell) { return cell.empty(); }) ||
            (m_lines.unterminated() && report.name == cells.size() - 1 && isCutName(name))) {
            return false;
        }
        ++m_rows;
        return report.kind == NsysReport::ApiTrace   ? readCall(report, name)
               : report.kind == NsysReport::GpuTrace ? readWork(report, name)
                                                     : readSummary(report, name);
    }

    /// An unterminated last line counts as whole, unless its name is a part of a known name.
    [[nodiscard]] bool isCutName(std::string_view name) const {
        const auto& known = m_import.trace.strings.texts();
        return (name.starts_with('[') && !name.ends_with(']')) ||
               (std::ranges::find(known, name) == known.end() && !classifyApi(name) &&
                std::ranges::any_of(known, [&](auto& text) { return text.starts_with(name); }));
    }

    bool readSummary(const NsysReport& report, std::string_view name) {
        const auto count = wholeAmount(report.count);
        if (!count || *count >= kTimeLimitNs - m_summarised) {
            return false;
        }
        const bool call = report.kind == NsysReport::ApiSummary;
        const EventKind kind = call ? kindOfCall(name) : EventKind::Kernel;
        const auto amount = [&](const AmountColumn& column) {
            return column.read(m_lines).value_or(kUnknown);
        };
        requireCell(report.total.position);
        requireTraceMemory(3 * sizeof(EventSummary));
        m_summarised += *count;
        m_hundredths += std::clamp<std::int64_t>(
            m_lines.peekNumber(report.share, 2, false).value_or(kWhole), 0, kWhole);
        m_summaries.push_back({kind, m_import.name(kind, name), *count, amount(report.total),
                               amount(report.least), amount(report.greatest)});
        return true;
    }

    std::optional<Event> eventOf(const NsysReport& report, EventKind kind, std::string_view name) {
        const auto startNs = report.start.readSigned(m_lines);
        const auto durationNs = report.duration.read(m_lines);
        Event event{kind, m_import.name(kind, name)};
        setEventTime(event, startNs, durationNs);
        event.correlation = static_cast<std::uint32_t>(wholeAmount(report.correlation).value_or(0));
        return startNs || durationNs ? std::optional(event) : std::nullopt;
    }

    bool readCall(const NsysReport& report, std::string_view name) {
        auto event = eventOf(report, kindOfCall(name), name);
        if (!event) {
            return false;
        }
        const std::int64_t pid = m_lines.number(report.pid).value_or(0);
        const std::int64_t tid = m_lines.number(report.tid).value_or(0);
        event->track = m_import.thread(m_import.process(pid, pid), tid);
        event->failed = m_lines.number(report.result).value_or(0) != 0;
        m_import.nameThread(pid, tid, m_lines.cell(report.threadName));
        m_import.trace.events.add(*event);
        return true;
    }

    // Copies are named "[CUDA memcpy Host-to-Device]" or "[CUDA Unified Memory memcpy HtoD]".
    bool readWork(const NsysReport& report, std::string_view name) {
        const std::string word = name.starts_with('[') ? foldedWord(name) : "";
        const EventKind kind = !word.starts_with("cuda")                  ? EventKind::Kernel
                               : word.find("memcpy") != std::string::npos ? EventKind::Copy
                               : word.find("memset") != std::string::npos ? EventKind::Memset
                                                                          : EventKind::Kernel;
        auto event = eventOf(report, kind, name);
        if (!event) {
            return false;
        }
        event->track = m_import.stream(std::nullopt, deviceOf(report.device),
                                       m_lines.number(report.stream).value_or(0));
        if (kind != EventKind::Kernel) {
            requireCell(report.bytes.position);
            // A size that was rounded to 0.000 MB is not known.
            const std::int64_t bytes = report.bytes.read(m_lines).value_or(0);
            event->bytes = bytes > 0 ? bytes : kUnknown;
            event->direction = directionInName(name);
            event->destination = memoryKindOfWord(m_lines.cell(report.destination));
            const MemoryKind source = memoryKindOfWord(m_lines.cell(report.source));
            const bool setsSource =
                kind == EventKind::Memset && event->destination == MemoryKind::Unknown;
            (setsSource ? event->destination : event->source) = source;
        } else {
            // Shared memory is left out, because the report rounds it to kilobytes.
            event->attributes = m_import.trace.attributes.intern(AttributeTexts{
                extentAt(report.grid), extentAt(report.block), m_lines.cell(report.registers)});
        }
        m_import.trace.events.add(*event);
        return true;
    }

    std::string extentAt(std::optional<std::size_t> x) {
        return m_lines.cell(x).empty() ? ""
                                       : fmt::format("[{},{},{}]", m_lines.cell(x),
                                                     m_lines.cell(*x + 1), m_lines.cell(*x + 2));
    }

    // "NVIDIA H100 NVL (0)", or the name or the number alone.
    std::int64_t deviceOf(std::optional<std::size_t> column) {
        const std::string_view text = m_lines.cell(column);
        const std::size_t open = text.rfind('(');
        const std::string_view digits = text.substr(open + 1);
        const auto number = scaledDecimal(digits.substr(0, digits.find(')')));
        const std::int64_t device = std::max(number.value_or(kUnknown), kUnknown);
        const std::string_view model =
            !number ? text : text.substr(0, open == std::string_view::npos ? 0 : open);
        if (const std::size_t last = model.find_last_not_of(' '); last != std::string_view::npos) {
            m_gpus.emplace(device, model.substr(0, last + 1));
        }
        return device;
    }

    std::optional<std::int64_t> wholeAmount(std::optional<std::size_t> column) {
        const auto amount = AmountColumn{column}.read(m_lines);
        if (const auto thousandths = m_lines.peekNumber(column, 3);
            thousandths && *thousandths % 1000 != 0) {
            m_lines.reject(*column);
        }
        return amount;
    }

    void requireCell(std::optional<std::size_t> column) {
        if (column && m_lines.cell(column).empty()) {
            m_lines.reject(*column);
        }
    }

    void endReport() {
        Trace& trace = m_import.trace;
        // osrt_sum and others have the columns of cuda_api_sum.
        const bool otherApi = m_report && m_report->kind == NsysReport::ApiSummary &&
                              std::ranges::none_of(m_summaries, [&](const EventSummary& summary) {
                                  return trace.strings[summary.name].starts_with("cu");
                              });
        if (m_report && !otherApi) {
            m_kinds.insert(m_report->kind);
            trace.summaries.insert(trace.summaries.end(), m_summaries.begin(), m_summaries.end());
            // Each share is rounded to a tenth of a percent, or cut there.
            const bool partial = !m_summaries.empty() && m_hundredths + 10 * m_rows < kWhole;
            if ((partial || m_rows == 0) && trace.losses.empty()) {
                trace.addLoss(loss::kCutShort, 1,
                              fmt::format("its rows make up {}% of the time", m_hundredths / 100));
            }
        }
        m_summaries.clear();
        m_hundredths = m_rows = 0;
    }

    static constexpr std::int64_t kWhole = 10'000;

    CsvLines& m_lines;
    TraceAssembler m_import{"nsys_csv"};
    std::set<NsysReport::Kind> m_kinds;
    GpuModels m_gpus;
    std::int64_t m_summarised = 0;
    bool m_sawReport = false;
    bool m_afterBlank = false;
    std::optional<std::string_view> m_missingColumn;

    std::optional<NsysReport> m_report;
    std::vector<EventSummary> m_summaries;
    std::int64_t m_hundredths = 0; ///< The rows' total share of the time, in 0.01%.
    std::int64_t m_rows = 0;
};

} // namespace

std::optional<Trace> readTraceCsv(ImportSource& source) {
    CsvLines lines(source);
    NsysCsvReader reader(lines);
    while ((reader.sawReport() || source.offset() < kMaxPreambleBytes) && lines.next()) {
        if (!reader.sawReport() && isCsvExportHeader(lines)) {
            return readCsvExport(lines);
        }
        reader.readLine();
    }
    auto trace = reader.finish();
    if (const auto column = reader.missingColumn(); column && !trace) {
        source.fail(fmt::format("the header is like that of `nsys stats`, but has no column {}; "
                                "give the report with all its columns",
                                *column));
    }
    return trace;
}

} // namespace solverscope
