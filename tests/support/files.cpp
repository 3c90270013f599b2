#include "tests/support/files.hpp"

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace solverscope::test {

namespace fs = std::filesystem;

fs::path sourceDir() {
    const char* moved = std::getenv("SOLVERSCOPE_SOURCE_DIR");
    return moved != nullptr ? moved : SOLVERSCOPE_SOURCE_DIR;
}

fs::path buildDir() {
    return fs::read_symlink("/proc/self/exe").parent_path().parent_path().parent_path();
}

fs::path fixtures() {
    return sourceDir() / "tests/fixtures";
}

fs::path referenceData() {
    const char* moved = std::getenv("SOLVERSCOPE_REFERENCE_DATA");
    return moved != nullptr ? fs::path(moved) : sourceDir().parent_path() / "shared" / "data";
}

TempDir::TempDir() {
    std::string pattern = fs::temp_directory_path() / "solverscope-test-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) {
        throw std::runtime_error("cannot create " + pattern);
    }
    m_path = pattern;
}

TempDir::~TempDir() {
    std::error_code ignored;
    fs::remove_all(m_path, ignored);
}

fs::path TempDir::write(std::string_view name, std::string_view bytes) const {
    fs::path file = m_path / name;
    std::ofstream(file, std::ios::binary) << bytes;
    return file;
}

std::string readText(const fs::path& file) {
    const std::ifstream in(file, std::ios::binary);
    if (!in) {
        throw std::runtime_error("cannot read " + file.string());
    }
    std::ostringstream text;
    text << in.rdbuf();
    return text.str();
}

std::vector<TsvRow> readTsv(const fs::path& file) {
    std::istringstream lines(readText(file));
    std::vector<std::string> header;
    std::vector<TsvRow> rows;
    for (std::string line; std::getline(lines, line);) {
        std::istringstream cells(line);
        TsvRow* row = header.empty() ? nullptr : &rows.emplace_back();
        for (std::string cell; std::getline(cells, cell, '\t');) {
            if (row == nullptr) {
                header.push_back(cell);
            } else {
                row->emplace(header.at(row->size()), cell);
            }
        }
    }
    return rows;
}

} // namespace solverscope::test
