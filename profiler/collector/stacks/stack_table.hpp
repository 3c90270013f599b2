#pragma once

#include "profiler/collector/stacks/python_frames.hpp"
#include "profiler/trace/record/spool_writer.hpp"

#include <set>
#include <span>
#include <unordered_map>

namespace solverscope {

/// Writes each distinct stack to the spool once. It is used under the spool's lock.
class StackTable {
public:
    /// `native` starts with the innermost return address. Of those, the frames of the tracing
    /// itself are left out, and so are the interpreter's and all outside them if there are Python
    /// frames.
    StackId intern(SpoolWriter& spool, std::span<const PythonFrame> python,
                   std::span<void* const> native);

private:
    enum class Role : std::uint8_t { Program, Interpreter, Tracing };

    struct CodePlace {
        const char* module = "";
        std::uint64_t address = 0; ///< Within the module.
        Role role = Role::Program;
    };

    struct FrameKey {
        const void* code;
        StackId caller;
        int line;

        bool operator==(const FrameKey&) const = default;
    };

    struct FrameHash {
        std::size_t operator()(const FrameKey& key) const {
            return std::hash<std::string_view>()({reinterpret_cast<const char*>(&key), sizeof key});
        }
    };

    const CodePlace& placeOf(void* returnAddress);

    std::unordered_map<void*, CodePlace> m_places;
    std::unordered_map<FrameKey, StackId, FrameHash> m_stacks;
    std::set<std::string> m_modules; ///< Holds the paths that CodePlace points to.
};

} // namespace solverscope
