#include "solvers/problems/formats/petsc.hpp"

#include "solvers/problems/input/binary_numbers.hpp"
#include "solvers/problems/input/size_guard.hpp"
#include "solvers/problems/large_array.hpp"

#include <fmt/core.h>

#include <array>
#include <bit>
#include <numeric>

namespace solverscope {
namespace {

constexpr int kPetscVector = 1211214;
constexpr int kPetscMatrix = 1211216;
constexpr int kPetscIndexSet = 1211218;
// The classes of all other objects, such as a DM or a PetscBag, lie close by.
constexpr int kFirstPetscClass = 1211200;
constexpr int kLastPetscClass = 1211299;

/// Stands for the number of entries of a matrix that is stored in full, row by row.
constexpr double kPetscDense = -1;

constexpr bool kSwapsBigEndian = std::endian::native == std::endian::little;
constexpr NumberType kPetscScalar{'f', 8, kSwapsBigEndian};
constexpr NumberType kPetscInt32{'i', 4, kSwapsBigEndian};
constexpr NumberType kPetscInt64{'i', 8, kSwapsBigEndian};
constexpr int kSingleBytes = 4;

struct PetscMatrixHeader {
    double rows = 0;
    double columns = 0;
    double entries = 0;
    Format format = Format::Csr;
};

/// A file does not say how its PETSc was built. The first class shows the size of an integer, and
/// only the place where an object ends shows the size of a scalar.
class PetscReader {
public:
    explicit PetscReader(InputFile& file)
        : m_file(file), m_integer(file.startsWith({"\0\0\0\0", 4}) ? kPetscInt64 : kPetscInt32) {}

    /// The class of the object that starts `offset` bytes ahead; 0 if none does.
    int classAhead(std::size_t offset = 0) {
        const std::size_t end = offset + static_cast<std::size_t>(m_integer.bytes);
        const std::string_view bytes = m_file.peek(end);
        const double id = bytes.size() == end ? decodeNumber(m_integer, &bytes[offset]) : 0;
        return id >= kFirstPetscClass && id <= kLastPetscClass ? static_cast<int>(id) : 0;
    }

    Assembled readMatrix() {
        const PetscMatrixHeader header = readMatrixHeader();
        const Index n =
            checkedOrder(m_file, header.format, header.rows, header.columns, header.entries);
        const auto entries = static_cast<std::size_t>(header.entries);
        if (header.format == Format::Dense) {
            return {{.n = n, .values = readScalars(entries)}};
        }
        const std::vector<Index> lengths =
            readIndexes(m_file, m_integer, static_cast<std::size_t>(n), static_cast<Index>(entries),
                        "row lengths");
        if (const std::size_t sum = std::accumulate(lengths.begin(), lengths.end(), std::size_t{0});
            sum != entries) {
            m_file.fail(
                fmt::format("the rows have {} entries, but the header declares {}", sum, entries));
        }
        Triplets triplets{.columns = readIndexes(m_file, m_integer, entries, n - 1, "columns"),
                          .values = readScalars(entries)};
        reserveLarge(triplets.rows, entries);
        for (Index row = 0; row < n; ++row) {
            triplets.rows.insert(triplets.rows.end(), static_cast<std::size_t>(lengths[row]), row);
        }
        return assembleCsr(n, std::move(triplets), false);
    }

    /// Moves past matrices and index sets, and returns whether a vector is next.
    bool findVector() {
        for (int id = classAhead(); id != kPetscVector; id = classAhead()) {
            if (id == kPetscMatrix) {
                skipMatrix();
            } else if (id == kPetscIndexSet) {
                skipIndexSet();
            } else {
                return false;
            }
        }
        return true;
    }

    /// Reads the class of an object, and the size that follows it.
    double readFirstSize() {
        readInteger();
        return nonNegative(readInteger());
    }

    std::vector<double> readScalars(std::size_t count) {
        std::vector<double> values;
        reserveLarge(values, count);
        passScalars(count, [&](std::size_t part) {
            return appendValues(m_file, kPetscScalar, part, values);
        });
        return values;
    }

private:
    double readInteger() {
        std::array<char, 8> bytes{};
        if (!m_file.read(bytes.data(), static_cast<std::size_t>(m_integer.bytes))) {
            m_file.fail("truncated: the file ends inside a PETSc header");
        }
        return decodeNumber(m_integer, bytes.data());
    }

