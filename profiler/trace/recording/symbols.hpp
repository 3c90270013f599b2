#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace solverscope {

/// What a module knows about an address. Any part may be empty.
struct SourcePlace {
    std::string function;
    std::string file;
    std::uint32_t line = 0;
};

/// The readable form of a C++ symbol. Any other name stays as it is.
std::string demangled(const std::string& symbol);

/// Reads the symbols and line tables of programs and libraries on this machine, with libdw.
class Symbols {
public:
    Symbols();
    ~Symbols();

    /// The function at the address, and then those that are inlined there. Never empty.
    std::vector<SourcePlace> placesAt(const std::string& module, std::uint64_t address);

    /// In hexadecimal, or empty.
    const std::string& buildIdOf(const std::string& module);

private:
    class Module;
    Module& moduleAt(const std::string& path);

    std::map<std::string, std::unique_ptr<Module>> m_modules;
};

} // namespace solverscope
