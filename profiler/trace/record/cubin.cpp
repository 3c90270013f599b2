#include "profiler/trace/record/cubin.hpp"

#include <elf.h>

#include <cstring>
#include <map>
#include <vector>

namespace solverscope {
namespace {

/// An entry of the section .nv.callgraph: two positions in the symbol table.
struct CallEdge {
    std::int32_t caller;
    std::int32_t callee;
};

std::string_view partOf(std::string_view bytes, std::uint64_t offset, std::uint64_t size) {
    return offset <= bytes.size() ? bytes.substr(offset, size) : std::string_view();
}

/// An entry beyond the end reads as zeros.
template <class Entry>
Entry entryAt(std::string_view table, std::size_t index) {
    Entry entry{};
    if (index < table.size() / sizeof entry) {
        std::memcpy(&entry, table.data() + index * sizeof entry, sizeof entry);
    }
    return entry;
}

std::string_view textAt(std::string_view strings, std::uint64_t offset) {
    const std::string_view rest = partOf(strings, offset, 1 << 16);
    return rest.substr(0, rest.find('\0'));
}

bool launchesFromDevice(std::string_view function) {
    return function == "cudaGraphLaunch" || function.starts_with("cudaLaunchDevice") ||
           function.starts_with("__cudaCDP2LaunchDevice");
}

} // namespace

std::set<std::string> functionsThatLaunch(std::string_view cubin) {
    if (!cubin.starts_with(ELFMAG)) {
        return {};
    }
    const auto header = entryAt<Elf64_Ehdr>(cubin, 0);
    const std::string_view sections =
        partOf(cubin, header.e_shoff, header.e_shnum * sizeof(Elf64_Shdr));
    const auto content = [&](std::size_t index) {
        const auto section = entryAt<Elf64_Shdr>(sections, index);
        return partOf(cubin, section.sh_offset, section.sh_size);
    };
    std::string_view edges, symbols, names;
    for (std::size_t i = 0; i < header.e_shnum; ++i) {
        const auto section = entryAt<Elf64_Shdr>(sections, i);
        if (section.sh_type == SHT_SYMTAB) {
            symbols = content(i);
            names = content(section.sh_link);
        } else if (partOf(content(header.e_shstrndx), section.sh_name, 14) ==
                   std::string_view(".nv.callgraph\0", 14)) {
            edges = content(i);
        }
    }
    const auto nameOfSymbol = [&](std::int32_t symbol) {
        return textAt(names, entryAt<Elf64_Sym>(symbols, static_cast<std::size_t>(symbol)).st_name);
    };

    // The direct calls come first, between the callees -1 and -2.
    std::multimap<std::int32_t, std::int32_t> callersOf;
    std::vector<std::int32_t> pending;
    for (std::size_t i = 1; entryAt<CallEdge>(edges, i).callee > 0; ++i) {
        const auto edge = entryAt<CallEdge>(edges, i);
        callersOf.emplace(edge.callee, edge.caller);
        if (launchesFromDevice(nameOfSymbol(edge.callee))) {
            pending.push_back(edge.caller);
        }
    }
    std::set<std::string> functions;
    while (!pending.empty()) {
        const std::int32_t function = pending.back();
        pending.pop_back();
        functions.emplace(nameOfSymbol(function));
        while (auto call = callersOf.extract(function)) {
            pending.push_back(call.mapped());
        }
    }
    return functions;
}

} // namespace solverscope
