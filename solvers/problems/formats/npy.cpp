#include "solvers/problems/formats/npy.hpp"

#include "solvers/problems/input/fields.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace solverscope {
namespace {

/// What follows `'key':` in the header's Python dictionary.
std::string_view afterKey(const InputFile& file, std::string_view dictionary,
                          std::string_view key) {
    const auto colon = dictionary.find(':', dictionary.find(key));
    const auto start =
        colon == std::string_view::npos ? colon : dictionary.find_first_not_of(' ', colon + 1);
    if (start == std::string_view::npos) {
        file.fail(fmt::format("the .npy header has no '{}'", key));
    }
    return dictionary.substr(start);
}

void parseElementType(const InputFile& file, std::string_view rest, NpyHeader& header) {
    const std::string_view type = rest.substr(1, rest.find(rest.front(), 1) - 1);
    if (type.size() > 1 && type[1] == 'c') {
        file.fail("the array is complex; only real systems can be solved");
    }
    constexpr std::array<std::string_view, 10> kKnown{"f8", "f4", "i8", "i4", "i2",
                                                      "i1", "u8", "u4", "u2", "u1"};
    if (type.size() != 3 || std::ranges::count(kKnown, type.substr(1)) == 0) {
        file.fail(fmt::format("the element type {} is not supported; save the array as float64",
                              excerpt(type)));
    }
    header.swapBytes = type[0] == (std::endian::native == std::endian::little ? '>' : '<');
    header.kind = type[1];
    header.itemBytes = type[2] - '0';
}

template <class T>
double elementAs(const char* bytes) {
    T value{};
    std::memcpy(&value, bytes, sizeof value);
    return static_cast<double>(value);
}

double element(const NpyHeader& header, char* bytes) {
    if (header.swapBytes) {
        std::reverse(bytes, bytes + header.itemBytes);
    }
    const bool isSigned = header.kind == 'i';
    switch (header.kind == 'f' ? -header.itemBytes : header.itemBytes) {
    case -8:
        return elementAs<double>(bytes);
    case -4:
        return elementAs<float>(bytes);
    case 8:
        return isSigned ? elementAs<std::int64_t>(bytes) : elementAs<std::uint64_t>(bytes);
    case 4:
        return isSigned ? elementAs<std::int32_t>(bytes) : elementAs<std::uint32_t>(bytes);
    case 2:
        return isSigned ? elementAs<std::int16_t>(bytes) : elementAs<std::uint16_t>(bytes);
    default:
        return isSigned ? elementAs<std::int8_t>(bytes) : elementAs<std::uint8_t>(bytes);
    }
}

} // namespace

bool isNpy(const InputFile& file) {
    return file.startsWith("\x93NUMPY");
}

NpyHeader readNpyHeader(InputFile& file) {
    const auto readOrFail = [&file](void* destination, std::size_t bytes) {
        if (!file.read(destination, bytes)) {
            file.fail("truncated: the file ends inside its .npy header");
        }
    };
    std::array<unsigned char, 12> start{};
    readOrFail(start.data(), 8);
    if (start[6] < 1 || start[6] > 3) {
        file.fail(fmt::format(".npy version {} is not supported", start[6]));
    }
    readOrFail(&start[8], start[6] == 1 ? 2 : 4);
    if (start[10] != 0 || start[11] != 0) {
        file.fail("the .npy header is longer than the limit of 64 KiB");
    }
    std::string dictionary(start[8] + std::size_t{256} * start[9], ' ');
    readOrFail(dictionary.data(), dictionary.size());

    NpyHeader header;
    parseElementType(file, afterKey(file, dictionary, "descr"), header);
    header.fortranOrder = afterKey(file, dictionary, "fortran_order").starts_with("True");
    const std::string_view tuple = afterKey(file, dictionary, "shape");
    std::string sizes(tuple.substr(1, tuple.find(')') - 1));
    std::ranges::replace_if(sizes, [](char c) { return c == ',' || c == 'L'; }, ' ');
    for (Fields fields(file, sizes); !fields.atEnd();) {
        header.shape.push_back(fields.count("a size in the .npy header"));
    }
    return header;
}

std::vector<double> readNpyValues(InputFile& file, const NpyHeader& header, std::size_t count) {
    std::vector<double> values;
    values.reserve(count);
    const auto itemBytes = static_cast<std::size_t>(header.itemBytes);
    std::vector<char> chunk(4096 * itemBytes);
    while (values.size() < count) {
        const std::size_t bytes = std::min(chunk.size(), (count - values.size()) * itemBytes);
        if (!file.read(chunk.data(), bytes)) {
            file.fail(fmt::format("truncated: the file ends before its {} elements do", count));
        }
        file.countEntries(static_cast<std::int64_t>(bytes / itemBytes));
        for (std::size_t at = 0; at < bytes; at += itemBytes) {
            values.push_back(element(header, &chunk[at]));
            if (!std::isfinite(values.back())) {
                file.fail(fmt::format("element {} (counting from 1) is {}; every number must be "
                                      "finite",
                                      values.size(),
                                      std::isnan(values.back()) ? "NaN" : "infinity"));
            }
        }
    }
    if (file.read(chunk.data(), 1)) {
        file.fail(fmt::format("more data follows the {} elements that the header declares", count));
    }
    return values;
}

} // namespace solverscope
