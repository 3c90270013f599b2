#pragma once

#include "profiler/system/files.hpp"
#include "profiler/trace/formats/input/csv_lines.hpp"
#include "profiler/trace/trace.hpp"

namespace solverscope {

void writeCsvExport(const Trace& trace, const ByteSink& sink);

bool isCsvExportHeader(const CsvLines& line);

/// `lines` stands at the header.
Trace readCsvExport(CsvLines& lines);

} // namespace solverscope
