#include "app/gui/pictures/pictures.hpp"

#include "profiler/analysis/traces/account/cause_texts.hpp"
#include "profiler/report/traces/account_tables.hpp"
#include "profiler/report/traces/trace_tables.hpp"

#include <QFontMetricsF>

#include <algorithm>

namespace solverscope {
namespace {

constexpr double kSummaryBarHeight = 22;
constexpr double kSummaryColumnGap = 24;

/// Related causes share a colour, which is that of their events in the timeline.
QColor colourOfPart(const std::string& code) {
    using enum Activity;
    static const std::map<std::string, Activity> activities{
        {"compute", Kernel},
        {"gpu_bound", Kernel},
        {"launch_bound", Launch},
        {"slow_calls", Launch},
        {"host_work", Operation},
        {"data_loader", ReductionKernel},
        {"host_round_trips", Wait},
        {"device_syncs", Wait},
        {"pageable_copies", Transfer},
        {"tiny_copies", Transfer},
        {"exposed_copies", Transfer},
        {"allocation", Allocation},
        {"handle_creation", Allocation},
        {"object_creation", Allocation},
        {"exposed_communication", CollectiveKernel},
        {"straggler", CollectiveKernel},
        {"late_starts", IndexingKernel},
        {"stream_waits", ElementwiseKernel},
        {"device_delay", ElementwiseKernel}};
    const auto found = activities.find(code);
    return activityColour(found == activities.end() ? Range : found->second);
}

class SummaryBuilder {
public:
    SummaryBuilder(const CountedStack& counted, const Choose& choose, QSize room,
                   const Theme& theme)
        : m_counted(counted), m_choose(choose), m_room(room), m_theme(theme) {}

    BoxPicture build() && {
        const std::size_t traces = m_counted.stack.traces.size();
        double y = 0;
        for (std::size_t trace = 0; trace < traces; ++trace) {
            y = addAccountBar(trace, y);
        }
        const bool twoParts = traces > 1 || m_counted.stats(0).steps.size() > 1;
        const int columns = twoParts && m_room.width() >= 640 ? 2 : 1;
        const double width = (m_room.width() - (columns - 1) * kSummaryColumnGap) / columns;
        if (traces == 1) {
            const double bottom = addKeyFacts(0, {0, y, width, 0}, 4);
            addSteps(0, columns == 1 ? QRectF(0, bottom, width, 90)
                                     : QRectF(width + kSummaryColumnGap, y, width,
                                              std::clamp(m_room.height() - y, 90.0, 240.0)));
            return std::move(m_picture);
        }
        for (std::size_t trace = 0; trace < traces; ++trace) {
            const auto column = static_cast<int>(trace) % columns;
            y = column == 0 && trace > 0 ? m_picture.height() + 4 : y;
            const double left = column * (width + kSummaryColumnGap);
            const double bottom = addKeyFacts(trace, {left, y, width, 0}, 2);
            addSteps(trace,
                     {left, bottom, width, std::clamp(m_room.height() - bottom, 56.0, 130.0)});
        }
        return std::move(m_picture);
    }

private:
    [[nodiscard]] double elapsedNs(std::size_t trace) const {
        return m_counted.analysis.value(trace, m_counted.stats(trace).elapsedNs).value_or(0);
    }

