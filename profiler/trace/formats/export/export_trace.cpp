#include "profiler/trace/formats/export/export_trace.hpp"

#include "profiler/system/files.hpp"
#include "profiler/trace/file/trace_file.hpp"
#include "profiler/trace/formats/chrome/chrome_export.hpp"
#include "profiler/trace/formats/export/csv_export.hpp"

namespace solverscope {

void exportTrace(const Trace& trace, ExportFormat format, const std::filesystem::path& file) {
    streamFileAtomically(file, [&](const ByteSink& sink) {
        switch (format) {
        case ExportFormat::Chrome:
            return writeChromeExport(trace, sink);
        case ExportFormat::Csv:
            return writeCsvExport(trace, sink);
        case ExportFormat::Native:
            return sink(encodeTrace(trace));
        }
    });
}

} // namespace solverscope
