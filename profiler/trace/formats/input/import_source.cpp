#include "profiler/trace/formats/input/import_source.hpp"

#include "profiler/trace/memory_bound.hpp"
#include "solverscope/error.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <system_error>

namespace solverscope {
namespace {

constexpr std::uint64_t kMaxImportBytes = std::uint64_t{64} << 30;
/// Traces pack about 20 to 1, and deflate cannot exceed 1,032.
constexpr std::uint64_t kMaxGzipExpansion = 500;
constexpr std::uint64_t kFreeGzipBytes = std::uint64_t{32} << 20;
/// A real event takes several compressed bytes for its times alone.
constexpr std::uint64_t kFreeGzipEvents = 1'000'000;
/// Events are not spread evenly over a file, so an estimate has to be this far over the limit.
constexpr std::uint64_t kEstimateMargin = 3;

} // namespace

ImportSource::ImportSource(const std::filesystem::path& file, OpenProgress& progress)
    : m_name(file.string()), m_progress(progress), m_file(nullptr, gzclose),
      m_buffer(2 * kMarginBytes) {
    // Asking for the size first also refuses a pipe, which would block on opening.
    std::error_code error;
    m_storedBytes = std::filesystem::file_size(file, error);
    if (!error) {
        m_file.reset(gzopen(file.c_str(), "rbe"));
        error.assign(m_file ? 0 : errno, std::generic_category());
    }
    if (!m_file) {
        fail(fmt::format("cannot read the trace: {}; give the path of a readable, regular file",
                         error.message()));
    }
    gzbuffer(m_file.get(), kStepBytes / 4);
    checkLimits();
    m_progress.read(0);
    readMore();
}

bool ImportSource::extend() {
    m_progress.read(static_cast<double>(m_storedRead) / static_cast<double>(m_storedBytes + 1));
    return readMore();
}

bool ImportSource::readMore() {
    if (m_ended) {
        return false;
    }
    const std::size_t kept = m_end - m_begin;
    if (kept >= kMaxImportItemBytes) {
        fail(fmt::format("the value or line at byte {} is longer than the limit of {} MiB; remove "
                         "it, or record again without it",
                         offset(), kMaxImportItemBytes >> 20));
    }
    // Doubling keeps the cost linear for a reader that scans a long item afresh each time.
    const std::size_t wanted = std::min(std::max(kStepBytes, kept), kMaxImportItemBytes - kept);
    // The parser's index takes four times the text. This also bounds what readers keep beside the
    // trace.
    requireTraceMemory(wanted + 5 * kept);
    std::memmove(&m_buffer[kMarginBytes], &m_buffer[m_begin], kept);
    m_buffer.resize(std::max(m_buffer.size(), kept + wanted + 2 * kMarginBytes));
    m_begin = kMarginBytes;
    m_end = m_begin + kept;

    const auto count = static_cast<std::size_t>(
        std::max(gzread(m_file.get(), &m_buffer[m_end], static_cast<unsigned>(wanted)), 0));
    m_end += count;
    m_unpacked += count;
    if (count < wanted) {
        noteEnd();
    }
    m_storedRead = static_cast<std::uint64_t>(gzoffset(m_file.get()));
    checkLimits();
    return count > 0;
}

bool ImportSource::skip(std::string_view characters) {
    do {
        consume(std::min(window().find_first_not_of(characters), window().size()));
    } while (window().empty() && extend());
    return !window().empty();
}

void ImportSource::returnTo(std::uint64_t earlier) {
    if (gzrewind(m_file.get()) != 0 ||
        gzseek(m_file.get(), static_cast<z_off_t>(earlier), SEEK_SET) < 0) {
        fail("cannot read the trace a second time; copy it again");
    }
    m_unpacked = earlier;
    m_begin = m_end = kMarginBytes;
    m_ended = false;
    readMore();
}

void ImportSource::checkEventCount(std::size_t events) {
    if (events > kFreeGzipEvents + m_storedRead) {
        fail("it unpacks to more than the limit of one event for each packed byte; if it is a "
             "trace, unpack it with gunzip first");
    }
    if (events >= m_nextEstimateAt) {
        m_nextEstimateAt = 2 * events;
        const std::uint64_t estimate = events * (m_storedBytes / (m_storedRead + 1));
        roomForEvents(events, estimate / kEstimateMargin, estimate);
    }
}

bool ImportSource::gzipped() const {
    return gzdirect(m_file.get()) == 0;
}

void ImportSource::fail(std::string_view cause) const {
    throw Error(fmt::format("{}: {}", m_name, cause));
}

void ImportSource::noteEnd() {
    m_ended = true;
    const std::error_code systemError(errno, std::generic_category());
    int code = Z_OK;
    gzerror(m_file.get(), &code);
    if (code == Z_ERRNO) {
        fail(fmt::format("cannot read the trace: {}; copy it again", systemError.message()));
    }
    if (code != Z_OK) {
        m_damage = code == Z_BUF_ERROR ? "the gzip data end early" : "the gzip data are damaged";
    }
}

void ImportSource::checkLimits() const {
    if (std::max(m_storedBytes, m_unpacked) > kMaxImportBytes) {
        fail(fmt::format("it is larger than the limit of {} GiB; record a shorter run",
                         kMaxImportBytes >> 30));
    }
    if (m_unpacked > kFreeGzipBytes + kMaxGzipExpansion * m_storedRead) {
        fail(fmt::format("it unpacks to more than the limit of {} times its size; if it is a "
                         "trace, unpack it with gunzip first",
                         kMaxGzipExpansion));
    }
}

} // namespace solverscope
