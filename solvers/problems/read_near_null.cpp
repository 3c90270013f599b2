#include "solverscope/files.hpp"

#include "solvers/problems/formats/file_format.hpp"
#include "solvers/problems/formats/matrix_market.hpp"
#include "solvers/problems/formats/npy.hpp"
#include "solvers/problems/formats/npz.hpp"
#include "solvers/problems/formats/plain_table.hpp"
#include "solvers/problems/input/size_guard.hpp"

#include <fmt/core.h>

#include <cmath>

namespace solverscope {
namespace {

/// A table of the file, whose vectors are its columns or else its rows.
class ModeTable {
public:
    ModeTable(const InputFile& file, double rows, double columns, Index n,
              std::string_view heading = {})
        : m_file(file), m_inRows(rows != n) {
        const double count = m_inRows ? rows : columns;
        if ((m_inRows && columns != n) || count < 1 || count > kMostNearNullVectors) {
            file.fail(fmt::format("expected {} rows of 1 to {} near-null vectors, but this is {}{}",
                                  n, kMostNearNullVectors, shapeText(std::vector{rows, columns}),
                                  heading.empty() ? "" : " under the heading " + excerpt(heading)));
        }
        m_count = static_cast<std::size_t>(count);
        m_values.resize(m_count * n);
    }

    void add(std::size_t row, std::size_t column, double value) {
        double& element = m_values[m_inRows ? column * m_count + row : row * m_count + column];
        element += value;
        if (std::isinf(element)) {
            m_file.fail("duplicates add up to infinity");
        }
    }

    std::vector<double> take() {
        for (std::size_t mode = 0; mode < m_count; ++mode) {
            std::size_t k = mode;
            while (k < m_values.size() && m_values[k] == 0) {
                k += m_count;
            }
            if (k >= m_values.size()) {
                m_file.fail(fmt::format("near-null vector {} is zero; leave it out", mode + 1));
            }
        }
        return std::move(m_values);
    }

private:
    const InputFile& m_file;
    bool m_inRows;
    std::size_t m_count = 0;
    std::vector<double> m_values;
};

std::vector<double> readNpyModes(InputFile& file, const NpyHeader& header, Index n) {
    if (header.shape.empty() || header.shape.size() > 2) {
        file.fail(fmt::format("expected a table of near-null vectors, but this is {}",
                              shapeText(header.shape)));
    }
    const double width = header.shape.size() == 2 ? header.shape[1] : 1;
    ModeTable table(file, header.shape[0], width, n);
    const auto rows = static_cast<std::size_t>(header.shape[0]);
    const auto columns = static_cast<std::size_t>(width);
    const std::vector<double> values = readNpyValues(file, header, rows * columns);
    for (std::size_t k = 0; k < values.size(); ++k) {
        table.add(header.fortranOrder ? k % rows : k / columns,
                  header.fortranOrder ? k / rows : k % columns, values[k]);
    }
    return table.take();
}

std::vector<double> readMarketModes(InputFile& file, std::string_view banner, Index n) {
    const MarketHeader header = readMarketHeader(file, banner);
    ModeTable table(file, header.rows, header.columns, n);
    if (header.symmetric || header.entries > 0x1p53) {
        file.fail(
            "near-null vectors have to be a general table, with a count of entries that fits it");
    }
    readMarketEntries(file, header, [&](std::int64_t row, std::int64_t column, double value) {
        table.add(row, column, value);
    });
    return table.take();
}

std::vector<double> readPlainModes(InputFile& file, const TextStart& start, Index n) {
    std::vector<double> numbers;
    std::size_t columns = 0;
    const auto take = [&](double number) {
        numbers.push_back(number);
        if (std::ssize(numbers) > std::int64_t{kMostNearNullVectors} * n) {
            file.fail(
                fmt::format("there are more numbers than {} near-null vectors of {} rows have",
                            kMostNearNullVectors, n));
        }
    };
    readPlainRows(file, start, take, [&](std::string_view line, std::size_t width) {
        if (width == 2 && start.heading.find(',') == std::string::npos && mayBeOneNumber(line)) {
            failOnAmbiguousComma(file, line);
        }
        if (columns != 0 && width != columns) {
            file.fail(fmt::format("a line of {} numbers follows one of {}", width, columns));
        }
        columns = width;
    });
    const std::size_t rows = columns == 0 ? 0 : numbers.size() / columns;
    ModeTable table(file, static_cast<double>(rows), static_cast<double>(columns), n,
                    start.heading);
    for (std::size_t k = 0; k < rows * columns; ++k) {
        table.add(k / columns, k % columns, numbers[k]);
    }
    return table.take();
}

} // namespace

std::vector<double> readNearNull(const std::filesystem::path& file, Index n) {
    InputFile input(file);
    const FileFormat format = recogniseFormat(input);
    if (format == FileFormat::Text) {
        const TextStart start = readTextStart(input);
        return start.isBanner ? readMarketModes(input, start.line, n)
                              : readPlainModes(input, start, n);
    }
    if (format == FileFormat::Npy) {
        return readNpyModes(input, readNpyHeader(input), n);
    }
    if (format == FileFormat::Npz) {
        if (const NpzFile npz(input); !npz.isSparse()) {
            NpzArray array(npz, npz.onlyArray());
            return readNpyModes(array.file, array.header, n);
        }
    }
    input.fail("near-null vectors have to be in Matrix Market, plain text, .npy or a dense .npz");
}

} // namespace solverscope
