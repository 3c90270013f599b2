#include "profiler/trace/attributes.hpp"

#include "profiler/trace/memory_bound.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace solverscope {
namespace {

/// With its share of the index, and of the rows that it gets in reports.
constexpr std::uint64_t kPeakBytesPerAttributeRow = 512;

} // namespace

std::size_t AttributeTable::SetHash::operator()(const AttributeSet& set) const {
    return std::hash<std::string_view>()({reinterpret_cast<const char*>(&set), sizeof set});
}

AttributesId AttributeTable::intern(const AttributeSet& set) {
    const auto [entry, isNew] = m_ids.try_emplace(set, static_cast<AttributesId>(m_sets.size()));
    if (isNew) {
        requireTraceMemory(kPeakBytesPerAttributeRow);
        m_sets.push_back(set);
    }
    return entry->second;
}

AttributesId AttributeTable::intern(const AttributeTexts& values, StackId stack) {
    AttributeSet set{.stack = stack};
    for (std::size_t i = 0; i < Attribute::Count; ++i) {
        set.values[i] = values[i].empty() ? StringId{} : texts.intern(values[i]);
    }
    return set == AttributeSet{} ? AttributesId{} : intern(set);
}

AttributesId AttributeTable::internLaunch(const LaunchShape& shape) {
    return intern(AttributeTexts{fmt::format("[{}]", fmt::join(shape.grid, ",")),
                                 fmt::format("[{}]", fmt::join(shape.block, ",")),
                                 std::to_string(shape.registers),
                                 std::to_string(shape.sharedBytes)});
}

StackId AttributeTable::addFrame(const StackFrame& frame) {
    requireTraceMemory(kPeakBytesPerAttributeRow);
    m_frames.push_back(frame);
    return static_cast<StackId>(m_frames.size() - 1);
}

} // namespace solverscope
