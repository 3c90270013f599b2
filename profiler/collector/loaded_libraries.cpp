#include "profiler/collector/loaded_libraries.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <span>
#include <vector>

#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

namespace solverscope {
namespace {

/// A fork during the listing would leave the child with the loader's list locked for ever.
std::mutex listingMutex;

struct Listing {
    unsigned long long loads = 0;
    std::vector<std::string> paths; ///< Empty if nothing has been loaded since `loads`.
};

Listing listLibraries(unsigned long long knownLoads) {
    const std::lock_guard lock(listingMutex);
    Listing listing{knownLoads};
    dl_iterate_phdr(
        [](dl_phdr_info* library, std::size_t, void* data) {
            Listing& found = *static_cast<Listing*>(data);
            if (found.paths.empty() && found.loads == library->dlpi_adds) {
                return 1;
            }
            found.loads = library->dlpi_adds;
            found.paths.emplace_back(library->dlpi_name);
            return 0;
        },
        &listing);
    return listing;
}

bool fillsImportTable(const Elf64_Rela& relocation) {
    const auto type = ELF64_R_TYPE(relocation.r_info);
#ifdef __aarch64__
    return type == R_AARCH64_JUMP_SLOT || type == R_AARCH64_GLOB_DAT;
#else
    return type == R_X86_64_JUMP_SLOT || type == R_X86_64_GLOB_DAT;
#endif
}

// NOLINTBEGIN(performance-no-int-to-ptr): ELF gives its addresses as numbers.
void redirectImports(void* library, const link_map& map, const ImportChoice& choose) {
    std::map<Elf64_Sxword, Elf64_Xword> dynamic;
    for (const Elf64_Dyn* entry = map.l_ld; entry->d_tag != DT_NULL; ++entry) {
        dynamic[entry->d_tag] = entry->d_un.d_val;
    }
    const auto* symbols = reinterpret_cast<const Elf64_Sym*>(dynamic[DT_SYMTAB]);
    const auto* names = reinterpret_cast<const char*>(dynamic[DT_STRTAB]);
    const auto table = [&](Elf64_Sxword address, Elf64_Sxword bytes) {
        return std::span(reinterpret_cast<const Elf64_Rela*>(dynamic[address]),
                         dynamic[bytes] / sizeof(Elf64_Rela));
    };
    const auto pageBytes = static_cast<Elf64_Addr>(sysconf(_SC_PAGESIZE));
    // The relative relocations, which are most, come first and name no symbol.
    for (const auto relocations : {table(DT_JMPREL, DT_PLTRELSZ),
                                   table(DT_RELA, DT_RELASZ).subspan(dynamic[DT_RELACOUNT])}) {
        for (const Elf64_Rela& relocation : relocations) {
            const Elf64_Sym& symbol = symbols[ELF64_R_SYM(relocation.r_info)];
            void* replacement = fillsImportTable(relocation) && symbol.st_shndx == SHN_UNDEF
                                    ? choose(names + symbol.st_name, library)
                                    : nullptr;
            const Elf64_Addr slot = map.l_addr + relocation.r_offset;
            if (replacement != nullptr && mprotect(reinterpret_cast<void*>(slot - slot % pageBytes),
                                                   pageBytes, PROT_READ | PROT_WRITE) == 0) {
                *reinterpret_cast<void**>(slot) = replacement;
            }
        }
    }
}
// NOLINTEND(performance-no-int-to-ptr)

/// The kernel's vDSO has no file, and keeps its tables in another form.
bool isLeftAlone(const std::string& path) {
    const std::string name = path.substr(path.rfind('/') + 1);
    return name.starts_with("libsolverscope-collector") || name.starts_with("libcupti") ||
           name.starts_with("linux-");
}

} // namespace

LoadedLibraries::LoadedLibraries() {
    const auto unlock = [] { listingMutex.unlock(); };
    pthread_atfork([] { listingMutex.lock(); }, unlock, unlock);
}

void LoadedLibraries::redirectNewImports(const ImportChoice& choose) {
    const Listing listing = listLibraries(m_loads);
    m_loads = listing.loads;
    for (const std::string& path : listing.paths) {
        if (isLeftAlone(path) || !m_paths.insert(path).second) {
            continue;
        }
        // This waits for a library that another thread is still loading, and keeps it meanwhile.
        void* library = dlopen(path.empty() ? nullptr : path.c_str(), RTLD_LAZY | RTLD_NOLOAD);
        if (library == nullptr) {
            continue;
        }
        if (link_map* map = nullptr;
            dlinfo(library, RTLD_DI_LINKMAP, static_cast<void*>(&map)) == 0) {
            redirectImports(library, *map, choose);
        }
        dlclose(library);
    }
}

bool LoadedLibraries::anyPathContains(std::string_view part) const {
    return std::ranges::any_of(
        m_paths, [&](const std::string& path) { return path.find(part) != std::string::npos; });
}

} // namespace solverscope
