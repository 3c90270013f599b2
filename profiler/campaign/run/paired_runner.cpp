#include "profiler/campaign/run/paired_runner.hpp"

#include "profiler/analysis/strict/comparison.hpp"
#include "profiler/analysis/strict/paired.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace solverscope {
namespace {

class PairedRunner {
public:
    PairedRunner(const Campaign& campaign, const Evidence& done, BlockRunner& runner,
                 EvidenceWriter& writer, const ProgressSink& sink)
        : m_campaign(campaign), m_runner(runner), m_writer(writer), m_sink(sink),
          m_progress({}, [this](const ProgressEvent& event) { report(event); }),
          m_evidence{.state = CampaignState::Complete, .campaign = campaign, .blocks = done.blocks},
          m_saved(done.blocks.size()), m_pairSeconds(campaign.schedule.size()) {
        for (const Block& block : done.blocks) {
            m_earlierSeconds += block.seconds.value_or(0);
        }
    }

    bool run() {
        try {
            addPairs();
        } catch (...) {
            save();
            throw;
        }
        save();
        return std::ranges::all_of(m_evidence.blocks, everythingAccepted);
    }

private:
    using Clock = std::chrono::steady_clock;

    static double secondsSince(Clock::time_point then) {
        return std::chrono::duration<double>(Clock::now() - then).count();
    }

    [[nodiscard]] double elapsed() const { return m_earlierSeconds + secondsSince(m_start); }
    [[nodiscard]] int configurations() const { return static_cast<int>(m_pairSeconds.size()); }

    /// Pair n belongs to entry n of the repeated schedule, so a settled entry leaves its numbers
    /// out.
    void addPairs() {
        const std::vector<Block>& blocks = m_evidence.blocks;
        std::set<Configuration> open(m_campaign.schedule.begin(), m_campaign.schedule.end());
        std::size_t nextLook = 0;
        for (int pair = blocks.empty() ? 0 : blocks.back().index / 2 + 1;
             std::ssize(blocks) / 2 < kMostPairs; ++pair) {
            // A look costs time in proportion to the pairs so far, so the looks become rarer.
            if (pair >= configurations() && pair % configurations() == 0 &&
                blocks.size() >= nextLook) {
                open = unsettledConfigurations();
                nextLook = blocks.size() + blocks.size() / 25;
            }
            if (open.empty() || !hasTimeFor(pair)) {
                return;
            }
            if (open.contains(m_campaign.schedule[pair % configurations()])) {
                measurePair(pair);
            }
        }
    }

    /// Every configuration gets one pair, so that no row is missing.
    [[nodiscard]] bool hasTimeFor(int pair) const {
        const std::optional<double>& limit = m_campaign.ab->timeLimitSeconds;
        return pair < configurations() * (limit ? 1 : kUsualPairs) ||
               elapsed() + m_pairSeconds[pair % configurations()] <=
                   limit.value_or(kUsualTimeLimitSeconds);
    }

    /// None once the verdict is clear. More pairs cannot help a row that has no ratio.
    [[nodiscard]] std::set<Configuration> unsettledConfigurations() const {
        const Comparison comparison = *compareSides(m_evidence);
        std::set<RowKey> rows;
        for (const StrictRow& row : comparison.rows) {
            if (comparison.verdict <= Verdict::Inconclusive && row.decides && row.ratio &&
                !isSettled(row.verdict, *row.ratio, comparison.rules.maxRegression)) {
                rows.insert(row.key);
            }
        }
        std::set<Configuration> configurations;
        for (const PlacedMeasurement& placed : measurementsOf(m_evidence)) {
            if (rows.contains(placed.key)) {
                configurations.insert(placed.block.configuration);
            }
        }
        return configurations;
    }

    /// A disturbed block is not measured again: its neighbour was probably disturbed too.
    void measurePair(int pair) {
        std::vector<Block> both;
        for (const int index : {2 * pair, 2 * pair + 1}) {
            const auto start = Clock::now();
            m_progress.insertSteps(m_runner.steps(index));
            Block& block = both.emplace_back(m_runner.run(index, m_progress));
            block.seconds = secondsSince(start);
            for (const std::string& reason : block.contention) {
                report({ProgressKind::Warning, "some blocks are contended: " + reason});
            }
        }
        m_pairSeconds[pair % configurations()] = *both[0].seconds + *both[1].seconds;
        std::ranges::move(both, std::back_inserter(m_evidence.blocks));
        // Each saving rewrites the manifest, which grows with the blocks.
        if (secondsSince(m_lastSaving) >= std::max(1.0, elapsed() / 20)) {
            save();
        }
    }

    void save() {
        const std::size_t first = std::exchange(m_saved, m_evidence.blocks.size());
        if (first < m_saved) {
            m_writer.addBlocks(std::span(m_evidence.blocks).subspan(first));
            m_lastSaving = Clock::now();
            report({ProgressKind::Saved, fmt::format("Saved {} blocks", m_saved)});
        }
    }

    /// The time left is that until the limit, since nobody knows when the verdict will be clear.
    void report(ProgressEvent event) {
        if (event.kind == ProgressKind::Progress && secondsSince(m_lastReport) < 0.2) {
            return;
        }
        // A control that fails does so in every block.
        if (event.kind == ProgressKind::Warning && !m_warnings.insert(event.text).second) {
            return;
        }
        m_lastReport = Clock::now();
        const double limit = m_campaign.ab->timeLimitSeconds.value_or(
            std::max(kUsualTimeLimitSeconds, kUsualPairs * configurations() * mean(m_pairSeconds)));
        m_fraction = std::clamp(elapsed() / limit, m_fraction, 0.99);
        event.fraction = m_fraction;
        event.secondsLeft = std::max(limit - elapsed(), 0.0);
        m_sink(event);
    }

    const Campaign& m_campaign;
    BlockRunner& m_runner;
    EvidenceWriter& m_writer;
    const ProgressSink& m_sink;
    ProgressTracker m_progress;
    Evidence m_evidence; ///< It counts as complete, so that it can have a verdict.
    std::size_t m_saved;
    std::vector<double> m_pairSeconds; ///< Of the last pair of each entry of the schedule.
    double m_earlierSeconds = 0;       ///< Before the campaign was resumed.
    double m_fraction = 0;
    std::set<std::string> m_warnings;
    Clock::time_point m_start = Clock::now();
    Clock::time_point m_lastSaving = m_start;
    Clock::time_point m_lastReport;
};

} // namespace

bool runPairs(const Campaign& campaign, const Evidence& done, BlockRunner& runner,
              EvidenceWriter& writer, const ProgressSink& sink) {
    return PairedRunner(campaign, done, runner, writer, sink).run();
}

} // namespace solverscope
