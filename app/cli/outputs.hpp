#pragma once

// What commands print and write, locally or behind a launcher.

#include "app/cli/plan_arguments.hpp"
#include "profiler/report/render/render.hpp"

#include <string_view>

namespace solverscope {

void printTable(const Table& table, bool json = false);

/// Throws Error if `output` is part of evidence, or a file that the command reads or runs: one of
/// the row's, or the traced `program` and its arguments.
void requireOutputIsNoInput(const std::string& output, const SingleRowArguments& row,
                            const std::vector<std::string>& program = {});

/// The last iterate of a failed solve is saved only where it replaces nothing.
void saveSolution(const std::string& file, std::string_view text, bool solved);

/// What --format and --json ask for. Throws Error for an unknown format.
inline OutputFormat outputFormat(const std::string& format, bool json) {
    return json ? OutputFormat::Json : parseName<OutputFormat>(format);
}

} // namespace solverscope
