#include "profiler/trace/recording/spool_stacks.hpp"

#include <algorithm>
#include <array>
#include <filesystem>

namespace solverscope {
namespace {

constexpr auto kPackageFolders =
    std::to_array<std::string_view>({"/site-packages/", "/dist-packages/"});

/// Parts of the paths of Python's own library, of system headers, and of what nvcc generates.
constexpr auto kInstalledPathParts = std::to_array<std::string_view>(
    {"/lib/python3", "/usr/include/", "/usr/lib/", "/usr/local/cuda", "/targets/x86_64-linux/",
     "/targets/sbsa-linux/", "/include/c++/", "/sysdeps/", "/csu/", "/nptl/", ".cudafe1.", "<"});

} // namespace

StoredPath storedPath(const std::string& path) {
    namespace fs = std::filesystem;
    for (const std::string_view folder : kPackageFolders) {
        if (const std::size_t at = path.rfind(folder); at != std::string::npos) {
            return {path.substr(at + folder.size())};
        }
    }
    const bool own = !path.empty() && std::ranges::none_of(kInstalledPathParts, [&](auto part) {
        return path.find(part) != std::string::npos;
    });
    std::error_code ignored;
    const fs::path here = fs::current_path(ignored);
    const fs::path relative = (here / path).lexically_normal().lexically_relative(here);
    const bool below = own && here.has_relative_path() && !relative.string().starts_with("..");
    return {below ? relative : fs::path(path).filename(), own};
}

StackFrame SpoolStacks::frameAt(StackId caller, const SourcePlace& place) {
    const StoredPath file = storedPath(place.file);
    return {caller, m_table.texts.intern(place.function), m_table.texts.intern(file.path),
            place.line, file.own};
}

void SpoolStacks::addPythonFrame(std::size_t caller, const std::string& file,
                                 const std::string& function, std::uint32_t line) {
    m_stacks.push_back(m_table.addFrame(frameAt(m_stacks[caller], {function, file, line})));
}

void SpoolStacks::addNativeFrame(std::size_t caller, const std::string& module,
                                 std::uint64_t address) {
    StackId stack = m_stacks[caller];
    for (const SourcePlace& place : m_symbols.placesAt(module, address)) {
        // nvcc wraps each launch in a function that stands at the kernel's definition. Its frame
        // would hide the line of the launch.
        if (place.function.find("__device_stub_") != std::string::npos && stack != StackId{}) {
            StackFrame wrapper = m_table[stack];
            wrapper.own = false;
            stack = m_table.addFrame(wrapper);
        }
        StackFrame frame = frameAt(stack, place);
        frame.own = frame.own && storedPath(module).own &&
                    place.function.find("__device_stub_") == std::string::npos;
        frame.module = m_table.texts.intern(std::filesystem::path(module).filename().string());
        frame.buildId = m_table.texts.intern(m_symbols.buildIdOf(module));
        frame.offset = address;
        stack = m_table.addFrame(frame);
    }
    m_stacks.push_back(stack);
}

void SpoolStacks::attach(EventColumns& events, std::size_t first) const {
    for (std::size_t i = first; i < events.size() && !m_calls.empty(); ++i) {
        if (const auto call = m_calls.find(events.correlations[i]);
            call != m_calls.end() && isHostCall(events.kinds[i])) {
            events.attributes[i] = call->second;
        }
    }
}

} // namespace solverscope
