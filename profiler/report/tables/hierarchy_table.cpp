#include "profiler/report/tables/hierarchy_table.hpp"

#include "profiler/model/add_once.hpp"
#include "profiler/report/tables/captions.hpp"
#include "profiler/report/tables/cells.hpp"

#include <fmt/core.h>

namespace solverscope {
namespace metric {
namespace {

constexpr Metric kLevel{"level", "Level", "", Integer, "Level 0 is the system itself."};
constexpr Metric kLevelUnknowns{"unknowns", "Unknowns", "", Integer,
                                "The size of the level's matrix."};
constexpr Metric kLevelEntries{"entries", "Entries", "", Integer,
                               "The entries of the level's matrix."};
constexpr Metric kLevelMemory{"memory_mb", "Memory", "MB", Significant,
                              "What the cycle keeps for this level: its matrices and vectors."};
constexpr Metric kLevelTime{
    "cycle_us", "Time", "µs", Significant,
    "The level's part of one cycle: the shortest of three, timed by itself."};
constexpr Metric kLevelShare{"share_of_cycle", "Share of cycle", "", Significant,
                             "The level's time over that of all the levels."};

} // namespace
} // namespace metric

namespace {

const char* reasonForEnd(CoarseningEnd end) {
    return end == CoarseningEnd::DenseMatrix ? "the matrix is stored as dense"
           : end == CoarseningEnd::WeakCouplings
               ? "too few unknowns are strongly coupled"
               : "a coarser level would have too many entries to pay";
}

std::string caseSentenceOf(const MedianRow& row, const Hierarchy& hierarchy) {
    return fmt::format("On {}, {}.", row.key.caseName, hierarchyText(hierarchy));
}

} // namespace

std::string hierarchyText(const Hierarchy& hierarchy) {
    if (hierarchy.isPlainJacobi()) {
        return fmt::format("multigrid fell back on Jacobi, because {}",
                           reasonForEnd(hierarchy.end));
    }
    std::string text = "multigrid has " + counted(std::ssize(hierarchy.levels), "level");
    if (hierarchy.blockSize > 1) {
        text += fmt::format(", with {} unknowns to a node", hierarchy.blockSize);
    }
    if (hierarchy.nearNullCount > 0) {
        text += ", and was given " + counted(hierarchy.nearNullCount, "near-null vector");
    }
    return hierarchy.end == CoarseningEnd::Solved
               ? text
               : fmt::format("{}; the last is only smoothed, because {}", text,
                             reasonForEnd(hierarchy.end));
}

Table levelsTable(const Hierarchy& hierarchy) {
    using namespace metric;
    Table table{
        .name = "hierarchy",
        .title = "Multigrid levels",
        .caption = "Each level is timed by itself after the set-up, so the times show where a "
                   "cycle's time goes, but need not add up to it.",
        .columns = {kLevel, kLevelUnknowns, kLevelEntries, kLevelMemory, kLevelTime, kLevelShare},
        .whenEmpty = "No row ran with the preconditioner amg."};
    double total = 0;
    for (const MultigridLevel& level : hierarchy.levels) {
        total += static_cast<double>(level.nanoseconds);
    }
    for (const MultigridLevel& level : hierarchy.levels) {
        const auto time = static_cast<double>(level.nanoseconds);
        table.rows.push_back(
            {{std::int64_t{std::ssize(table.rows)}, std::int64_t{level.unknowns}, level.entries,
              level.bytes > 0 ? megabytesCell(level.bytes) : Cell(),
              time > 0 ? Cell(time / 1e3) : Cell(), time > 0 ? Cell(time / total) : Cell()}});
    }
    return table;
}

Table hierarchyTable(const Evidence& evidence) {
    Table table = levelsTable({});
    table.caption = withHardware(evidence, table.caption);
    const std::vector<Metric> keyColumns = afterKeyColumns({});
    table.columns.insert(table.columns.begin(), keyColumns.begin(), keyColumns.end());
    for (const MedianRow& row : solverRows(evidence)) {
        if (!row.hierarchy) {
            continue;
        }
        const std::vector<Cell> keyCells = afterKeyCells(row.key, {});
        for (TableRow level : levelsTable(*row.hierarchy).rows) {
            level.cells.insert(level.cells.begin(), keyCells.begin(), keyCells.end());
            table.rows.push_back(std::move(level));
        }
        addOnce(table.notes, caseSentenceOf(row, *row.hierarchy));
    }
    return table;
}

std::vector<std::string> hierarchyHeadlines(const std::vector<MedianRow>& rows) {
    std::vector<std::string> all;
    for (const MedianRow& row : rows) {
        if (row.hierarchy && row.hierarchy->isPlainJacobi()) {
            addOnce(all, caseSentenceOf(row, *row.hierarchy));
        }
    }
    return all;
}

} // namespace solverscope
