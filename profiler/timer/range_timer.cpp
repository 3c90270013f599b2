// NVTX loads this library into a timed command. It records the occurrences of one range, and uses
// no CUPTI, so the run stays untraced.

#include "profiler/timer/timer_record.hpp"

#define NVTX_NO_IMPL
#include <nvtx3/nvToolsExt.h>

#include <dlfcn.h>

#include <algorithm>
#include <atomic>
#include <filesystem>
#include <string>
#include <vector>

namespace solverscope {
namespace {

/// Stands for the start of a range that is not the timed one.
constexpr nvtxRangeId_t kOtherRange = 1;

struct TimedRange {
    std::string file = std::getenv(kTimerFileVariable);
    std::string name = std::getenv(kTimedRangeVariable);
};

/// Never destroyed, since a range may end while the program exits.
const TimedRange& timedRange() {
    static const auto* range = new TimedRange;
    return *range;
}

/// As in a trace, "step" also means "step#12".
bool isTimed(const char* text) {
    const std::string_view name = text != nullptr ? text : "";
    const std::string& wanted = timedRange().name;
    return name == wanted ||
           (name.starts_with(wanted) && name.size() > wanted.size() + 1 &&
            name[wanted.size()] == '#' &&
            name.find_first_not_of("0123456789", wanted.size() + 1) == std::string::npos);
}

bool isTimed(const wchar_t* text) {
    try {
        const std::wstring_view wide = text != nullptr ? text : L"";
        return isTimed(std::filesystem::path(std::u32string(wide.begin(), wide.end())).c_str());
    } catch (const std::exception&) {
        return false; // It is not Unicode.
    }
}

/// A registered string needs to remember only whether it is the timed name.
nvtxStringHandle_t stringHandle(bool timed) {
    static char timedName = 0;
    static char otherName = 0;
    return reinterpret_cast<nvtxStringHandle_t>(timed ? &timedName : &otherName);
}

bool isTimed(const nvtxEventAttributes_t* attributes) {
    switch (attributes != nullptr ? attributes->messageType : NVTX_MESSAGE_UNKNOWN) {
    case NVTX_MESSAGE_TYPE_ASCII:
        return isTimed(attributes->message.ascii);
    case NVTX_MESSAGE_TYPE_UNICODE:
        return isTimed(attributes->message.unicode);
    case NVTX_MESSAGE_TYPE_REGISTERED:
        return attributes->message.registered == stringHandle(true);
    default:
        return false;
    }
}

/// Launches return before their work is done, so without this a slower kernel would go unnoticed.
void waitForGpu() {
    static std::atomic<int (*)()> synchronize = nullptr;
    if (synchronize == nullptr) {
        if (void* driver = dlopen("libcuda.so.1", RTLD_LAZY | RTLD_NOLOAD)) {
            synchronize = reinterpret_cast<int (*)()>(dlsym(driver, "cuCtxSynchronize"));
        }
    }
    if (const auto call = synchronize.load()) {
        call(); // On a thread without a context this fails, and there is nothing to wait for.
    }
}

/// The id of a timed range is the time at which it began.
template <class Name>
nvtxRangeId_t startRange(nvtxDomainHandle_t /*domain*/, Name name) {
    if (!isTimed(name)) {
        return kOtherRange;
    }
    waitForGpu();
    return static_cast<nvtxRangeId_t>(monotonicNs());
}

void endRange(nvtxDomainHandle_t /*domain*/, nvtxRangeId_t id) {
    if (id > kOtherRange) {
        waitForGpu();
        appendRecord(timedRange().file.c_str(),
                     {TimerRecord::Kind::Range, static_cast<std::int64_t>(id), monotonicNs()});
    }
}

using OpenRanges = std::vector<std::pair<nvtxDomainHandle_t, nvtxRangeId_t>>;

OpenRanges& pushedRanges() {
    thread_local auto* ranges = new OpenRanges;
    return *ranges;
}

int depthIn(nvtxDomainHandle_t domain) {
    return static_cast<int>(
        std::ranges::count(pushedRanges(), domain, &OpenRanges::value_type::first));
}

template <class Name>
int pushRange(nvtxDomainHandle_t domain, Name name) {
    const int depth = depthIn(domain);
    pushedRanges().emplace_back(domain, startRange(domain, name));
    return depth;
}

int popRange(nvtxDomainHandle_t domain) {
    OpenRanges& ranges = pushedRanges();
    const auto last = std::find_if(ranges.rbegin(), ranges.rend(),
                                   [&](const auto& range) { return range.first == domain; });
    if (last == ranges.rend()) {
        return -1;
    }
    endRange(domain, last->second);
    ranges.erase(std::next(last).base());
    return depthIn(domain);
}

/// Each domain has a stack of its own, and domains of one name are the same domain.
template <class Character>
nvtxDomainHandle_t createDomain(const Character* name) {
    const std::basic_string_view<Character> text(name);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the handle is only ever compared.
    return reinterpret_cast<nvtxDomainHandle_t>(
        std::hash<std::u32string>()({text.begin(), text.end()}) | 1U);
}

template <class Character>
nvtxStringHandle_t registerString(nvtxDomainHandle_t /*domain*/, const Character* text) {
    return stringHandle(isTimed(text));
}

template <auto Function, class... Arguments>
auto inDefaultDomain(Arguments... arguments) {
    return Function(nullptr, arguments...);
}

/// One table of one copy of NVTX. What is not set in it does nothing.
class NvtxTable {
public:
    NvtxTable(const NvtxExportTableCallbacks& tables, NvtxCallbackModule module) {
        tables.GetModuleFunctionTable(module, &m_entries, &m_size);
    }

