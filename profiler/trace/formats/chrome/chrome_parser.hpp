#pragma once

#include "profiler/trace/formats/assembly/used_gpus.hpp"
#include "profiler/trace/formats/event_words.hpp"

#include <array>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace solverscope {

/// PyTorch's names for the attributes, which our export uses too.
inline constexpr AttributeTexts kChromeAttributeKeys{
    "grid",       "block",     "registers per thread", "shared memory", "est. achieved occupancy %",
    "Input Dims", "Input type"};

/// The fields of a Chrome trace event that we use, as text. A missing one is empty.
struct ChromeEvent {
    char phase = '\0';
    std::string_view category;
    std::string_view name;
    std::string_view pid;
    std::string_view tid;
    std::string_view start;
    std::string_view duration;
    std::string_view device;
    std::string_view stream;
    std::string_view graphNode;
    std::string_view id;
    std::array<std::string_view, Detail::Count> details;
    AttributeTexts attributes; ///< A list is given as its JSON.
    std::string_view stack;
    /// Every argument of a metadata event or a counter.
    std::vector<std::pair<std::string_view, std::string_view>> arguments;
};

class ChromeParser {
public:
    enum class Keep : std::uint8_t { SpansAndMetadata, Flows };

    explicit ChromeParser(Keep keep);
    ~ChromeParser();

    /// Parses `size` bytes of events with commas between them, which must lie in the window of an
    /// ImportSource. Returns false if any of them is broken.
    bool parse(char* text, std::size_t size);

    /// Those of the last parse that are kept. They point into its text.
    [[nodiscard]] const std::vector<ChromeEvent>& events() const { return m_events; }

    /// The text at a JSON pointer into a document; empty if there is none.
    std::string textAt(std::string_view document, std::string_view pointer);

    /// Adds the entries of PyTorch's `deviceProperties`. One without an id goes by its position.
    void readGpuModels(std::string_view list, GpuModels& models);

private:
    struct Library;
    std::unique_ptr<Library> m_library;
    Keep m_keep;
    std::vector<ChromeEvent> m_events;
};

} // namespace solverscope