    /// The bars of all traces have one scale.
    double addAccountBar(std::size_t trace, double y) {
        const TraceStats& stats = m_counted.stats(trace);
        const Table account = traceAccountTable(stats);
        const QString heading = traceHeading(m_counted, trace) + ": ";
        if (account.rows.empty()) {
            return addParagraph(m_picture, {0, y}, m_room.width(),
                                heading + toQt(account.whenEmpty));
        }
        y = addParagraph(m_picture, {0, y}, m_room.width(),
                         heading + "where " + roundedTime(elapsedNs(trace)) + " went",
                         TextStyle::Heading) -
            2;
        double longestNs = 1;
        for (std::size_t other = 0; other < m_counted.stack.traces.size(); ++other) {
            longestNs = std::max(longestNs, elapsedNs(other));
        }
        std::vector<TableRow> parts = account.rows;
        std::ranges::stable_partition(
            parts, [](const TableRow& row) { return row.cells.back() == Cell("compute"); });
        std::vector<std::pair<QColor, QString>> unlabelled;
        double x = 0;
        for (const TableRow& row : parts) {
            const double share = std::get<double>(row.cells[3]) / 100;
            const double width = share * elapsedNs(trace) / longestNs * m_room.width();
            const QString title = toQt(std::get<std::string>(row.cells[0]));
            const auto& code = std::get<std::string>(row.cells.back());
            const QString label = title + ' ' + shareText(share);
            const bool fits = textWidth(label, TextStyle::Small) + 6 <= width;
            if (!fits && share >= 0.03) {
                unlabelled.emplace_back(colourOfPart(code), label);
            }
            m_picture.boxes.push_back(
                {.rect = {x, y, std::max(width - 1, width / 2), kSummaryBarHeight},
                 .fill = colourOfPart(code),
                 .label = fits         ? label
                          : width > 34 ? shareText(share)
                                       : QString(),
                 .details = label + ", " + roundedTime(share * elapsedNs(trace)),
                 .choose = choosing(m_choose, accountChoice(trace, title, code))});
            x += width;
        }
        y += kSummaryBarHeight + 1;
        return 3 + (unlabelled.empty() ? y + 2
                                       : addColourKeys(m_picture, y, m_room.width(), unlabelled));
    }

    /// One line that leads to its events. `place.top()` moves below it.
    void addLink(QRectF& place, const QColor& swatch, const QString& text, const QString& details,
                 EventChoice choice) {
        m_picture.boxes.push_back({{place.left(), place.top() + 4, 10, 10}, swatch});
        const QRectF words(place.left() + 16, place.top(), place.width() - 16, kPictureLine);
        // A figure has no tooltip for what is cut off.
        const double height =
            m_choose ? kPictureLine
                     : wrappedHeight(text, TextStyle::Body, static_cast<int>(words.width())) + 2;
        m_picture.boxes.push_back(
            {.rect = {words.topLeft(), QSizeF(std::floor(words.width()), height)},
             .label = m_choose ? QFontMetricsF(figureFont(TextStyle::Body))
                                     .elidedText(text, Qt::ElideRight, words.width() - 2)
                               : text,
             .style = TextStyle::Body,
             .wraps = !m_choose,
             .details = details,
             .choose = choosing(m_choose, std::move(choice))});
        place.moveTop(place.top() + height);
    }

    void addFindings(std::size_t trace, QRectF& place, std::size_t most) {
        const TraceStats& stats = m_counted.stats(trace);
        for (std::size_t i = 0; stats.findings && i < stats.findings->size() && most > 0; ++i) {
            const Finding& finding = (*stats.findings)[i];
            if (finding.minor || finding.code == "gpu_bound") {
                continue;
            }
            --most;
            QString text = toQt(finding.title);
            if (finding.savingNs > 0) {
                text += " (" +
                        shareText(*finding.savingNs / static_cast<double>(*stats.elapsedNs)) + ')';
            }
            addLink(place, colourOfPart(finding.cause ? nameOf(*finding.cause) : ""),
                    finding.place.empty() ? text : text + ": " + toQt(finding.place),
                    toQt(finding.title + ". " + finding.message + "\nRemedy: " + finding.remedy),
                    findingChoice(trace, stats, i));
        }
    }

