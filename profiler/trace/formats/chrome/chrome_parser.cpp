#include "profiler/trace/formats/chrome/chrome_parser.hpp"

#include "profiler/trace/formats/input/decimal.hpp"
#include "profiler/trace/formats/input/import_source.hpp"

#include <simdjson.h>

#include <cstring>
#include <optional>

namespace solverscope {
namespace {

namespace ondemand = simdjson::ondemand;

static_assert(simdjson::SIMDJSON_PADDING < ImportSource::kMarginBytes);

/// `key` points behind the opening quote, and the padding makes it safe to read on.
bool isJsonKey(const char* key, std::string_view wanted) {
    return std::memcmp(key, wanted.data(), wanted.size()) == 0 && key[wanted.size()] == '"';
}

/// A number as it is written, or a string's content. Anything else is empty.
[[gnu::always_inline]] inline bool readJsonText(ondemand::value& value, std::string_view& text) {
    text = value.raw_json_token();
    while (!text.empty() && static_cast<unsigned char>(text.back()) <= ' ') {
        text.remove_suffix(1);
    }
    if (text.size() >= 2 && text.front() == '"') {
        text = text.substr(1, text.size() - 2);
        return text.find('\\') == std::string_view::npos ||
               value.get_string().get(text) == simdjson::SUCCESS;
    }
    if (text == "{" || text == "[" || text == "null") {
        text = {};
    }
    return true;
}

/// Attributes are read in a pass over every event, so their first letters are tried first.
std::string_view* attributeSlot(const char* key, ChromeEvent& event) {
    for (std::size_t i = 0; i < Attribute::Count; ++i) {
        if (*key == kChromeAttributeKeys[i].front() && isJsonKey(key, kChromeAttributeKeys[i])) {
            return &event.attributes[i];
        }
    }
    // PyTorch used these names until 2022.
    return isJsonKey(key, "theoretical occupancy %") ? &event.attributes[Attribute::Occupancy]
           : isJsonKey(key, "Input dims")            ? &event.attributes[Attribute::InputShapes]
                                                     : nullptr;
}

bool readAttribute(ondemand::value& value, std::string_view& text) {
    ondemand::array list;
    return value.raw_json_token().starts_with('[')
               ? value.get_array().get(list) == simdjson::SUCCESS &&
                     list.raw_json().get(text) == simdjson::SUCCESS
               : readJsonText(value, text);
}

std::string_view* argumentSlot(const char* key, ChromeEvent& event) {
    if (*key < 'a') {
        return nullptr;
    }
    for (std::size_t detail = 0; detail < Detail::Count; ++detail) {
        if (*key == kDetailKeys[detail].front() && key[1] == kDetailKeys[detail][1] &&
            isJsonKey(key, kDetailKeys[detail])) {
            return &event.details[detail];
        }
    }
    return isJsonKey(key, "device")          ? &event.device
           : isJsonKey(key, "stream")        ? &event.stream
           : isJsonKey(key, "stack")         ? &event.stack
           : isJsonKey(key, "graph id")      ? &event.details[Detail::Graph]
           : isJsonKey(key, "graph node id") ? &event.graphNode
                                             : nullptr;
}

bool readChromeArguments(ondemand::value& value, ChromeEvent& event) {
    ondemand::object arguments;
    if (value.get_object().get(arguments) != simdjson::SUCCESS) {
        return true;
    }
    const bool keepAll = event.phase == 'M' || event.phase == 'C' || event.phase == '\0';
    for (auto member : arguments) {
        ondemand::field field;
        if (std::move(member).get(field) != simdjson::SUCCESS) {
            return false;
        }
        const char* key = field.key().raw();
        std::string_view* slot = argumentSlot(key, event);
        if (std::string_view* attribute = slot == nullptr ? attributeSlot(key, event) : nullptr) {
            if (!readAttribute(field.value(), *attribute)) {
                return false;
            }
            continue;
        }
        if (slot == nullptr && !keepAll) {
            continue;
        }
        std::string_view text;
        if (!readJsonText(field.value(), text)) {
            return false;
        }
        if (slot != nullptr) {
            *slot = text;
        }
        if (keepAll) {
            event.arguments.emplace_back(std::string_view(key, std::strchr(key, '"')), text);
        }
    }
    return true;
}

std::string_view* eventSlot(const char* key, ChromeEvent& event) {
    return isJsonKey(key, "cat")    ? &event.category
           : isJsonKey(key, "name") ? &event.name
           : isJsonKey(key, "pid")  ? &event.pid
           : isJsonKey(key, "tid")  ? &event.tid
           : isJsonKey(key, "ts")   ? &event.start
           : isJsonKey(key, "dur")  ? &event.duration
           : isJsonKey(key, "id")   ? &event.id
                                    : nullptr;
}

bool isUsedPhase(char phase, ChromeParser::Keep keep) {
    if (keep == ChromeParser::Keep::Flows) {
        return phase == 's' || phase == 'f';
    }
    return phase == 'X' || phase == 'M' || phase == 'i' || phase == 'I' || phase == 'B' ||
           phase == 'E' || phase == 'C';
}

/// A third of a PyTorch trace is flows. What is not kept is skipped unread.
bool readChromeEvent(ondemand::object& object, ChromeEvent& event, ChromeParser::Keep keep) {
    bool empty = true;
    for (auto member : object) {
        ondemand::field field;
        if (std::move(member).get(field) != simdjson::SUCCESS) {
            return false;
        }
        empty = false;
        const char* key = field.key().raw();
        if (isJsonKey(key, "ph")) {
            const std::string_view token = field.value().raw_json_token();
            event.phase = token.size() >= 3 && token[0] == '"' && token[2] == '"' ? token[1] : '\0';
            if (!isUsedPhase(event.phase, keep)) {
                return event.phase != '\0';
            }
        } else if (std::string_view* slot = eventSlot(key, event)) {
            if (!readJsonText(field.value(), *slot)) {
                return false;
            }
        } else if (isJsonKey(key, "args") && !readChromeArguments(field.value(), event)) {
            return false;
        }
    }
    return empty || (event.phase != '\0' && (event.phase != 'X' || event.name.data() != nullptr));
}

/// The number of elements, if the document is one array of sound events.
std::optional<std::size_t> readChromeEvents(ondemand::document& document,
                                            std::vector<ChromeEvent>& events,
                                            ChromeParser::Keep keep) {
    ondemand::array array;
    if (document.get_array().get(array) != simdjson::SUCCESS) {
        return std::nullopt;
    }
    std::size_t count = 0;
    for (auto element : array) {
        ondemand::object object;
        if (element.get_object().get(object) != simdjson::SUCCESS ||
            !readChromeEvent(object, events.emplace_back(), keep)) {
            return std::nullopt;
        }
        if (!isUsedPhase(events.back().phase, keep)) {
            events.pop_back();
        }
        ++count;
    }
    const bool ended = document.current_location().error() == simdjson::OUT_OF_BOUNDS;
    return ended ? std::optional(count) : std::nullopt;
}

/// Two stray quotes in skipped text can make whole events look like a string. simdjson notices if a
/// line ends between them; on a single line, only counting the events reveals it.
bool hidesEvents(std::string_view text, std::size_t found) {
    if (found < 2 || text.find('\n') != std::string_view::npos) {
        return false;
    }
    std::size_t written = 0;
    for (auto at = text.find("h\""); at != std::string_view::npos; at = text.find("h\"", at + 1)) {
        written += at >= 2 && text.substr(at - 2, 2) == "\"p" ? 1 : 0;
    }
    return written > found;
}

} // namespace

struct ChromeParser::Library {
    ondemand::parser parser;
};

ChromeParser::ChromeParser(Keep keep) : m_library(std::make_unique<Library>()), m_keep(keep) {}
ChromeParser::~ChromeParser() = default;

bool ChromeParser::parse(char* text, std::size_t size) {
    m_events.clear();
    const char before = std::exchange(text[-1], '[');
    const char after = std::exchange(text[size], ']');
    ondemand::document document;
    const simdjson::error_code error =
        m_library->parser.iterate(text - 1, size + 2, size + 2 + simdjson::SIMDJSON_PADDING)
            .get(document);
    const auto count =
        error == simdjson::SUCCESS ? readChromeEvents(document, m_events, m_keep) : std::nullopt;
    text[-1] = before;
    text[size] = after;
    if (error == simdjson::MEMALLOC) {
        throw std::bad_alloc();
    }
    return count && !hidesEvents({text, size}, *count);
}

std::string ChromeParser::textAt(std::string_view document, std::string_view pointer) {
    const simdjson::padded_string padded(document);
    ondemand::document parsed;
    ondemand::value value;
    std::string_view text;
    const bool found = m_library->parser.iterate(padded).get(parsed) == simdjson::SUCCESS &&
                       parsed.at_pointer(pointer).get(value) == simdjson::SUCCESS &&
                       readJsonText(value, text);
    return found ? std::string(text) : std::string();
}

void ChromeParser::readGpuModels(std::string_view list, GpuModels& models) {
    const simdjson::padded_string padded(list);
    ondemand::document parsed;
    ondemand::array array;
    if (m_library->parser.iterate(padded).get(parsed) != simdjson::SUCCESS ||
        parsed.get_array().get(array) != simdjson::SUCCESS) {
        return;
    }
    std::int64_t position = 0;
    for (auto element : array) {
        // An entry's id and name are read into the same fields as a flow's.
        ondemand::object object;
        ChromeEvent entry{.phase = 's'};
        if (element.get_object().get(object) != simdjson::SUCCESS ||
            !readChromeEvent(object, entry, Keep::Flows)) {
            return;
        }
        if (!entry.name.empty()) {
            models.emplace(scaledDecimal(entry.id).value_or(position), entry.name);
        }
        ++position;
    }
}

} // namespace solverscope
