#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace solverscope::test {

/// The checkout. SOLVERSCOPE_SOURCE_DIR overrides it, for tests that run on another machine.
std::filesystem::path sourceDir();

/// The build tree that holds the running test: bin/ and lib/ lie below it.
std::filesystem::path buildDir();

/// The project's own test data, which tests/fixtures/README.md describes.
std::filesystem::path fixtures();

/// Third-party reference data, which is kept outside the checkout and may be absent.
/// SOLVERSCOPE_REFERENCE_DATA overrides its place.
std::filesystem::path referenceData();

/// A fresh folder that is removed with this object.
class TempDir {
public:
    TempDir();
    ~TempDir();
    TempDir(const TempDir&) = delete;
    TempDir& operator=(const TempDir&) = delete;

    [[nodiscard]] const std::filesystem::path& path() const { return m_path; }
    std::filesystem::path operator/(std::string_view name) const { return m_path / name; }

    /// Creates or replaces a file in the folder and returns its path.
    std::filesystem::path write(std::string_view name, std::string_view bytes) const;

private:
    std::filesystem::path m_path;
};

std::string readText(const std::filesystem::path& file);

using TsvRow = std::map<std::string, std::string>;
std::vector<TsvRow> readTsv(const std::filesystem::path& file);

} // namespace solverscope::test

#define SKIP_WITHOUT_REFERENCE_DATA()                                                              \
    if (!std::filesystem::exists(::solverscope::test::referenceData()))                            \
    GTEST_SKIP() << "no reference data at " << ::solverscope::test::referenceData()