    double addKeyFacts(std::size_t trace, QRectF place, std::size_t mostFindings) {
        const TraceStats& stats = m_counted.stats(trace);
        place.moveTop(addParagraph(m_picture, place.topLeft(), place.width(),
                                   m_counted.stack.traces.size() > 1
                                       ? "What stands out in " + traceLetter(trace)
                                       : "What stands out",
                                   TextStyle::SmallBold, m_theme.muted) -
                      2);
        const double top = place.top();
        addFindings(trace, place, mostFindings);
        if (stats.account && !stats.account->longestGaps.empty()) {
            const DeviceGap& gap = stats.account->longestGaps.front();
            const QString text =
                "Longest gap, " + roundedTime(static_cast<double>(gap.durationNs)) + ": " +
                textOf(gap.cause).title + (gap.place.empty() ? "" : ", " + toQt(gap.place));
            addLink(place, colourOfPart(nameOf(gap.cause)), text,
                    text + '\n' + textOf(gap.cause).what, gapChoice(trace, gap));
        }
        if (!stats.tallies.kernels.empty()) {
            const Tally& kernel = stats.tallies.kernels.front();
            const auto launcher = stats.attribution.operatorOfKernel.find(kernel.name);
            const QString start = "Top kernel (" +
                                  shareText(static_cast<double>(kernel.totalNs.value_or(0)) /
                                            std::max(summedNs(stats.tallies.kernels), 1.0)) +
                                  ')' +
                                  (launcher == stats.attribution.operatorOfKernel.end()
                                       ? ""
                                       : ", from " + toQt(launcher->second)) +
                                  ": ";
            const QString name = m_counted.shortName(kernel.name);
            addLink(place, colourOfPart("compute"), start + name, start + toQt(kernel.name),
                    kernelChoice(trace, name, kernel.name));
        }
        return place.top() > top ? place.top() + 4
                                 : addParagraph(m_picture, place.topLeft(), place.width(),
                                                toQt(traceFindingsTable(stats).whenEmpty));
    }

    /// Of steps that share a bar, the longest is shown.
    void addSteps(std::size_t trace, const QRectF& place) {
        const std::vector<TraceStep>& steps = m_counted.stats(trace).steps;
        if (steps.size() < 2) {
            return;
        }
        const auto longestNs = std::max(
            static_cast<double>(std::ranges::max(steps, {}, &TraceStep::durationNs).durationNs),
            1.0);
        const double top = addParagraph(m_picture, place.topLeft(), place.width(),
                                        QString("%1 steps of up to %2, with their GPU time inside")
                                            .arg(steps.size())
                                            .arg(roundedTime(longestNs)),
                                        TextStyle::SmallBold, m_theme.muted);
        const double perNs = std::max(place.bottom() - top, 24.0) / longestNs;
        const double bottom = top + perNs * longestNs;
        const auto bars = std::min(steps.size(), static_cast<std::size_t>(place.width() / 3));
        const double pitch = std::min(place.width() / static_cast<double>(bars), 60.0);
        for (std::size_t bar = 0; bar < bars; ++bar) {
            const TraceStep* step = std::ranges::max_element(
                &steps[bar * steps.size() / bars], steps.data() + (bar + 1) * steps.size() / bars,
                {}, &TraceStep::durationNs);
            const double x = place.left() + static_cast<double>(bar) * pitch;
            const double width = std::max(pitch * 0.85, 2.0);
            const double height = std::max(perNs * static_cast<double>(step->durationNs), 1.0);
            const double gpu = std::min(perNs * static_cast<double>(step->gpuNs), height);
            m_picture.boxes.push_back(
                {.rect = {x, bottom - height, width, height},
                 .fill = activityColour(step->unusual ? Activity::Allocation : Activity::Range),
                 .details = QString("Step %1, %2: %3, with %4 on the GPU.%5")
                                .arg(QString::number(step - steps.data() + 1), toQt(step->name),
                                     roundedTime(static_cast<double>(step->durationNs)),
                                     roundedTime(static_cast<double>(step->gpuNs)),
                                     step->unusual ? " It is unlike the others." : ""),
                 .target = {x, top, width, bottom - top},
                 .choose = choosing(m_choose, stepChoice(trace, *step))});
            m_picture.boxes.push_back(
                {{x + width / 4, bottom - gpu, width / 2, gpu}, activityColour(Activity::Kernel)});
        }
    }

    const CountedStack& m_counted;
    const Choose& m_choose;
    QSize m_room;
    const Theme& m_theme;
    BoxPicture m_picture;
};

} // namespace

BoxLayout summaryPicture(const Counted& counted, const Choose& choose) {
    return [counted, choose](QSize room, const Theme& theme) {
        return SummaryBuilder(*counted, choose, room, theme).build();
    };
}

} // namespace solverscope
