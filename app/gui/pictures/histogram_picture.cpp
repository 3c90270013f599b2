#include "app/gui/pictures/pictures.hpp"

#include "widgets/chart/axis_ticks.hpp"

#include <algorithm>

namespace solverscope {
namespace {

struct HistogramBuilder {
    const CountedStack& counted;
    const std::string& kernel;
    const Choose& choose;
    double width;
    const Theme& theme;
    AxisRange range{HUGE_VAL, 1};
    BoxPicture picture;

    [[nodiscard]] const KernelProfile* profileIn(std::size_t trace) const {
        const auto found = counted.stats(trace).kernels.find(kernel);
        return found == counted.stats(trace).kernels.end() ? nullptr : &found->second;
    }

    void widenRangeFor(const KernelProfile& profile) {
        range = {
            std::min(range.low,
                     std::max(static_cast<double>(profile.histogram.front().fromNs), 1.0) / 1.25),
            std::max(range.high, static_cast<double>(profile.histogram.back().toNs) * 1.25)};
    }

    [[nodiscard]] double xOf(double ns) const {
        return width * fractionAlong(AxisScale::Log, range, std::max(ns, range.low));
    }

    /// The bin that holds `markedNs` stands out.
    void addBars(std::size_t trace, double top, double bottom, std::int64_t markedNs = -1) {
        const std::vector<DurationBin>& bins = profileIn(trace)->histogram;
        const auto most =
            static_cast<double>(std::ranges::max(bins, {}, &DurationBin::count).count);
        for (const auto& [fromNs, toNs, count] : bins) {
            const double left = xOf(static_cast<double>(fromNs));
            const double across = std::max(xOf(static_cast<double>(toNs)) - left - 1, 1.0);
            const double height = std::max(
                (bottom - top - kPictureLine + 4) * static_cast<double>(count) / most, 2.0);
            const QString text = QString("%1 of %2 to %3")
                                     .arg(count)
                                     .arg(roundedTime(static_cast<double>(fromNs)),
                                          roundedTime(static_cast<double>(toNs)));
            const bool marked = markedNs >= fromNs && markedNs < toNs;
            picture.boxes.push_back(
                {.rect = {left, bottom - height, across, height},
                 .fill = marked ? theme.danger : activityColour(Activity::MatrixKernel),
                 .details = "Launches: " + text,
                 .target = {left, top, across, bottom - top},
                 .choose = choosing(choose, kernelChoice(trace, text, kernel, {fromNs, toNs}))});
            const QString label = marked ? "▼" : QString::number(count);
            if (const double room = textWidth(label, TextStyle::Small);
                marked || room <= across + 1) {
                picture.boxes.push_back(
                    {.rect = {left + (across - room) / 2, bottom - height - 14, room, 14},
                     .label = label,
                     .ink = marked ? theme.danger : theme.muted});
            }
        }
        picture.boxes.push_back({{0, bottom, width, 1}, theme.border});
    }

    void addAxis(double y) {
        double free = 0;
        for (const AxisTick& tick :
             axisTicks(AxisScale::Log, range, static_cast<int>(width * 0.7), Qt::Horizontal)) {
            const QString label = roundedTime(tick.value);
            const double room = textWidth(label, TextStyle::Small);
            const double left = xOf(tick.value) - room / 2;
            if (left >= free && left + room <= width) {
                picture.boxes.push_back({{xOf(tick.value), y, 1, 4}, theme.muted});
                picture.boxes.push_back(
                    {.rect = {left, y + 3, room, 14}, .label = label, .ink = theme.muted});
                free = left + room + 6;
            }
        }
    }
};

} // namespace

BoxLayout histogramPicture(const Counted& counted, const std::string& kernel,
                           const Choose& choose) {
    return [counted, kernel, choose](QSize room, const Theme& theme) {
        HistogramBuilder builder{*counted, kernel, choose, static_cast<double>(room.width()),
                                 theme};
        std::vector<std::size_t> traces;
        for (std::size_t trace = 0; trace < counted->stack.traces.size(); ++trace) {
            if (const KernelProfile* profile = builder.profileIn(trace)) {
                traces.push_back(trace);
                builder.widenRangeFor(*profile);
            }
        }
        if (traces.empty()) {
            addParagraph(builder.picture, {}, room.width(), "No kernel has a time.");
            return std::move(builder.picture);
        }
        const double each =
            std::max((room.height() - kPictureLine) / static_cast<double>(traces.size()), 70.0);
        double y = 0;
        for (const std::size_t trace : traces) {
            const KernelProfile& profile = *builder.profileIn(trace);
            const double top = addParagraph(
                builder.picture, {0, y}, room.width(),
                QString("%1: launches by duration. The median is %2, and 95% take at most %3.")
                    .arg(traceHeading(*counted, trace),
                         roundedTime(static_cast<double>(profile.p50Ns)),
                         roundedTime(static_cast<double>(profile.p95Ns))),
                TextStyle::Small);
            y = std::max(y + each, top + 45);
            builder.addBars(trace, top, y - 3);
        }
        builder.addAxis(y - 3);
        return std::move(builder.picture);
    };
}

BoxLayout eventHistogramPicture(const Counted& counted, EventRef event, const Choose& choose) {
    return [counted, event, choose](QSize room, const Theme& theme) {
        const Trace& trace = counted->stack.traces[event.trace].loaded->trace;
        HistogramBuilder builder{*counted, trace.eventName(event.event), choose,
                                 static_cast<double>(room.width()), theme};
        if (const KernelProfile* profile = builder.profileIn(event.trace)) {
            builder.widenRangeFor(*profile);
            builder.addBars(event.trace, 0, room.height() - kPictureLine,
                            trace.events.durationsNs[event.event]);
            builder.addAxis(room.height() - kPictureLine);
        }
        return std::move(builder.picture);
    };
}

} // namespace solverscope
