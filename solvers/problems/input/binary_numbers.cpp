#include "solvers/problems/input/binary_numbers.hpp"

#include "solvers/problems/large_array.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace solverscope {
namespace {

template <class T>
double decodeAs(NumberType type, const char* bytes) {
    std::array<char, sizeof(T)> stored{};
    std::copy_n(bytes, sizeof(T), stored.begin());
    if (type.swapBytes) {
        std::ranges::reverse(stored);
    }
    return static_cast<double>(std::bit_cast<T>(stored));
}

template <class Take>
bool forEachNumber(InputFile& file, NumberType type, std::size_t count, Take take) {
    constexpr std::size_t kNumbersInChunk = 4096;
    const auto bytes = static_cast<std::size_t>(type.bytes);
    std::vector<char> chunk(kNumbersInChunk * bytes);
    while (count > 0) {
        const std::size_t numbers = std::min(count, kNumbersInChunk);
        if (!file.read(chunk.data(), numbers * bytes)) {
            return false;
        }
        file.countEntries(static_cast<std::int64_t>(numbers));
        for (std::size_t k = 0; k < numbers; ++k) {
            take(decodeNumber(type, &chunk[k * bytes]));
        }
        count -= numbers;
    }
    return true;
}

} // namespace

double decodeNumber(NumberType type, const char* bytes) {
    const bool isSigned = type.kind == 'i';
    switch (type.kind == 'f' ? -type.bytes : type.bytes) {
    case -8:
        return decodeAs<double>(type, bytes);
    case -4:
        return decodeAs<float>(type, bytes);
    case 8:
        return isSigned ? decodeAs<std::int64_t>(type, bytes)
                        : decodeAs<std::uint64_t>(type, bytes);
    case 4:
        return isSigned ? decodeAs<std::int32_t>(type, bytes)
                        : decodeAs<std::uint32_t>(type, bytes);
    case 2:
        return isSigned ? decodeAs<std::int16_t>(type, bytes)
                        : decodeAs<std::uint16_t>(type, bytes);
    default:
        return isSigned ? decodeAs<std::int8_t>(type, bytes) : decodeAs<std::uint8_t>(type, bytes);
    }
}

bool appendValues(InputFile& file, NumberType type, std::size_t count,
                  std::vector<double>& values) {
    return forEachNumber(file, type, count, [&](double value) {
        values.push_back(value);
        if (!std::isfinite(value)) {
            file.fail(fmt::format("element {} (counting from 1) is {}; every number must be finite",
                                  values.size(), std::isnan(value) ? "NaN" : "infinity"));
        }
    });
}

std::vector<Index> readIndexes(InputFile& file, NumberType type, std::size_t count, Index largest,
                               std::string_view what) {
    std::vector<Index> indexes;
    reserveLarge(indexes, count);
    const bool complete = forEachNumber(file, type, count, [&](double index) {
        if (!(index >= 0 && index <= largest)) {
            file.fail(fmt::format("element {} (counting from 1) of the {} is {}, but must be from "
                                  "0 to {}",
                                  indexes.size() + 1, what, index, largest));
        }
        indexes.push_back(static_cast<Index>(index));
    });
    if (!complete) {
        file.fail(fmt::format("truncated: the file ends before its {} {} do", count, what));
    }
    return indexes;
}

} // namespace solverscope
