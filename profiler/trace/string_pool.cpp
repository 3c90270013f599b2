#include "profiler/trace/string_pool.hpp"

#include "profiler/trace/memory_bound.hpp"

#include <bit>

namespace solverscope {
namespace {

/// Reports keep several copies of a name, and a row of figures for it.
std::uint64_t peakBytesOfName(std::string_view text) {
    return 2048 + 8 * text.size();
}

} // namespace

StringId StringPool::intern(std::string_view text) {
    if (const auto known = m_ids.find(text); known != m_ids.end()) {
        return known->second;
    }
    std::uint64_t bytes = peakBytesOfName(text);
    // Each time that the pool has grown by up to an eighth, the next eighth has to fit as well.
    if (m_texts.size() % (std::bit_floor(m_texts.size()) / 8 + 1) == 0) {
        for (const std::string& held : m_texts) {
            bytes += peakBytesOfName(held) * 9 / 8;
        }
    }
    requireTraceMemory(bytes);
    const auto id = static_cast<StringId>(m_texts.size());
    m_ids.emplace(m_texts.emplace_back(text), id);
    return id;
}

} // namespace solverscope
