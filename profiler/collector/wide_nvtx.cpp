#include "profiler/collector/wide_nvtx.hpp"

#define NVTX_NO_IMPL
#include <nvtx3/nvToolsExt.h>

#include <algorithm>
#include <atomic>
#include <cstring>
#include <filesystem>
#include <string>

#include <dlfcn.h>

namespace solverscope {
namespace {

std::string utf8Of(const wchar_t* text) {
    try {
        // Converts by hand, because the standard conversion depends on the program's locale.
        const std::wstring_view wide = text != nullptr ? text : L"";
        return std::filesystem::path(std::u32string(wide.begin(), wide.end())).string();
    } catch (const std::exception&) {
        return "(not Unicode)";
    }
}

/// One entry of NVTX's tables, with CUPTI's function for it, which is the same for every copy. The
/// name is always the last parameter, and only a domain can come before it.
template <NvtxCallbackModule Module, unsigned Id, class Result, class... Domain>
struct NvtxEntry {
    static inline std::atomic<NvtxFunctionPointer> cuptis = nullptr;

    static Result withWideText(Domain... domain, const wchar_t* text) {
        return reinterpret_cast<Result (*)(Domain..., const char*)>(cuptis.load())(
            domain..., utf8Of(text).c_str());
    }

    static Result withAttributes(Domain... domain, const nvtxEventAttributes_t* given) {
        const auto call = reinterpret_cast<decltype(&withAttributes)>(cuptis.load());
        if (given == nullptr || given->messageType != NVTX_MESSAGE_TYPE_UNICODE) {
            return call(domain..., given);
        }
        const std::string name = utf8Of(given->message.unicode);
        nvtxEventAttributes_t narrow = *given;
        narrow.messageType = NVTX_MESSAGE_TYPE_ASCII;
        narrow.message.ascii = name.c_str();
        return call(domain..., &narrow);
    }

    /// Puts `replacement` in the entry `at`, if CUPTI has filled this one. Otherwise this one still
    /// holds NVTX's own start-up function.
    template <class Function>
    static void install(const NvtxExportTableCallbacks& tables, unsigned at,
                        Function* replacement) {
        NvtxFunctionTable table = nullptr;
        unsigned size = 0;
        const auto ours = reinterpret_cast<NvtxFunctionPointer>(replacement);
        Dl_info owner{};
        if (tables.GetModuleFunctionTable(Module, &table, &size) != 0 && std::max(Id, at) < size &&
            dladdr(reinterpret_cast<void*>(*table[Id]), &owner) != 0 &&
            std::strstr(owner.dli_fname, "cupti") != nullptr) {
            cuptis = *table[Id];
            *table[at] = ours;
        }
    }
};

/// The wide form of a function follows the narrow one in its table.
template <NvtxCallbackModule Module, unsigned NarrowId, class Result, class... Domain>
void convertText(const NvtxExportTableCallbacks& tables) {
    using Entry = NvtxEntry<Module, NarrowId, Result, Domain...>;
    Entry::install(tables, NarrowId + 1, &Entry::withWideText);
}

template <NvtxCallbackModule Module, unsigned Id, class Result, class... Domain>
void convertAttributes(const NvtxExportTableCallbacks& tables) {
    using Entry = NvtxEntry<Module, Id, Result, Domain...>;
    Entry::install(tables, Id, &Entry::withAttributes);
}

} // namespace

void convertWideNvtxNames(void* getExportTable) {
    const auto* found = static_cast<const NvtxExportTableCallbacks*>(
        reinterpret_cast<NvtxGetExportTableFunc_t>(getExportTable)(NVTX_ETID_CALLBACKS));
    if (found == nullptr) {
        return;
    }
    const NvtxExportTableCallbacks& tables = *found;
    constexpr auto kCore = NVTX_CB_MODULE_CORE;
    constexpr auto kDomains = NVTX_CB_MODULE_CORE2;
    using Domain = nvtxDomainHandle_t;
    convertText<kCore, NVTX_CBID_CORE_MarkA, void>(tables);
    convertText<kCore, NVTX_CBID_CORE_RangeStartA, nvtxRangeId_t>(tables);
    convertText<kCore, NVTX_CBID_CORE_RangePushA, int>(tables);
    convertText<kDomains, NVTX_CBID_CORE2_DomainCreateA, Domain>(tables);
    convertText<kDomains, NVTX_CBID_CORE2_DomainRegisterStringA, nvtxStringHandle_t, Domain>(
        tables);
    convertAttributes<kCore, NVTX_CBID_CORE_MarkEx, void>(tables);
    convertAttributes<kCore, NVTX_CBID_CORE_RangeStartEx, nvtxRangeId_t>(tables);
    convertAttributes<kCore, NVTX_CBID_CORE_RangePushEx, int>(tables);
    convertAttributes<kDomains, NVTX_CBID_CORE2_DomainMarkEx, void, Domain>(tables);
    convertAttributes<kDomains, NVTX_CBID_CORE2_DomainRangeStartEx, nvtxRangeId_t, Domain>(tables);
    convertAttributes<kDomains, NVTX_CBID_CORE2_DomainRangePushEx, int, Domain>(tables);
}

} // namespace solverscope
