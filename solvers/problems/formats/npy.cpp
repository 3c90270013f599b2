#include "solvers/problems/formats/npy.hpp"

#include "solvers/problems/input/fields.hpp"
#include "solvers/problems/large_array.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>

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

std::string_view npyTypeName(const InputFile& file, std::string_view dictionary) {
    const std::string_view rest = afterKey(file, dictionary, "descr");
    return rest.substr(1, rest.find(rest.front(), 1) - 1);
}

NumberType parseElementType(const InputFile& file, std::string_view type) {
    if (type.size() > 1 && type[1] == 'c') {
        file.fail(fmt::format("the array is complex ({}); only real systems can be solved",
                              excerpt(type)));
    }
    if (type.size() > 1 && type[1] == 'O') {
        file.fail("the array holds pickled Python objects, which are never loaded; save a sparse "
                  "matrix with scipy.sparse.save_npz, and a dense one as float64");
    }
    constexpr std::array<std::string_view, 10> kKnown{"f8", "f4", "i8", "i4", "i2",
                                                      "i1", "u8", "u4", "u2", "u1"};
    if (type.size() != 3 || std::ranges::count(kKnown, type.substr(1)) == 0) {
        file.fail(fmt::format("the element type {} is not supported; save the array as float64",
                              excerpt(type)));
    }
    return {.kind = type[1],
            .bytes = type[2] - '0',
            .swapBytes = type[0] == (std::endian::native == std::endian::little ? '>' : '<')};
}

std::string readNpyDictionary(InputFile& file) {
    if (!isNpy(file)) {
        file.fail("this is not a .npy array");
    }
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
    return dictionary;
}

void requireEndOfNpy(InputFile& file, std::size_t count) {
    if (!file.peek(1).empty()) {
        file.fail(fmt::format("more data follows the {} elements that the header declares", count));
    }
}

} // namespace

bool isNpy(const InputFile& file) {
    return file.startsWith("\x93NUMPY");
}

NpyHeader readNpyHeader(InputFile& file) {
    const std::string dictionary = readNpyDictionary(file);
    NpyHeader header;
    header.type = parseElementType(file, npyTypeName(file, dictionary));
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
    reserveLarge(values, count);
    if (!appendValues(file, header.type, count, values)) {
        file.fail(fmt::format("truncated: the file ends before its {} elements do", count));
    }
    requireEndOfNpy(file, count);
    return values;
}

std::vector<Index> readNpyIndexes(InputFile& file, const NpyHeader& header, std::size_t count,
                                  Index largest) {
    std::vector<Index> indexes = readIndexes(file, header.type, count, largest, "indexes");
    requireEndOfNpy(file, count);
    return indexes;
}

std::string readNpyWord(InputFile& file) {
    constexpr std::size_t kLongestWordBytes = 64;
    const std::string dictionary = readNpyDictionary(file);
    const std::string_view type = npyTypeName(file, dictionary);
    std::string word(file.peek(kLongestWordBytes + 1));
    if (type.find_first_of("SU") != 1 || word.size() > kLongestWordBytes) {
        file.fail(fmt::format("expected a word, but the element type is {}", excerpt(type)));
    }
    // Type U has four bytes for each character.
    std::erase(word, '\0');
    return word;
}

} // namespace solverscope
