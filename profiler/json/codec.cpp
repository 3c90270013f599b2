#include "profiler/json/codec.hpp"

#include <fmt/core.h>

namespace solverscope {

std::string dumpJson(const JsonValue& json, int indent) {
    return json.dump(indent, ' ', false, JsonValue::error_handler_t::replace);
}

JsonValue versioned(std::string_view format, int version, const JsonValue& body) {
    JsonValue document{{"format", format}, {"version", version}};
    document.update(body);
    return document;
}

void checkVersion(const JsonValue& json, std::string_view format, int newest) {
    if (!json.is_object() || !json.contains("format") || json["format"] != format) {
        throw Error(fmt::format(R"(not a {0} document: it needs "format": "{0}")", format));
    }
    int version = 0;
    FieldReader{json, ""}.required("version", version);
    if (version > newest) {
        throw NewerFormat(
            fmt::format("{} version {} is newer than version {}, the latest that this "
                        "SolverScope reads; update SolverScope",
                        format, version, newest));
    }
    if (version < 1) {
        throw Error(fmt::format("{} has no version {}", format, version));
    }
}

void throwMismatch(const std::string& path, std::string_view expected, const JsonValue& found) {
    const std::string what = path.empty() ? "the document" : fmt::format("the field '{}'", path);
    throw Error(fmt::format("{} must be {}, but is {:.60}", what, expected, dumpJson(found)));
}

} // namespace solverscope
