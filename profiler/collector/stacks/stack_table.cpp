#include "profiler/collector/stacks/stack_table.hpp"

#include <algorithm>
#include <filesystem>

#include <link.h>

namespace solverscope {
namespace {

struct LoadedModule {
    std::uintptr_t wanted;
    std::uintptr_t base = 0;
    std::string path;
    bool found = false;
};

LoadedModule moduleHolding(const void* address) {
    LoadedModule module{reinterpret_cast<std::uintptr_t>(address)};
    dl_iterate_phdr(
        [](dl_phdr_info* info, std::size_t, void* data) {
            auto& result = *static_cast<LoadedModule*>(data);
            for (const auto& segment : std::span(info->dlpi_phdr, info->dlpi_phnum)) {
                if (segment.p_type == PT_LOAD &&
                    result.wanted - info->dlpi_addr - segment.p_vaddr < segment.p_memsz) {
                    result = {result.wanted, info->dlpi_addr, info->dlpi_name, true};
                }
            }
            return result.found ? 1 : 0;
        },
        &module);
    if (std::error_code ignored; module.found) {
        // The loader gives the program itself no name.
        module.path = std::filesystem::canonical(
            module.path.empty() ? "/proc/self/exe" : module.path, ignored);
    }
    return module;
}

} // namespace

const StackTable::CodePlace& StackTable::placeOf(void* returnAddress) {
    const auto [entry, isNew] = m_places.try_emplace(returnAddress);
    if (isNew) {
        static const LoadedModule interpreter = moduleHolding(PythonFrames::interpreterAddress());
        const LoadedModule module = moduleHolding(returnAddress);
        const std::string name = std::filesystem::path(module.path).filename();
        const bool tracing = name.starts_with("libsolverscope-collector") ||
                             name.starts_with("libcupti") || name.starts_with("libcuda.") ||
                             name.starts_with("libcudart");
        // The byte before a return address belongs to the call.
        entry->second = {m_modules.insert(module.path).first->c_str(),
                         module.wanted - module.base - 1,
                         tracing                                                ? Role::Tracing
                         : interpreter.found && module.path == interpreter.path ? Role::Interpreter
                                                                                : Role::Program};
    }
    return entry->second;
}

StackId StackTable::intern(SpoolWriter& spool, std::span<const PythonFrame> python,
                           std::span<void* const> native) {
    StackId stack{};
    for (const auto [code, line] : python) {
        const auto [entry, isNew] = m_stacks.try_emplace({code, stack, line});
        if (isNew) {
            entry->second =
                spool.addFrame(stack, {spool.intern(code->file), spool.intern(code->function),
                                       static_cast<std::uint64_t>(line), true});
        }
        stack = entry->second;
    }
    const auto inner = std::ranges::find_if(
        native, [&](void* address) { return placeOf(address).role != Role::Tracing; });
    auto outer = std::find_if(inner, native.end(), [&](void* address) {
        return !python.empty() && placeOf(address).role == Role::Interpreter;
    });
    while (outer != inner) {
        const auto [entry, isNew] = m_stacks.try_emplace({*--outer, stack, 0});
        if (isNew) {
            const CodePlace& place = placeOf(*outer);
            entry->second = spool.addFrame(stack, {spool.intern(place.module), {}, place.address});
        }
        stack = entry->second;
    }
    return stack;
}

} // namespace solverscope
