#pragma once

#include "profiler/trace/record/spool.hpp"
#include "profiler/trace/recording/symbols.hpp"
#include "profiler/trace/trace.hpp"

#include <unordered_map>
#include <vector>

namespace solverscope {

/// A source file as a trace stores it.
struct StoredPath {
    std::string path; ///< Below its package folder or the working folder; otherwise just its name.
    bool own = false; ///< Not part of an installed library.

    bool operator==(const StoredPath&) const = default;
};

StoredPath storedPath(const std::string& path);

/// Turns the frames of one spool into those of the trace.
class SpoolStacks {
public:
    SpoolStacks(AttributeTable& table, Symbols& symbols) : m_table(table), m_symbols(symbols) {}

    /// The spool's frames so far, with number 0, which is none.
    [[nodiscard]] std::size_t size() const { return m_stacks.size(); }

    void addPythonFrame(std::size_t caller, const std::string& file, const std::string& function,
                        std::uint32_t line);
    void addNativeFrame(std::size_t caller, const std::string& module, std::uint64_t address);

    AttributesId attributesOf(std::size_t stack) {
        return m_table.intern({.stack = m_stacks[stack]});
    }

    void noteCall(std::uint32_t correlation, std::size_t stack) {
        m_calls[correlation] = attributesOf(stack);
    }

    /// Gives the calls from `first` on their stacks.
    void attach(EventColumns& events, std::size_t first) const;

private:
    StackFrame frameAt(StackId caller, const SourcePlace& place);

    AttributeTable& m_table;
    Symbols& m_symbols;
    std::vector<StackId> m_stacks{StackId{}};
    std::unordered_map<std::uint32_t, AttributesId> m_calls;
};

} // namespace solverscope
