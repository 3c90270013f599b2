#include "profiler/capture/capture_output.hpp"

#include "profiler/system/files.hpp"
#include "solverscope/error.hpp"

#include <fmt/core.h>

#include <utility>

#include <unistd.h>

namespace solverscope {

CaptureOutput::CaptureOutput(std::filesystem::path file, bool overwrite)
    : m_file(std::move(file)), m_overwrite(overwrite) {
    if (m_file.empty()) {
        throw Error("--output is empty; name a file, such as run.sstrace");
    }
    requireWritable(m_file);
    if (hasContent() && !m_overwrite) {
        throw Error(fmt::format("{}: already exists; choose another name, or add --overwrite",
                                m_file.string()));
    }
}

std::filesystem::path CaptureOutput::save(std::string_view encodedTrace, bool succeeded) const {
    std::filesystem::path file = m_file;
    if (hasContent() && !(m_overwrite && succeeded)) {
        file.replace_filename(
            fmt::format("{}-{}{}", m_file.stem().string(), getpid(), m_file.extension().string()));
    }
    writeFileAtomically(file, encodedTrace);
    return file;
}

bool CaptureOutput::hasContent() const {
    std::error_code ignored;
    return wouldReplaceFile(m_file) && !std::filesystem::is_empty(m_file, ignored);
}

} // namespace solverscope
