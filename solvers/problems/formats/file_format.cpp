#include "solvers/problems/formats/file_format.hpp"

#include "solvers/problems/formats/npy.hpp"
#include "solvers/problems/formats/petsc.hpp"

namespace solverscope {
namespace {

/// POSIX and GNU end the mark differently. Both have a zero byte, which no text has.
bool isTar(InputFile& file) {
    using namespace std::string_view_literals;
    constexpr std::size_t kMarkOffset = 257;
    const std::string_view head = file.peek(kMarkOffset + 8);
    const std::string_view mark = head.substr(std::min(head.size(), kMarkOffset));
    return mark.starts_with("ustar\0"sv) || mark == "ustar  \0"sv;
}

} // namespace

FileFormat recogniseFormat(InputFile& file) {
    if (isNpy(file)) {
        return FileFormat::Npy;
    }
    if (file.startsWith("PK\x03\x04") || file.startsWith("PK\x05\x06")) {
        return FileFormat::Npz;
    }
    if (isPetsc(file)) {
        return FileFormat::Petsc;
    }
    return isTar(file) ? FileFormat::Tar : FileFormat::Text;
}

} // namespace solverscope
