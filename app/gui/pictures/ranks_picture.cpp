#include "app/gui/pictures/pictures.hpp"

#include "profiler/report/traces/rank_tables.hpp"

#include <algorithm>

namespace solverscope {
namespace {

class RanksBuilder {
public:
    RanksBuilder(const CountedStack& counted, const Choose& choose, QSize room, const Theme& theme)
        : m_ranks(*counted.ranks), m_choose(choose), m_theme(theme), m_width(room.width()),
          m_gutter(std::min(m_width * 0.36, 130.0)),
          m_pitch(
              std::clamp((room.height() - 100.0) / 2 / static_cast<double>(m_ranks.ranks.size()),
                         17.0, 44.0)) {}

    BoxPicture build() && {
        double y = addParagraph(m_picture, {}, m_width, toQt(rankSentences(m_ranks)).join(' '));
        y = addColourKeys(m_picture, y, m_width,
                          {{activityColour(Activity::Kernel), "compute"},
                           {activityColour(Activity::ElementwiseKernel), "communication beside it"},
                           {activityColour(Activity::MatrixKernel), "communication alone"},
                           {activityColour(Activity::Range), "copies and idle time"}});
        for (std::size_t rank = 0; rank < m_ranks.ranks.size(); ++rank, y += m_pitch) {
            addRankName(rank, y);
            addTimes(m_ranks.ranks[rank], y);
        }
        if (!m_ranks.collectives.empty()) {
            addCollectives(y + 4);
        }
        return std::move(m_picture);
    }

private:
    void addRankName(std::size_t rank, double y) {
        const RankSummary& summary = m_ranks.ranks[rank].summary;
        const bool slow = m_ranks.straggler == rank;
        const QString name = QString("Rank %1").arg(*summary.rank) + (slow ? ", straggler" : "");
        m_picture.boxes.push_back({.rect = {0, y, m_gutter - 4, m_pitch - 3},
                                   .label = name,
                                   .style = slow ? TextStyle::SmallBold : TextStyle::Small,
                                   .ink = slow ? m_theme.danger : m_theme.text,
                                   .details = name + '\n' + toQt(summary.label)});
    }

    void addTimes(const ComparedRank& rank, double y) {
        std::int64_t longestNs = 1;
        for (const ComparedRank& other : m_ranks.ranks) {
            longestNs = std::max(longestNs, other.summary.elapsedNs);
        }
        const DeviceTime& time = rank.summary.time;
        const std::int64_t aloneNs = time.communicationNs - time.overlapNs;
        double x = m_gutter;
        for (const auto& [activity, name, code, ns] :
             {std::tuple{Activity::Kernel, "Compute alone", "compute",
                         time.computeNs - time.overlapNs},
              {Activity::ElementwiseKernel, "Compute with communication", "compute",
               time.overlapNs},
              {Activity::MatrixKernel, "Communication alone", "exposed_communication", aloneNs},
              {Activity::Range, "Copies and idle time", "other_work",
               rank.summary.elapsedNs - time.computeNs - aloneNs}}) {
            const double width =
                (m_width - m_gutter) * static_cast<double>(ns) / static_cast<double>(longestNs);
            const QString text = roundedTime(static_cast<double>(ns));
            m_picture.boxes.push_back(
                {.rect = {x, y, width, m_pitch - 3},
                 .fill = activityColour(activity),
                 .label = textWidth(text, TextStyle::Small) + 6 <= width ? text : "",
                 .details = QString("Rank %1. %2: %3").arg(*rank.summary.rank).arg(name, text),
                 .choose = choosing(m_choose, accountChoice(traceOfRank(rank), name, code))});
            x += width;
        }
    }

    void addCollectives(double y) {
        const MatchedCollective& front = m_ranks.collectives.front();
        const std::int64_t fromNs = front.parts[0].endNs - front.shortestNs - front.longestWaitNs;
        const auto lengthNs =
            std::max(static_cast<double>(m_ranks.collectives.back().parts[0].endNs - fromNs), 1.0);
        y = addColourKeys(
            m_picture, y, m_width,
            {{activityColour(Activity::CollectiveKernel), "waiting for the last rank"},
             {activityColour(Activity::MatrixKernel),
              "exchanging, on one clock over " + roundedTime(lengthNs)}});
        for (std::size_t r = 0; r < m_ranks.ranks.size(); ++r, y += m_pitch) {
            const ComparedRank& rank = m_ranks.ranks[r];
            addRankName(r, y);
            m_picture.boxes.push_back(
                {{m_gutter, y, m_width - m_gutter, m_pitch - 3}, m_theme.stripe});
            const auto xOf = [&](std::int64_t ns) {
                const auto sinceNs =
                    static_cast<double>(ns - rank.clockOffsetNs.value_or(0) - fromNs);
                return m_gutter +
                       (m_width - m_gutter - 1) * std::clamp(sinceNs / lengthNs, 0.0, 1.0);
            };
            double drawnTo = 0;
            for (const MatchedCollective& collective : m_ranks.collectives) {
                const TimeWindow own = collective.parts[r];
                if (xOf(own.endNs) < drawnTo + 1) {
                    continue;
                }
                drawnTo = xOf(own.endNs);
                const std::int64_t waitNs =
                    std::max<std::int64_t>(own.endNs - own.startNs - collective.shortestNs, 0);
                const QRectF whole(xOf(own.startNs), y, std::max(drawnTo - xOf(own.startNs), 1.0),
                                   m_pitch - 3);
                const QString name = toQt(collective.name);
                m_picture.boxes.push_back(
                    {.rect = whole,
                     .fill = activityColour(Activity::MatrixKernel),
                     .details =
                         QString("%1\nRank %2 waits %3, and rank %4 enters last.")
                             .arg(name, QString::number(*rank.summary.rank),
                                  roundedTime(static_cast<double>(waitNs)),
                                  QString::number(*m_ranks.ranks[collective.last].summary.rank)),
                     .choose = choosing(
                         m_choose,
                         {name, traceOfRank(rank), {}, TimeSlice{own.startNs, own.endNs}, true})});
                m_picture.boxes.push_back(
                    {{whole.left(), y, xOf(own.startNs + waitNs) - whole.left(), whole.height()},
                     activityColour(Activity::CollectiveKernel)});
            }
        }
    }

    const RankComparison& m_ranks;
    const Choose& m_choose;
    const Theme& m_theme;
    double m_width;
    double m_gutter;
    double m_pitch;
    BoxPicture m_picture;
};

} // namespace

BoxLayout ranksPicture(const Counted& counted, const Choose& choose) {
    return [counted, choose](QSize room, const Theme& theme) {
        return RanksBuilder(*counted, choose, room, theme).build();
    };
}

} // namespace solverscope
