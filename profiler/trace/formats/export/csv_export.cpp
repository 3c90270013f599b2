#include "profiler/trace/formats/export/csv_export.hpp"

#include "profiler/trace/formats/assembly/trace_assembler.hpp"
#include "profiler/trace/formats/event_words.hpp"
#include "profiler/trace/formats/export/export_assembler.hpp"
#include "profiler/trace/formats/input/decimal.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <map>

namespace solverscope {
namespace {

constexpr auto kExportColumns = std::to_array<std::string_view>(
    {"record",  "kind",      "name",          "start_ns",    "duration_ns",  "pid",
     "thread",  "device",    "stream",        "correlation", "graph",        "bytes",
     "address", "direction", "source",        "destination", "failed",       "track",
     "process", "count",     "min_ns",        "max_ns",      "value",        "grid",
     "block",   "registers", "shared_memory", "occupancy",   "input_shapes", "input_types",
     "stack",   "caller",    "file",          "line",        "own",          "module",
     "build_id"});

bool isTextColumn(std::string_view column) {
    constexpr auto kTextColumns =
        std::to_array<std::string_view>({"name", "value", "file", "module", "build_id"});
    return std::ranges::count(kTextColumns, column) + std::ranges::count(kAttributeKeys, column) >
           0;
}

bool isNumberColumn(std::string_view column) {
    constexpr auto kWordColumns = std::to_array<std::string_view>(
        {"record", "kind", "address", "direction", "source", "destination"});
    return !isTextColumn(column) && std::ranges::count(kWordColumns, column) == 0;
}

/// Quoted, on one line, and behind an apostrophe if a spreadsheet would run it as a formula.
std::string textCell(std::string_view text) {
    const std::size_t guarded = text.find_first_of("=+-@'");
    const bool guard =
        guarded != std::string_view::npos && guarded == text.find_first_not_of(" \t");
    std::string cell = guard ? "\"'" : "\"";
    for (const char c : text) {
        cell += c == '"'    ? "\"\""
                : c == '\\' ? "\\\\"
                : c == '\n' ? "\\n"
                : c == '\r' ? "\\r"
                            : std::string(1, c);
    }
    return text.empty() ? std::string() : cell + '"';
}

std::string textOfCell(std::string_view cell) {
    std::string text;
    for (std::size_t i = cell.starts_with('\'') ? 1 : 0; i < cell.size(); ++i) {
        const bool escaped = cell[i] == '\\' && i + 1 < cell.size();
        const char c = cell[escaped ? ++i : i];
        text += escaped && c == 'n' ? '\n' : escaped && c == 'r' ? '\r' : c;
    }
    return text;
}

std::string noteRow(ExportNote note) {
    std::string row;
    for (const std::string_view column : kExportColumns) {
        const std::string& text = note[std::string(column)];
        row += (isTextColumn(column) ? textCell(text) : text) + ',';
    }
    row.back() = '\n';
    return row;
}

class CsvExportReader {
public:
    explicit CsvExportReader(CsvLines& lines) : m_lines(lines), m_width(lines.cells().size()) {
        for (const std::string_view title : kExportColumns) {
            const auto found = std::ranges::find(lines.cells(), foldedWord(title), foldedWord);
            if (found != lines.cells().end()) {
                m_columns[title] = found - lines.cells().begin();
            }
        }
        std::ranges::transform(kDetailKeys, m_details.begin(),
                               [&](std::string_view key) { return m_columns[key]; });
        std::ranges::transform(kAttributeKeys, m_attributes.begin(),
                               [&](std::string_view key) { return m_columns[key]; });
    }

    Trace read() {
        m_lines.keepSeparator();
        while (m_lines.next()) {
            const bool whole = !m_lines.quoteLeftOpen() &&
                               (!m_lines.unterminated() || m_lines.cells().size() >= m_width);
            if (m_lines.blank()) {
                continue;
            }
            if (whole && readRow()) {
                m_lines.reportFaults(m_export.trace);
            } else {
                m_lines.reportUnreadable(m_export.trace);
            }
        }
        m_lines.reportDamage(m_export.trace);
        return m_export.finish();
    }

private:
    bool readRow() {
        const std::string_view record = m_lines.cell(m_columns["record"]);
        if (record == "event") {
            return readEvent();
        }
        if (record == "sample") {
            return m_export.addSample(
                m_lines.cell(m_columns["name"]), wholeNumber(digitsOf(m_columns["device"])),
                m_lines.number(m_columns["start_ns"]), wholeNumber(digitsOf(m_columns["count"])));
        }
        ExportNote note;
        for (const auto& [title, column] : m_columns) {
            note[std::string(title)] =
                isNumberColumn(title) ? digitsOf(column) : textOfCell(m_lines.cell(column));
        }
        return m_export.read(note);
    }

