#pragma once

// NumPy's .npz: a zip archive with a member NAME.npy for each array.

#include "solvers/problems/formats/npy.hpp"
#include "solvers/problems/input/archive.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace solverscope {

class NpzFile {
public:
    /// Lists the arrays of `file`, which has to outlive this.
    explicit NpzFile(const InputFile& file);

    [[nodiscard]] const InputFile& file() const { return m_file; }
    [[nodiscard]] bool has(std::string_view array) const;

    /// Whether it has the arrays that SciPy writes for every sparse format.
    [[nodiscard]] bool isSparse() const { return has("format") && has("shape") && has("data"); }

    /// Fails the file unless it holds just one array.
    [[nodiscard]] const std::string& onlyArray() const;

    /// Moves `zip`, which is newly opened, to that array. Fails the file if there is none.
    InputFile open(Archive& zip, std::string_view array) const;

private:
    const InputFile& m_file;
    std::vector<std::string> m_arrays;
};

/// An array of numbers, read as far as its header, whose sizes the archive can hold.
struct NpzArray {
    NpzArray(const NpzFile& npz, std::string_view name);

    [[nodiscard]] double bytes() const { return static_cast<double>(count) * header.type.bytes; }

    Archive zip;
    InputFile file;
    NpyHeader header;
    std::size_t count = 0;
};

} // namespace solverscope
