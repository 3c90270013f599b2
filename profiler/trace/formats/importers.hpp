#pragma once

// The readers behind openTrace(). Their events are in the file's order.

#include "profiler/trace/formats/input/import_source.hpp"
#include "profiler/trace/trace.hpp"

#include <filesystem>
#include <optional>

namespace solverscope {

/// The window starts at the document's opening bracket.
Trace readChromeJson(ImportSource& source);

/// Empty if the text has no header of a report that we know.
std::optional<Trace> readTraceCsv(ImportSource& source);

Trace readNsysSqlite(const std::filesystem::path& file, OpenProgress& progress);

} // namespace solverscope
