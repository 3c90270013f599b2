#pragma once

#include "solvers/problems/input/fields.hpp"

#include <cstdint>
#include <string_view>

namespace solverscope {

struct MarketHeader {
    bool coordinate = false; ///< Otherwise an array, column by column.
    bool pattern = false;    ///< Entries have no value, and count as ones.
    bool symmetric = false;  ///< One triangle is listed.
    bool oneIndex = false;   ///< Entries have a row and no column, as those of a vector may.
    /// The size line "n 1" of a vector is written both for one entry and for all n.
    bool mayHoldOneEntry = false;
    // The sizes are doubles, because a header can declare any number until the caller checks it.
    double rows = 0;
    double columns = 0;
    double entries = 0;
};

bool isMarketBanner(std::string_view line);

/// Parses the banner, which is the line just read, and reads on to the size line.
MarketHeader readMarketHeader(InputFile& file, std::string_view banner);

[[noreturn]] void failOnEntryCount(const InputFile& file, std::int64_t found, double declared);

template <class Take>
void readMarketCoordinates(InputFile& file, const MarketHeader& header, Take take) {
    const auto rows = static_cast<std::int64_t>(header.rows);
    const auto columns = static_cast<std::int64_t>(header.columns);
    const auto entries = static_cast<std::int64_t>(header.entries);
    const std::string_view expected = header.oneIndex
                                          ? (header.pattern ? "a row" : "a row and a real value")
                                      : header.pattern ? "a row and a column"
                                                       : "a row, a column and a real value";
    file.expectPositions();
    std::int64_t found = 0;
    for (std::string_view line; file.nextLine(line);) {
        Fields fields(file, line);
        if (fields.atEnd()) {
            continue;
        }
        if (++found > entries) {
            failOnEntryCount(file, found, header.entries);
        }
        file.countEntries(1);
        const std::int64_t row = fields.position("row", rows);
        const std::int64_t column = header.oneIndex ? 0 : fields.position("column", columns);
        const double value = header.pattern ? 1 : fields.number();
        fields.expectEnd(expected);
        take(row, column, value);
    }
    if (found < entries && !(header.mayHoldOneEntry && found == 1)) {
        failOnEntryCount(file, found, header.entries);
    }
}

/// A line may hold any number of values, as in Fortran's list-directed output.
template <class Take>
void readMarketArray(InputFile& file, const MarketHeader& header, Take take) {
    const auto rows = static_cast<std::int64_t>(header.rows);
    const auto entries = static_cast<std::int64_t>(header.entries);
    std::int64_t row = 0;
    std::int64_t column = 0;
    std::int64_t found = 0;
    for (std::string_view line; file.nextLine(line);) {
        Fields fields(file, line);
        for (bool first = true, more = !fields.atEnd(); more; first = false) {
            if (++found > entries) {
                failOnEntryCount(file, found, header.entries);
            }
            file.countEntries(1);
            const double value = fields.number();
            more = !fields.atEnd();
            if (more && first && entries != 2 && mayBeOneNumber(line)) {
                failOnAmbiguousComma(file, line);
            }
            take(row, column, value);
            if (++row == rows) {
                ++column;
                row = header.symmetric ? column : 0;
            }
        }
    }
    if (found < entries) {
        failOnEntryCount(file, found, header.entries);
    }
}

/// Calls `take(row, column, value)`, counting from 0, for each entry as it is listed.
template <class Take>
void readMarketEntries(InputFile& file, const MarketHeader& header, Take take) {
    if (header.coordinate) {
        readMarketCoordinates(file, header, take);
    } else {
        readMarketArray(file, header, take);
    }
}

} // namespace solverscope
