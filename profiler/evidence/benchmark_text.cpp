#include "profiler/evidence/benchmark_text.hpp"

#include "solvers/core/byte_order_mark.hpp"
#include "solverscope/error.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <memory>

namespace solverscope {
namespace {

constexpr std::uintmax_t kMaxBenchmarkMib = 256;
constexpr std::uintmax_t kFreeBenchmarkMib = 16;
/// Times differ from run to run, so real files pack about 10 to 1.
constexpr std::uintmax_t kMaxBenchmarkExpansion = 100;

} // namespace

std::string readBenchmarkText(const std::filesystem::path& file) {
    // Asking for the size first also refuses a pipe, which would block on opening.
    std::error_code error;
    const std::uintmax_t stored = std::filesystem::file_size(file, error);
    const std::unique_ptr<gzFile_s, int (*)(gzFile)> in(
        error ? nullptr : gzopen(file.c_str(), "rbe"), gzclose);
    if (!in) {
        throw Error(error == std::errc::not_supported
                        ? "not a regular file"
                        : "cannot read it: " +
                              std::generic_category().message(error ? error.value() : errno));
    }
    const std::uintmax_t limit = std::min(
        kMaxBenchmarkMib << 20, (kFreeBenchmarkMib << 20) + kMaxBenchmarkExpansion * stored);
    std::string text;
    std::array<char, 1 << 16> piece{};
    for (int count = 0; (count = gzread(in.get(), piece.data(), piece.size())) > 0;) {
        if (text.size() + static_cast<std::size_t>(count) > limit) {
            throw Error(fmt::format("its content is over the limit of {} MiB, or for a gzipped "
                                    "file of {} MiB plus {} times its size",
                                    kMaxBenchmarkMib, kFreeBenchmarkMib, kMaxBenchmarkExpansion));
        }
        text.append(piece.data(), static_cast<std::size_t>(count));
    }
    int code = Z_OK;
    gzerror(in.get(), &code);
    if (code != Z_OK) {
        throw Error(code == Z_ERRNO ? "cannot read it: " + std::generic_category().message(errno)
                                    : "the gzip stream is damaged, or ends early");
    }
    return text;
}

std::string asStrictJson(std::string_view text) {
    const std::string_view content = text.substr(byteOrderMarkSize(text));
    if (const auto start = content.find("\n{");
        start != std::string_view::npos &&
        content.find_first_of("[{") != content.find_first_not_of(" \t\r\n")) {
        text = content.substr(start);
    }
    if (const auto end = text.rfind("\n}");
        end != std::string_view::npos && text.find('}', end + 2) == std::string_view::npos) {
        text = text.substr(0, end + 2);
    }
    constexpr std::array<std::string_view, 8> kNotNumbers{"-Infinity", "Infinity", "-NaN", "NaN",
                                                          "-nan",      "nan",      "-inf", "inf"};
    std::string strict;
    bool inString = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const auto startsHere = [&](std::string_view word) {
            return text[i] == word[0] && text.substr(i).starts_with(word);
        };
        if (const auto* word =
                inString ? kNotNumbers.end() : std::ranges::find_if(kNotNumbers, startsHere);
            word != kNotNumbers.end()) {
            strict += "null";
            i += word->size() - 1;
        } else if (inString && text[i] == '\\') {
            strict += text.substr(i++, 2);
        } else {
            inString = inString != (text[i] == '"');
            strict += text[i];
        }
    }
    return strict;
}

} // namespace solverscope
