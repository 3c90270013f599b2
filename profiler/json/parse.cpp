#include "profiler/json/parse.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <functional>

namespace solverscope {
namespace {

constexpr std::size_t kMaxDepth = 64;
constexpr std::size_t kMaxMembers = 4096;

struct Key {
    std::string name;
    std::size_t offset = 0;

    auto operator<=>(const Key&) const = default;
};

using KeyFilter = std::function<bool(std::string_view)>;

std::string keyName(std::string_view literal) {
    if (literal.find('\\') == std::string_view::npos) {
        return std::string(literal.substr(1, literal.size() - 2));
    }
    const JsonValue decoded = JsonValue::parse(literal, nullptr, false);
    return decoded.is_string() ? decoded.get<std::string>() : "";
}

std::optional<Key> repeatAmong(std::vector<Key>& keys, const KeyFilter& matters) {
    std::ranges::sort(keys);
    const auto first = std::ranges::adjacent_find(
        keys, [&](const Key& a, const Key& b) { return a.name == b.name && matters(a.name); });
    return first == keys.end() ? std::nullopt : std::optional(first[1]);
}

/// Returns a key that an object has twice, of which the parser would silently keep the last.
/// Copying and printing a value recurse, and an ordered object finds a key by trying each, so depth
/// and width are bounded here too. The parser's own callback could do all this, but makes long
/// arrays of objects take quadratic time.
std::optional<Key> scanObjects(std::string_view text, const KeyFilter& matters) {
    std::array<std::vector<Key>, kMaxDepth + 1> keys;
    std::optional<Key> repeat;
    std::string_view lastString;
    std::size_t depth = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        if (c == '"') {
            const std::size_t start = i++;
            while (i < text.size() && text[i] != '"') {
                i += text[i] == '\\' ? 2 : 1;
            }
            lastString = text.substr(start, i + 1 - start);
        } else if ((c == ']' || c == '}') && depth > 0) {
            repeat = repeat ? repeat : repeatAmong(keys[depth], matters);
            keys[depth--].clear();
        } else if ((c == '[' || c == '{') && ++depth > kMaxDepth) {
            throw Error(fmt::format("not usable JSON: nested deeper than {} levels", kMaxDepth));
        } else if (c == ':' && depth > 0 && !lastString.empty()) {
            keys[depth].push_back({keyName(std::exchange(lastString, {})), i});
            if (keys[depth].size() > kMaxMembers) {
                throw Error(
                    fmt::format("not usable JSON: an object has more than {} fields", kMaxMembers));
            }
        }
    }
    return repeat;
}

JsonValue parseChecked(std::string_view text, const KeyFilter& matters) {
    const std::optional<Key> repeat = scanObjects(text, matters);
    JsonValue json;
    try {
        json = JsonValue::parse(text);
    } catch (const JsonValue::exception& error) {
        // Drop the library's "[json.exception.parse_error.101] ".
        const std::string_view message = error.what();
        throw Error(fmt::format("not JSON: {}", message.substr(message.find(' ') + 1, 300)));
    }
    if (repeat) {
        throw Error(fmt::format("the field '{:.60}' is given twice, the second time on line {}; "
                                "remove one",
                                repeat->name,
                                1 + std::ranges::count(text.substr(0, repeat->offset), '\n')));
    }
    return json;
}

} // namespace

JsonValue parseJson(std::string_view text) {
    return parseChecked(text, [](std::string_view) { return true; });
}

JsonValue parseForeignJson(std::string_view text, std::span<const std::string_view> keysRead) {
    return parseChecked(
        text, [&](std::string_view key) { return std::ranges::count(keysRead, key) > 0; });
}

} // namespace solverscope
