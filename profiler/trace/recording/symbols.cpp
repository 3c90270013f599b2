#include "profiler/trace/recording/symbols.hpp"

#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <span>

#include <cxxabi.h>

namespace solverscope {
namespace {

template <class T>
using Malloced = std::unique_ptr<T, decltype([](T* memory) { std::free(memory); })>;

/// Separate debug files are looked up on this machine alone, and never on a server.
constexpr Dwfl_Callbacks kLocalFiles{.find_debuginfo = dwfl_build_id_find_debuginfo,
                                     .section_address = dwfl_offline_section_address};

std::string textOrEmpty(const char* text) {
    return text != nullptr ? text : "";
}

Dwarf_Word numberAttribute(Dwarf_Die* entry, unsigned name) {
    Dwarf_Attribute attribute;
    Dwarf_Word value = 0;
    dwarf_formudata(dwarf_attr(entry, name, &attribute), &value);
    return value;
}

/// Follows the entries that hold the address downwards, and notes each inlined call on the way.
void addInlinedCalls(Dwarf_Die scope, Dwarf_Addr address, Dwarf_Files* files,
                     std::vector<SourcePlace>& places) {
    Dwarf_Die child;
    for (int end = dwarf_child(&scope, &child); end == 0; end = dwarf_siblingof(&child, &child)) {
        const int tag = dwarf_tag(&child);
        const bool holds = dwarf_haspc(&child, address) == 1;
        if (holds && tag == DW_TAG_inlined_subroutine) {
            places.back().file = textOrEmpty(
                dwarf_filesrc(files, numberAttribute(&child, DW_AT_call_file), nullptr, nullptr));
            places.back().line =
                static_cast<std::uint32_t>(numberAttribute(&child, DW_AT_call_line));
            places.push_back({textOrEmpty(dwarf_diename(&child))});
        }
        if (holds || tag == DW_TAG_namespace) {
            addInlinedCalls(child, address, files, places);
        }
    }
}

} // namespace

std::string demangled(const std::string& symbol) {
    const Malloced<char> name(symbol.starts_with("_Z")
                                  ? abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr)
                                  : nullptr);
    return name ? name.get() : symbol;
}

class Symbols::Module {
public:
    explicit Module(const std::string& path) : m_session(dwfl_begin(&kLocalFiles), dwfl_end) {
        if (std::error_code ignored; m_session && std::filesystem::is_regular_file(path, ignored)) {
            m_module = dwfl_report_elf(m_session.get(), "", path.c_str(), -1, 0, true);
            dwfl_report_end(m_session.get(), nullptr, nullptr);
        }
        if (m_module != nullptr) {
            readFunctions();
        }
    }

    std::vector<SourcePlace> placesAt(std::uint64_t address) {
        std::vector<SourcePlace> places(1);
        const auto after = std::ranges::upper_bound(m_functions, address, {}, &Function::start);
        if (after != m_functions.begin() && address < (after - 1)->end) {
            places[0].function = demangled((after - 1)->name);
        }
        Dwarf_Addr bias = 0;
        Dwarf_Die* unit = dwfl_module_addrdie(m_module, address, &bias);
        Dwarf_Files* files = nullptr;
        // libdw also returns a unit for an address that only lies between its pieces.
        if (unit == nullptr || dwarf_haspc(unit, address - bias) != 1 ||
            dwarf_getsrcfiles(unit, &files, nullptr) != 0) {
            return places;
        }
        addInlinedCalls(*unit, address - bias, files, places);
        if (Dwarf_Line* line = dwarf_getsrc_die(unit, address - bias)) {
            int number = 0;
            dwarf_lineno(line, &number);
            places.back().file = textOrEmpty(dwarf_linesrc(line, nullptr, nullptr));
            places.back().line = static_cast<std::uint32_t>(number);
        }
        return places;
    }

    std::string buildId;

private:
    struct Function {
        std::uint64_t start;
        std::uint64_t end;
        const char* name;
    };

    // libdw's own look-up goes through every symbol, and PyTorch has half a million.
    void readFunctions() {
        const int count = dwfl_module_getsymtab(m_module);
        for (int i = 0; i < count; ++i) {
            GElf_Sym symbol;
            GElf_Addr start = 0;
            const char* name =
                dwfl_module_getsym_info(m_module, i, &symbol, &start, nullptr, nullptr, nullptr);
            if (name != nullptr && GELF_ST_TYPE(symbol.st_info) == STT_FUNC && symbol.st_size > 0) {
                m_functions.push_back({start, start + symbol.st_size, name});
            }
        }
        std::ranges::sort(m_functions, {}, &Function::start);
        const unsigned char* bits = nullptr;
        GElf_Addr place = 0;
        const int size = std::max(dwfl_module_build_id(m_module, &bits, &place), 0);
        buildId = fmt::format("{:02x}", fmt::join(std::span(bits, size), ""));
    }

    std::unique_ptr<Dwfl, void (*)(Dwfl*)> m_session;
    Dwfl_Module* m_module = nullptr;
    std::vector<Function> m_functions;
};

Symbols::Symbols() = default;
Symbols::~Symbols() = default;

std::vector<SourcePlace> Symbols::placesAt(const std::string& module, std::uint64_t address) {
    return moduleAt(module).placesAt(address);
}

const std::string& Symbols::buildIdOf(const std::string& module) {
    return moduleAt(module).buildId;
}

Symbols::Module& Symbols::moduleAt(const std::string& path) {
    std::unique_ptr<Module>& module = m_modules[path];
    if (!module) {
        module = std::make_unique<Module>(path);
    }
    return *module;
}

} // namespace solverscope
