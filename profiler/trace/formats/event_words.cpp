#include "profiler/trace/formats/event_words.hpp"

#include "profiler/trace/formats/input/decimal.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <span>

namespace solverscope {
namespace {

constexpr auto kCategoryWords = std::to_array<std::string_view>(
    {"cuda_runtime", "cuda_driver", "kernel", "gpu_memcpy", "gpu_memset", "allocation", "release",
     "user_annotation", "mark", "host_operation", "python_function", "stack_sample"});
constexpr auto kDirectionWords = std::to_array<std::string_view>(
    {"", "host_to_device", "device_to_host", "device_to_device", "host_to_host", "peer_to_peer"});
constexpr auto kMemoryWords = std::to_array<std::string_view>(
    {"", "pageable", "pinned", "device", "array", "managed", "device_static", "managed_static"});

static_assert(kCategoryWords.size() == static_cast<std::size_t>(kLastEventKind) + 1 &&
              kDirectionWords.size() == static_cast<std::size_t>(kLastCopyDirection) + 1 &&
              kMemoryWords.size() == static_cast<std::size_t>(kLastMemoryKind) + 1);

template <class E>
std::optional<E> valueOfWord(std::span<const std::string_view> words, std::string_view word) {
    const auto found = std::find(words.begin(), words.end(), word);
    return found == words.end() ? std::nullopt : std::optional(E(found - words.begin()));
}

} // namespace

std::optional<std::uint64_t> hexadecimalValue(std::string_view text) {
    std::uint64_t value = 0;
    const char* last = text.data() + text.size();
    if (text.size() <= 2 || !text.starts_with("0x")) {
        return std::nullopt;
    }
    const auto [stop, error] = std::from_chars(&text[2], last, value, 16);
    return error == std::errc() && stop == last ? std::optional(value) : std::nullopt;
}

std::string_view categoryOf(EventKind kind) {
    return kCategoryWords[static_cast<std::size_t>(kind)];
}

std::optional<EventKind> kindOfCategory(std::string_view category) {
    return valueOfWord<EventKind>(kCategoryWords, category);
}

std::string foldedWord(std::string_view text) {
    std::string folded;
    for (const char c : text) {
        if (c >= 'A' && c <= 'Z') {
            folded += static_cast<char>(c - 'A' + 'a');
        } else if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9')) {
            folded += c;
        }
    }
    return folded;
}

MemoryKind memoryKindOfWord(std::string_view word) {
    const auto found = std::ranges::find(kMemoryWords, foldedWord(word), foldedWord);
    return found == kMemoryWords.end() ? MemoryKind::Unknown
                                       : MemoryKind(found - kMemoryWords.begin());
}

CopyDirection directionInName(std::string_view name) {
    // The first letters of the two ends, as in "htod". Arrays live on the device.
    const std::string folded = foldedWord(name);
    const std::size_t to = folded.find("to");
    if (to == std::string::npos || to == 0 || to + 2 == folded.size()) {
        return CopyDirection::Unknown;
    }
    const std::string_view before = std::string_view(folded).substr(0, to);
    const bool fromHost = before.ends_with('h') || before.ends_with("host");
    switch (folded[to + 2]) {
    case 'h':
        return fromHost ? CopyDirection::HostToHost : CopyDirection::DeviceToHost;
    case 'a':
    case 'd':
        return fromHost ? CopyDirection::HostToDevice : CopyDirection::DeviceToDevice;
    case 'p':
        return CopyDirection::PeerToPeer;
    default:
        return CopyDirection::Unknown;
    }
}

std::array<std::string, Detail::Count> detailTexts(const Event& event) {
    const auto number = [](bool known, std::int64_t value) {
        return known ? std::to_string(value) : std::string();
    };
    return {number(event.correlation != 0, event.correlation),
            number(event.graph != 0, event.graph),
            number(event.bytes != kUnknown, event.bytes),
            event.address != 0 ? fmt::format("{:#x}", event.address) : std::string(),
            std::string(kDirectionWords[static_cast<std::size_t>(event.direction)]),
            std::string(kMemoryWords[static_cast<std::size_t>(event.source)]),
            std::string(kMemoryWords[static_cast<std::size_t>(event.destination)]),
            number(event.failed, 1)};
}

bool readDetails(const std::array<std::string_view, Detail::Count>& texts, Event& event) {
    bool readAll = true;
    const auto read = [&]<class Field>(std::size_t detail, Field& field, const auto& parse) {
        if (!texts[detail].empty()) {
            const auto value = parse(texts[detail]);
            field = value ? static_cast<Field>(*value) : field;
            readAll = readAll && value;
        }
    };
    const auto amount = [](std::string_view text) {
        const auto value = wholeNumber(text);
        return value >= 0 ? value : std::nullopt;
    };
    const auto memory = [](std::string_view text) {
        return valueOfWord<MemoryKind>(kMemoryWords, text);
    };
    read(Detail::Correlation, event.correlation, amount);
    read(Detail::Graph, event.graph, amount);
    read(Detail::Bytes, event.bytes, amount);
    read(Detail::Address, event.address, hexadecimalValue);
    read(Detail::Direction, event.direction,
         [](std::string_view text) { return valueOfWord<CopyDirection>(kDirectionWords, text); });
    read(Detail::From, event.source, memory);
    read(Detail::To, event.destination, memory);
    read(Detail::Failed, event.failed, amount);
    return readAll;
}

} // namespace solverscope
