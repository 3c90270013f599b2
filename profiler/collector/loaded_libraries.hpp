#pragma once

// The traced program's own code. The collector is loaded too late to take the place of a function
// in the usual way, so it changes the tables through which the program calls other libraries.

#include <functional>
#include <set>
#include <string>

namespace solverscope {

/// Gives the function that a library is to call in place of the one of that name, or null to leave
/// it alone. `library` is a handle for dlsym.
using ImportChoice = std::function<void*(const char* name, void* library)>;

/// For one thread at a time.
class LoadedLibraries {
public:
    LoadedLibraries();

    /// Redirects the imports of the program and of each library that has been loaded since the last
    /// call, apart from the collector and NVIDIA's tracing.
    void redirectNewImports(const ImportChoice& choose);

    /// Whether any of them had this in its path.
    [[nodiscard]] bool anyPathContains(std::string_view part) const;

private:
    std::set<std::string> m_paths;
    unsigned long long m_loads = 0;
};

} // namespace solverscope
