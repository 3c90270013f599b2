#include "profiler/report/traces/attribution_tables.hpp"

#include "profiler/report/traces/trace_cells.hpp"
#include "profiler/report/traces/trace_metrics.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <functional>

#include <fmt/core.h>

namespace solverscope {
namespace {

double allWorkNs(const TraceStats& stats) {
    return summedNs(stats.tallies.kernels) + summedNs(stats.tallies.transfers);
}

Cell numberIn(const std::string& text) {
    double value = NAN;
    std::from_chars(text.data(), text.data() + text.size(), value);
    return std::isfinite(value) ? Cell(value) : Cell();
}

Table frameTreeTable(Table table, const TraceStats& stats, const FrameTree& tree) {
    using namespace metric::trace;
    table.columns = {kFrame, kFrameKind, kDepth, kEvents, kGpuTime, kGpuShare};
    table.whenEmpty = stats.devices ? "None." : kCannotSay;
    const double allNs = allWorkNs(stats);
    for (const TreeFrame& frame : tree) {
        table.rows.push_back(
            {{frame.name, toCell(frame.kind), toCell(frame.depth), frame.work,
              microsecondsCell(frame.gpuNs), quotientCell(frame.gpuNs, allNs, 100)}});
    }
    return table;
}

Table kernelGroupsTable(Table table, const TraceStats& stats,
                        const std::function<std::string(std::string_view)>& groupOf) {
    using namespace metric::trace;
    table.columns = {kKernelGroup, kVariants, kEvents, kTime, kKernelShare};
    table.whenEmpty = stats.coverage.kernels ? "None." : kCannotSay;
    std::map<std::string, std::pair<std::int64_t, PatternTotal>> groups;
    for (const Tally& kernel : stats.tallies.kernels) {
        auto& [variants, total] =
            groups.try_emplace(groupOf(kernel.name), 0, PatternTotal{0, 0}).first->second;
        ++variants;
        total.add(kernel);
    }
    const double allNs = summedNs(stats.tallies.kernels);
    for (const auto& [name, group] : groups) {
        const auto& [variants, total] = group;
        table.rows.push_back({{name, variants, *total.count, microsecondsCell(total.timeNs),
                               quotientCell(total.timeNs, allNs, 100)}});
    }
    std::ranges::stable_sort(table.rows, std::greater(),
                             [](const TableRow& row) -> const Cell& { return row.cells[3]; });
    return table;
}

/// Visits the timed kernels, the longest total first.
void forEachProfile(const TraceStats& stats,
                    const std::function<void(const std::string&, const KernelProfile&)>& visit) {
    for (const Tally& kernel : stats.tallies.kernels) {
        if (const auto found = stats.kernels.find(kernel.name); found != stats.kernels.end()) {
            visit(kernel.name, found->second);
        }
    }
}

} // namespace

Table traceOperatorsTable(const TraceStats& stats) {
    using namespace metric::trace;
    Table table{.name = "operators",
                .title = "Operators",
                .caption = "The GPU's work goes to the innermost operator around its launch.",
                .columns = {kOperator, kEvents, kGpuTime, kGpuShare, kSource},
                .whenEmpty =
                    "No operator launched any work. Only torch.profiler records operators."};
    const double allNs = allWorkNs(stats);
    double restNs = allNs;
    for (const OperatorTime& time : stats.attribution.operators) {
        table.rows.push_back({{time.name, time.work, microsecondsCell(time.gpuNs),
                               quotientCell(time.gpuNs, allNs, 100), textOrMissing(time.source)}});
        restNs -= static_cast<double>(time.gpuNs);
    }
    if (!table.rows.empty() && restNs >= allNs / 100) {
        table.notes.push_back(fmt::format("The operators leave out {:.0f}% of the work, which was "
                                          "launched outside them or before the trace began.",
                                          100 * restNs / allNs));
    }
    return table;
}

Table traceInputShapesTable(const TraceStats& stats) {
    using namespace metric::trace;
    Table table{
        .name = "input-shapes",
        .title = "Operators by their inputs",
        .caption = "The count is that of the kernels, copies and memsets.",
        .columns = {kOperator, kInputShapes, kInputTypes, kEvents, kGpuTime},
        .whenEmpty =
            "The trace has no shapes. torch.profiler records them with record_shapes=True."};
    for (const OperatorTime& time : stats.attribution.operators) {
        for (const AttributeTally& inputs : time.inputs) {
            table.rows.push_back({{time.name, textOrMissing(inputs.values[Attribute::InputShapes]),
                                   textOrMissing(inputs.values[Attribute::InputTypes]),
                                   inputs.count, microsecondsCell(inputs.gpuNs)}});
        }
    }
    return table;
}

Table traceTopDownTable(const TraceStats& stats) {
    return frameTreeTable(
        {"top-down", "GPU time, top-down",
         "Each frame is followed by what it calls, down to the work that it launches."},
        stats, stats.attribution.topDown);
}

Table traceBottomUpTable(const TraceStats& stats) {
    return frameTreeTable(
        {"bottom-up", "GPU time, bottom-up",
         "Each piece of work is followed by what launches it, up to the outermost frame."},
        stats, bottomUp(stats.attribution.topDown));
}

Table traceFlameTable(const TraceStats& stats) {
    Table table{.name = "flame",
                .title = "GPU time by stack",
                .caption = "The times are instrumented, and add up to that of all the work.",
                .columns = {metric::trace::kStack, metric::trace::kGpuTime},
                .whenEmpty = stats.devices ? "None." : kCannotSay};
    forEachWorkPath(stats.attribution.topDown, [&](std::span<const TreeFrame* const> path) {
        std::string stack;
        for (const TreeFrame* frame : path) {
            std::ranges::replace_copy(frame->name, std::back_inserter(stack), ';', ',');
            stack += frame == path.back() ? "" : ";";
        }
        table.rows.push_back({{stack, microsecondsCell(path.back()->gpuNs)}});
    });
    return table;
}

Table traceKernelClassesTable(const TraceStats& stats) {
    return kernelGroupsTable(
        {"classes", "Kernels by class", "The class is judged by the words in a kernel's name."},
        stats, [](std::string_view name) { return nameOf(classifyKernel(name)); });
}

Table traceBaseNamesTable(const TraceStats& stats) {
    return kernelGroupsTable(
        {"base-names", "Kernels by base name",
         "Kernels that differ only in their template arguments or parameters count together."},
        stats, kernelBaseName);
}

Table traceLaunchesTable(const TraceStats& stats) {
    using namespace metric::trace;
    Table table{
        .name = "launches",
        .title = "Kernels by their launch",
        .caption = "Times are instrumented.",
        .columns = {kKernel, kGrid, kBlock, kRegisters, kSharedMemory, kOccupancy, kEvents, kTime},
        .whenEmpty = kCannotSay};
    forEachProfile(stats, [&](const std::string& name, const KernelProfile& profile) {
        for (const auto& [values, count, gpuNs] : profile.launches) {
            table.rows.push_back(
                {{name, textOrMissing(values[Attribute::Grid]),
                  textOrMissing(values[Attribute::Block]), numberIn(values[Attribute::Registers]),
                  numberIn(values[Attribute::SharedMemory]), numberIn(values[Attribute::Occupancy]),
                  count, microsecondsCell(gpuNs)}});
        }
    });
    return table;
}

Table traceHistogramTable(const TraceStats& stats) {
    using namespace metric::trace;
    Table table{.name = "histogram",
                .title = "Kernels by their duration",
                .caption = "There are 20 bins for each factor of ten. Empty bins are left out.",
                .columns = {kKernel, kBinFrom, kBinTo, kEvents},
                .whenEmpty = stats.devices ? "None." : kCannotSay};
    forEachProfile(stats, [&](const std::string& name, const KernelProfile& profile) {
        for (const DurationBin& bin : profile.histogram) {
            table.rows.push_back(
                {{name, microsecondsCell(bin.fromNs), microsecondsCell(bin.toNs), bin.count}});
        }
    });
    return table;
}

} // namespace solverscope
