#include "solvers/problems/formats/npz.hpp"

#include "solvers/problems/input/size_guard.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace solverscope {
namespace {

constexpr std::string_view kNpySuffix = ".npy";

} // namespace

NpzFile::NpzFile(const InputFile& file) : m_file(file) {
    Archive zip = Archive::zip(file);
    while (zip.next()) {
    }
    for (const std::string& name : zip.names()) {
        if (!name.ends_with(kNpySuffix)) {
            file.fail(fmt::format("this zip archive is no .npz file, since it holds {}; extract "
                                  "the file that you mean",
                                  listMembers(zip.names())));
        }
        m_arrays.push_back(name.substr(0, name.size() - kNpySuffix.size()));
    }
    std::ranges::sort(m_arrays);
    if (std::ranges::adjacent_find(m_arrays) != m_arrays.end()) {
        file.fail(fmt::format("two arrays have the same name: {}", listMembers(m_arrays)));
    }
}

bool NpzFile::has(std::string_view array) const {
    return std::ranges::find(m_arrays, array) != m_arrays.end();
}

const std::string& NpzFile::onlyArray() const {
    if (m_arrays.size() != 1) {
        m_file.fail(fmt::format("expected one array, but it holds {}: {}; save each in a file of "
                                "its own, and a sparse matrix with scipy.sparse.save_npz",
                                m_arrays.size(), listMembers(m_arrays)));
    }
    return m_arrays.front();
}

InputFile NpzFile::open(Archive& zip, std::string_view array) const {
    const std::string member = std::string(array).append(kNpySuffix);
    while (zip.next()) {
        if (zip.names().back() == member) {
            return zip.openMember();
        }
    }
    m_file.fail(
        fmt::format("the array '{}' is missing; it holds {}", array, listMembers(m_arrays)));
}

NpzArray::NpzArray(const NpzFile& npz, std::string_view name)
    : zip(Archive::zip(npz.file())), file(npz.open(zip, name)), header(readNpyHeader(file)) {
    const auto memberBytes = static_cast<double>(zip.memberBytes());
    npz.file().requireRoomFor(memberBytes, 0, true);
    double elements = 1;
    for (const double size : header.shape) {
        elements *= size;
    }
    // An empty array could have any size in its other dimensions.
    if (!(elements * header.type.bytes <= memberBytes) ||
        std::ranges::any_of(header.shape, [](double size) { return size > 0x1p53; })) {
        file.fail(fmt::format("truncated or damaged: its header declares {} elements, which its "
                              "{} bytes cannot hold",
                              shapeText(header.shape), zip.memberBytes()));
    }
    count = static_cast<std::size_t>(elements);
}

} // namespace solverscope