    template <class Function>
    void set(unsigned id, Function* function) const {
        if (id < m_size) {
            *m_entries[id] = reinterpret_cast<NvtxFunctionPointer>(function);
        }
    }

private:
    NvtxFunctionTable m_entries = nullptr;
    unsigned m_size = 0;
};

template <class Name>
void setRangeFunctions(const NvtxTable& core, unsigned start, unsigned push) {
    core.set(start, &inDefaultDomain<startRange<Name>, Name>);
    core.set(push, &inDefaultDomain<pushRange<Name>, Name>);
}

void fillTables(const NvtxExportTableCallbacks& tables) {
    using Attributes = const nvtxEventAttributes_t*;
    const NvtxTable core(tables, NVTX_CB_MODULE_CORE);
    setRangeFunctions<Attributes>(core, NVTX_CBID_CORE_RangeStartEx, NVTX_CBID_CORE_RangePushEx);
    setRangeFunctions<const char*>(core, NVTX_CBID_CORE_RangeStartA, NVTX_CBID_CORE_RangePushA);
    setRangeFunctions<const wchar_t*>(core, NVTX_CBID_CORE_RangeStartW, NVTX_CBID_CORE_RangePushW);
    core.set(NVTX_CBID_CORE_RangeEnd, &inDefaultDomain<endRange, nvtxRangeId_t>);
    core.set(NVTX_CBID_CORE_RangePop, &inDefaultDomain<popRange>);

    const NvtxTable domains(tables, NVTX_CB_MODULE_CORE2);
    domains.set(NVTX_CBID_CORE2_DomainRangeStartEx, &startRange<Attributes>);
    domains.set(NVTX_CBID_CORE2_DomainRangeEnd, &endRange);
    domains.set(NVTX_CBID_CORE2_DomainRangePushEx, &pushRange<Attributes>);
    domains.set(NVTX_CBID_CORE2_DomainRangePop, &popRange);
    domains.set(NVTX_CBID_CORE2_DomainCreateA, &createDomain<char>);
    domains.set(NVTX_CBID_CORE2_DomainCreateW, &createDomain<wchar_t>);
    domains.set(NVTX_CBID_CORE2_DomainRegisterStringA, &registerString<char>);
    domains.set(NVTX_CBID_CORE2_DomainRegisterStringW, &registerString<wchar_t>);
}

} // namespace
} // namespace solverscope

extern "C" [[gnu::visibility("default")]] int
// NOLINTNEXTLINE(readability-identifier-naming): each copy of NVTX looks this name up.
InitializeInjectionNvtx2(NvtxGetExportTableFunc_t getExportTable) {
    using namespace solverscope;
    const auto* tables =
        static_cast<const NvtxExportTableCallbacks*>(getExportTable(NVTX_ETID_CALLBACKS));
    if (tables == nullptr || std::getenv(kTimerFileVariable) == nullptr ||
        std::getenv(kTimedRangeVariable) == nullptr) {
        return 0;
    }
    fillTables(*tables);
    return 1;
}
