#pragma once

#include <filesystem>
#include <string_view>

namespace solverscope {

/// The output file of a capture. Saving neither destroys an earlier file nor discards a long run.
class CaptureOutput {
public:
    /// Throws Error if the file cannot be written, or has content and may not be overwritten.
    CaptureOutput(std::filesystem::path file, bool overwrite);

    /// Returns the path written. That is beside the requested file if something else has filled it
    /// meanwhile, or if it has content and the capture did not succeed.
    [[nodiscard]] std::filesystem::path save(std::string_view encodedTrace, bool succeeded) const;

    [[nodiscard]] std::filesystem::path folder() const { return m_file.parent_path(); }

private:
    [[nodiscard]] bool hasContent() const;

    std::filesystem::path m_file;
    bool m_overwrite;
};

} // namespace solverscope