    bool readEvent() {
        const auto kind = kindOfCategory(m_lines.cell(m_columns["kind"]));
        const auto track = m_lines.number(m_columns["track"]);
        std::array<std::string_view, Detail::Count> details;
        std::ranges::transform(m_details, details.begin(),
                               [&](auto column) { return m_lines.cell(column); });
        std::array<std::string, Detail::Bytes + 1> numbers;
        for (const std::size_t detail : {Detail::Correlation, Detail::Graph, Detail::Bytes}) {
            numbers[detail] = digitsOf(m_details[detail]);
            details[detail] = numbers[detail];
        }
        std::array<std::string, Attribute::Count> texts;
        AttributeTexts attributes;
        for (std::size_t i = 0; i < Attribute::Count; ++i) {
            attributes[i] = texts[i] = textOfCell(m_lines.cell(m_attributes[i]));
        }
        Event event;
        if (!kind || !track || !readDetails(details, event) ||
            !m_export.readAttributes(attributes, digitsOf(m_columns["stack"]), event)) {
            return false;
        }
        event.kind = *kind;
        event.name = m_export.trace.strings.intern(textOfCell(m_lines.cell(m_columns["name"])));
        event.track = m_export.track(*track);
        setEventTime(event, m_lines.number(m_columns["start_ns"]),
                     m_lines.number(m_columns["duration_ns"]));
        m_export.trace.events.add(event);
        return true;
    }

    /// An id or a size may fill all 64 bits, which is more than CsvLines::number() takes.
    std::string digitsOf(std::optional<std::size_t> column) {
        const std::string_view cell = m_lines.cell(column);
        const auto number =
            cell.find_first_not_of("-0123456789") == std::string_view::npos && wholeNumber(cell)
                ? wholeNumber(cell)
                : m_lines.number(column);
        return number ? std::to_string(*number) : std::string();
    }

    CsvLines& m_lines;
    std::size_t m_width;
    std::map<std::string_view, std::optional<std::size_t>> m_columns;
    std::array<std::optional<std::size_t>, Detail::Count> m_details;
    std::array<std::optional<std::size_t>, Attribute::Count> m_attributes;
    ExportAssembler m_export;
};

/// By AttributesId: the cells from "grid" to "stack".
std::vector<std::string> attributeCells(const AttributeTable& table) {
    std::vector<std::string> rows;
    for (const AttributeSet& set : table.sets()) {
        std::string& cells = rows.emplace_back();
        for (const StringId value : set.values) {
            cells += textCell(table.texts[value]) + ',';
        }
        cells +=
            set.stack == StackId{} ? "" : std::to_string(static_cast<std::uint32_t>(set.stack));
    }
    return rows;
}

} // namespace

void writeCsvExport(const Trace& trace, const ByteSink& sink) {
    sink(fmt::format("{}\n", fmt::join(kExportColumns, ",")));
    for (const ExportNote& note : traceNotes(trace)) {
        sink(noteRow(note));
    }
    std::vector<std::string> places;
    for (std::size_t track = 0; track < trace.tracks.size(); ++track) {
        ExportNote note = trackNote(trace, track);
        sink(noteRow(note));
        places.push_back(fmt::format("{},{},{},{}", note["pid"], note["thread"], note["device"],
                                     note["stream"]));
    }
    std::vector<std::string> names(trace.strings.size());
    std::ranges::transform(trace.strings.texts(), names.begin(), textCell);

    const std::vector<std::string> attributes = attributeCells(trace.attributes);

    const std::int64_t originNs = exportOriginNs(trace);
    for (std::size_t i = 0; i < trace.events.size(); ++i) {
        const Event event = trace.events[i];
        const auto track = static_cast<std::size_t>(event.track);
        const std::string time =
            trace.events.timed(i) ? fmt::format("{},{}", event.startNs - originNs, event.durationNs)
                                  : ",";
        sink(fmt::format("event,{},{},{},{},{},{},,,,,,{},,,,,,\n", categoryOf(event.kind),
                         names[static_cast<std::size_t>(event.name)], time, places[track],
                         fmt::join(detailTexts(event), ","), track,
                         attributes[static_cast<std::size_t>(event.attributes)]));
    }
    for (const CounterSeries& series : trace.counters) {
        for (std::size_t i = 0; i < series.values.size(); ++i) {
            sink(fmt::format("sample,,{},{},,,,{},,,,,,,,,,,,{},,,,,,,,,,,,,,,,,\n",
                             kCounterKeys[static_cast<std::size_t>(series.counter)],
                             series.timesNs[i] - originNs, series.device, series.values[i]));
        }
    }
}

bool isCsvExportHeader(const CsvLines& line) {
    return std::ranges::all_of(std::array{"record", "kind", "startns", "track"}, [&](auto title) {
        return std::ranges::find(line.cells(), title, foldedWord) != line.cells().end();
    });
}

Trace readCsvExport(CsvLines& lines) {
    return CsvExportReader(lines).read();
}

} // namespace solverscope