    [[nodiscard]] double nonNegative(double size) const {
        if (size < 0) {
            m_file.fail(fmt::format("damaged: a PETSc header declares a size of {}", size));
        }
        return size;
    }

    void requireFitInMemory(Format format, double rows, double entries) const {
        if (const auto problem = sizeProblem(format, rows, entries)) {
            m_file.fail(*problem);
        }
    }

    PetscMatrixHeader readMatrixHeader() {
        PetscMatrixHeader header{readFirstSize(), nonNegative(readInteger()), readInteger()};
        const bool dense = header.entries == kPetscDense;
        header.format = dense ? Format::Dense : Format::Csr;
        header.entries = dense ? header.rows * header.columns : nonNegative(header.entries);
        const double columnBytes = dense ? 0 : header.entries * m_integer.bytes;
        const double lengthBytes = dense ? 0 : header.rows * m_integer.bytes;
        // Single precision has to pass here, to be refused by its name later.
        m_file.requireRoomFor(lengthBytes + columnBytes + header.entries * kSingleBytes,
                              columnBytes, m_file.isGzipped());
        return header;
    }

    void skipIntegers(double count) {
        if (!m_file.skipEntries(static_cast<std::int64_t>(count), m_integer.bytes)) {
            m_file.fail("truncated: the file ends among the indexes of a PETSc object");
        }
    }

    void skipMatrix() {
        const PetscMatrixHeader header = readMatrixHeader();
        requireFitInMemory(header.format, header.rows, header.entries);
        if (header.format == Format::Csr) {
            skipIntegers(header.rows + header.entries);
        }
        passScalars(static_cast<std::size_t>(header.entries), [this](std::size_t part) {
            return m_file.skipEntries(static_cast<std::int64_t>(part), kPetscScalar.bytes);
        });
    }

    void skipIndexSet() {
        const double length = readFirstSize();
        requireFitInMemory(Format::Csr, length, 0);
        skipIntegers(length);
    }

    bool objectEndsAt(std::size_t offset) {
        return classAhead(offset) != 0 || m_file.peek(offset + 1).size() == offset;
    }

    /// Calls `pass(part)` for each half of the scalars. It returns false if the file ends first.
    template <class Pass>
    void passScalars(std::size_t count, Pass pass) {
        const bool hasHalf = pass(count / 2);
        // What follows single-precision values could be just as long as they are.
        if (hasHalf && count > 0 && objectEndsAt(count % 2 * kSingleBytes)) {
            m_file.fail(fmt::format("its {} values take 4 bytes each, so it is truncated or comes "
                                    "from a single-precision PETSc; write it with one that is real "
                                    "and double-precision",
                                    count));
        }
        if (!hasHalf || !pass(count - count / 2)) {
            m_file.fail(fmt::format("truncated: the file ends before its {} values do", count));
        }
        if (!objectEndsAt(0)) {
            m_file.fail(fmt::format("no PETSc object follows its {} values, so it is damaged or "
                                    "comes from a complex or quadruple-precision PETSc; write it "
                                    "with one that is real and double-precision",
                                    count));
        }
    }

    InputFile& m_file;
    NumberType m_integer;
};

} // namespace

bool isPetsc(InputFile& file) {
    return PetscReader(file).classAhead() != 0;
}

Assembled readPetscMatrix(InputFile& file) {
    PetscReader reader(file);
    if (const int id = reader.classAhead(); id != kPetscMatrix) {
        file.fail(fmt::format("expected a matrix, but this PETSc file starts with {}",
                              id == kPetscVector ? "a vector"
                                                 : fmt::format("an object of class {}", id)));
    }
    Assembled assembled = reader.readMatrix();
    file.finish();
    return assembled;
}

std::vector<double> readPetscVector(InputFile& file,
                                    const std::function<void(double)>& requireLength) {
    PetscReader reader(file);
    if (!reader.findVector()) {
        const int id = reader.classAhead();
        file.fail(id == 0
                      ? "this PETSc file holds no vector"
                      : fmt::format("expected a vector, but found a PETSc object of class {}", id));
    }
    const double length = reader.readFirstSize();
    requireLength(length);
    std::vector<double> values = reader.readScalars(static_cast<std::size_t>(length));
    file.finish();
    return values;
}

bool petscHoldsRightHandSide(InputFile& file) {
    PetscReader reader(file);
    return reader.classAhead() == kPetscMatrix && reader.findVector();
}

} // namespace solverscope
