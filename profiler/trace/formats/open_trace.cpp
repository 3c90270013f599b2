#include "profiler/trace/formats/open_trace.hpp"

#include "profiler/system/shell_words.hpp"
#include "profiler/trace/file/trace_file.hpp"
#include "profiler/trace/formats/assembly/profiler_steps.hpp"
#include "profiler/trace/formats/chrome/json_scanner.hpp"
#include "profiler/trace/formats/importers.hpp"
#include "profiler/trace/memory_bound.hpp"
#include "profiler/trace/record/varint.hpp"
#include "solvers/core/byte_order_mark.hpp"

#include <fmt/core.h>

#include <array>
#include <new>
#include <utility>

namespace solverscope {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kUnpackAdvice = "it is an archive or packed with something other than "
                                           "gzip; unpack it first";

/// Files that are often taken for traces, by their first bytes.
constexpr auto kRefusedStarts = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"NVR\0"sv, "a report of Nsight Compute has no timeline; record with `solverscope trace "
                "capture` or `nsys profile`"},
    {"PK\3\4", kUnpackAdvice},
    {"\x28\xb5\x2f\xfd", kUnpackAdvice},
    {"\xfd\x37zXZ", kUnpackAdvice},
    {"BZh", kUnpackAdvice},
    {"\x1f\x8b", "it is gzipped twice; unpack it with gunzip first"},
});

std::string nsysExportAdvice(std::filesystem::path report) {
    if (report.string().starts_with('-')) {
        report = "." / report;
    }
    std::filesystem::path output = report;
    output.replace_extension(report.extension() == ".sqlite" ? ".export.sqlite" : ".sqlite");
    return fmt::format(
        "a report of Nsight Systems has to be exported first: run `{}` and open {}",
        joinWords({"nsys", "export", "--type", "sqlite", "--output", output, report}),
        output.string());
}

/// Notices above a CSV header may start with a bracket too, as in "[1/8]".
bool startsLikeJson(std::string_view text) {
    const std::size_t next = text.find_first_not_of(kJsonBlanks, 1);
    return text.starts_with('{') ||
           (text.starts_with('[') &&
            (next == std::string_view::npos || "{[]"sv.find(text[next]) != std::string_view::npos));
}

Trace readTextTrace(const std::filesystem::path& file, ImportSource& source) {
    source.consume(byteOrderMarkSize(source.window(), file));
    const std::string_view start = source.window();
    const std::size_t first = start.find_first_not_of(kJsonBlanks);
    if (first == std::string_view::npos
            ? source.skip(kJsonBlanks) && startsLikeJson(source.window())
            : startsLikeJson(start.substr(first))) {
        source.skip(kJsonBlanks);
        return readChromeJson(source);
    }
    const bool empty = source.window().empty();
    if (auto trace = readTraceCsv(source)) {
        return std::move(*trace);
    }
    if (!source.damage().empty()) {
        source.fail(fmt::format("{}, before any event; copy it again", source.damage()));
    }
    if (!empty && (file.extension() == ".nsys-rep" || file.extension() == ".qdrep")) {
        source.fail(nsysExportAdvice(file));
    }
    source.fail(fmt::format(
        "{}; give a {} file, PyTorch's Chrome JSON, an SQLite export of Nsight Systems, or the "
        "report cuda_api_sum, cuda_api_trace, cuda_gpu_kern_sum or cuda_gpu_trace of `nsys stats "
        "--format csv`",
        empty ? "the file is empty" : "not a trace that SolverScope reads", kTraceExtension));
}

Trace readAnyTrace(const std::filesystem::path& file, OpenProgress& progress) {
    ImportSource source(file, progress);
    const std::string_view start = source.window();
    const bool native = start.starts_with(kTraceMagic);
    const bool sqlite = start.starts_with("SQLite format 3\0"sv);
    if ((native || sqlite) && source.gzipped()) {
        source.fail("only JSON and CSV are read through gzip; unpack it with gunzip first");
    }
    if (native) {
        return readTrace(
            file, {.progress = [&](double fraction) { progress.read(fraction); }, .salvage = true});
    }
    if (sqlite) {
        return readNsysSqlite(file, progress);
    }
    if (start.starts_with("NVIDIA Tegra Profiler Report")) {
        source.fail(nsysExportAdvice(file));
    }
    for (const auto& [magic, advice] : kRefusedStarts) {
        if (start.starts_with(magic)) {
            source.fail(advice);
        }
    }
    return readTextTrace(file, source);
}

} // namespace

Trace openTrace(const std::filesystem::path& file, const OpenOptions& options) {
    try {
        OpenProgress progress(options);
        Trace trace = readAnyTrace(file, progress);
        progress.read(1);
        trace.events.sortByStart();
        makeStepsRanges(trace);
        progress.finish();
        return trace;
    } catch (const DecodeError& fault) {
        throw Error(fmt::format("{}: {}", file.string(), fault.what()));
    } catch (const TraceTooLarge& fault) {
        throw Error(fmt::format("{}: {}", file.string(), fault.what()));
    } catch (const std::bad_alloc&) {
        throw Error(fmt::format("{}: the trace does not fit in memory; open it on a larger machine",
                                file.string()));
    }
}

} // namespace solverscope
