#include "profiler/trace/formats/chrome/json_scanner.hpp"

#include <string>

namespace solverscope {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

/// Scans the string that opens at `start`; the size counts from the start of `text`. An unescaped
/// quote is recognised by what follows it.
JsonExtent scanJsonString(std::string_view text, std::size_t start) {
    for (std::size_t at = start + 1; at < text.size(); ++at) {
        if (text[at] == '\\') {
            ++at;
        } else if (text[at] == '\n') {
            return {JsonExtent::Malformed};
        } else if (text[at] == '"') {
            const std::size_t next = text.find_first_not_of(kJsonBlanks, at + 1);
            if (next == kNowhere) {
                break;
            }
            const bool fits = std::string_view(",:]}").find(text[next]) != kNowhere;
            return {fits ? JsonExtent::Complete : JsonExtent::Malformed, at + 1};
        }
    }
    return {JsonExtent::Unfinished};
}

JsonExtent scanJsonContainer(std::string_view text) {
    std::string closers;
    char previous = '\0';
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (c == '"') {
            const JsonExtent string = scanJsonString(text, at);
            if (string.state != JsonExtent::Complete) {
                return {string.state};
            }
            at = string.size - 1;
        } else if (c == '{' || c == '[') {
            // A bracket in place of a key starts the next element after one that was never closed.
            if (closers.ends_with('}') && previous != ':') {
                return {JsonExtent::Malformed};
            }
            if (closers.size() == kMaxJsonDepth) {
                return {JsonExtent::TooDeep};
            }
            closers += c == '{' ? '}' : ']';
        } else if (c == '}' || c == ']') {
            if (!closers.ends_with(c)) {
                return {JsonExtent::Malformed};
            }
            closers.pop_back();
            if (closers.empty()) {
                return {JsonExtent::Complete, at + 1};
            }
        }
        previous = static_cast<unsigned char>(c) > ' ' ? c : previous;
    }
    return {JsonExtent::Unfinished};
}

} // namespace

JsonExtent scanJsonValue(std::string_view text) {
    if (text.starts_with('"')) {
        return scanJsonString(text, 0);
    }
    if (text.starts_with('{') || text.starts_with('[')) {
        return scanJsonContainer(text);
    }
    const std::size_t end = text.find_first_of(",:{}[]\" \t\r\n");
    if (end == kNowhere) {
        return {JsonExtent::Unfinished};
    }
    return {end == 0 ? JsonExtent::Malformed : JsonExtent::Complete, end};
}

std::size_t guessLastObjectEnd(std::string_view text) {
    for (std::size_t open = text.rfind('{'); open != kNowhere && open > 0;
         open = text.rfind('{', open - 1)) {
        const std::size_t comma = text.find_last_not_of(kJsonBlanks, open - 1);
        if (comma != kNowhere && comma > 0 && text[comma] == ',') {
            const std::size_t close = text.find_last_not_of(kJsonBlanks, comma - 1);
            if (close != kNowhere && text[close] == '}') {
                return close + 1;
            }
        }
    }
    return 0;
}

} // namespace solverscope
