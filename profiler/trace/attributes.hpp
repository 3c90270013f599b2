#pragma once

#include "profiler/trace/string_pool.hpp"

#include <array>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace solverscope {

/// What only some sources say about a kernel or an operator. Trace files store the order.
struct Attribute {
    enum : std::uint8_t {
        Grid,
        Block,
        Registers,
        SharedMemory,
        Occupancy,
        InputShapes,
        InputTypes,
        Count
    };
};

/// By Attribute. An empty text is unknown.
using AttributeTexts = std::array<std::string_view, Attribute::Count>;

inline constexpr AttributeTexts kAttributeKeys{
    "grid", "block", "registers", "shared_memory", "occupancy", "input_shapes", "input_types"};
inline constexpr AttributeTexts kAttributeUnits{"blocks", "threads", "per thread", "B", "%",
                                                "",       ""};

/// Its texts are in AttributeTable::texts, as are those of a StackFrame.
struct AttributeSet {
    std::array<StringId, Attribute::Count> values{};
    StackId stack{};

    bool operator==(const AttributeSet&) const = default;
};

/// A stack is known by its innermost frame.
struct StackFrame {
    StackId caller{}; ///< 0 for the outermost, and always below this frame's own number.
    StringId function{};
    StringId file{}; ///< Never an absolute path.
    std::uint32_t line = 0;
    bool own = false;  ///< The user's code, and not that of an installed library.
    StringId module{}; ///< Of native code, with the build id and the offset in it.
    StringId buildId{};
    std::uint64_t offset = 0;

    bool operator==(const StackFrame&) const = default;
};

/// The distinct sets of attributes of a trace's events. Set 0 and stack 0 are empty.
class AttributeTable {
public:
    AttributeTable() { intern(AttributeSet{}); }

    AttributesId intern(const AttributeSet& set);
    AttributesId intern(const AttributeTexts& values, StackId stack = {});

    /// A kernel's launch, with its sizes in the form that PyTorch gives them.
    AttributesId internLaunch(const LaunchShape& shape);

    StackId addFrame(const StackFrame& frame);

    const AttributeSet& operator[](AttributesId id) const {
        return m_sets[static_cast<std::size_t>(id)];
    }
    const StackFrame& operator[](StackId id) const {
        return m_frames[static_cast<std::size_t>(id)];
    }
    [[nodiscard]] const std::string& value(AttributesId id, std::size_t attribute) const {
        return texts[(*this)[id].values[attribute]];
    }

    [[nodiscard]] const std::vector<AttributeSet>& sets() const { return m_sets; }
    [[nodiscard]] const std::vector<StackFrame>& frames() const { return m_frames; }

    bool operator==(const AttributeTable& other) const {
        return texts == other.texts && m_sets == other.m_sets && m_frames == other.m_frames;
    }

    StringPool texts;

private:
    struct SetHash {
        std::size_t operator()(const AttributeSet& set) const;
    };

    std::vector<AttributeSet> m_sets;
    std::vector<StackFrame> m_frames{StackFrame{}};
    std::unordered_map<AttributeSet, AttributesId, SetHash> m_ids;
};

} // namespace solverscope
