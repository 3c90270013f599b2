#include "app/gui/traces/row_choices.hpp"

#include <QRegularExpression>

#include <algorithm>
#include <array>

namespace solverscope {

std::vector<RowChoice> usualRows(const TraceIndex& index, std::size_t traces) {
    const std::size_t mostPinned = traces <= 2 ? 3 : traces <= 4 ? 2 : 1;
    std::vector<std::pair<std::int64_t, std::size_t>> streams;
    for (std::size_t i = 0; i < index.rows().size(); ++i) {
        if (const TrackRow& row = index.rows()[i]; row.kind == RowKind::Work) {
            std::int64_t busyNs = 0;
            for (const IntervalIndex& part : index.lanes()[row.firstLane].parts) {
                busyNs += part.columns(std::array{index.extent()->startNs, index.extent()->endNs})
                              .front()
                              .busyNs;
            }
            streams.emplace_back(busyNs, i);
        }
    }
    std::ranges::stable_sort(streams, std::greater(), [](const auto& each) { return each.first; });
    std::vector<RowChoice> rows;
    rows.reserve(streams.size());
    for (const auto& [busyNs, row] : streams) {
        rows.push_back({row, rows.size() < mostPinned && busyNs >= streams.front().first / 50});
    }
    std::ranges::sort(rows, {}, &RowChoice::row);
    return rows;
}

QString rowsText(const std::vector<RowChoice>& rows) {
    QStringList parts;
    for (const auto& [row, pinned, hidden, folding] : rows) {
        parts << QString::number(row) + (pinned ? "p" : "") + (hidden ? "h" : "") +
                     (folding == Folding::Unfolded    ? "u"
                      : folding == Folding::Collapsed ? "c"
                                                      : "");
    }
    return parts.join(',');
}

std::optional<std::vector<RowChoice>> parseRows(const QString& text) {
    static const QRegularExpression form(R"(^(\d{1,9})([phuc]*)$)");
    std::vector<RowChoice> rows;
    for (const QString& part : text.split(',')) {
        const QRegularExpressionMatch match = form.match(part.trimmed());
        if (!match.hasMatch()) {
            return std::nullopt;
        }
        const QString flags = match.captured(2);
        rows.push_back({match.captured(1).toUInt(), flags.contains('p'), flags.contains('h'),
                        flags.contains('u')   ? Folding::Unfolded
                        : flags.contains('c') ? Folding::Collapsed
                                              : Folding::Usual});
    }
    return rows;
}

} // namespace solverscope
