// Usage: nvtx_ranges FORM. Sleeps for 0.5 s outside the range "work", and for 20 ms inside it,
// which it opens in the given form.

#include <nvtx3/nvToolsExt.h>

#include <string>
#include <thread>

int main(int argc, char** argv) {
    using namespace std::chrono_literals;
    const std::string form = argc > 1 ? argv[1] : "";
    nvtxRangePushA("worker");
    std::this_thread::sleep_for(500ms);
    for (const char* numbered : {"work#1", "work#2"}) {
        if (form == "nested") {
            nvtxRangePushA(numbered);
            nvtxRangePushW(L"work");
            std::this_thread::sleep_for(10ms);
            nvtxRangePop();
            nvtxRangePop();
        } else if (form == "threads") {
            const nvtxRangeId_t range = nvtxRangeStartA("work");
            std::this_thread::sleep_for(10ms);
            std::thread(nvtxRangeEnd, range).join();
        } else if (form == "domain") {
            nvtxDomainHandle_t domain = nvtxDomainCreateA("library");
            nvtxEventAttributes_t attributes{NVTX_VERSION, NVTX_EVENT_ATTRIB_STRUCT_SIZE};
            attributes.messageType = NVTX_MESSAGE_TYPE_REGISTERED;
            attributes.message.registered = nvtxDomainRegisterStringA(domain, "work");
            nvtxRangePushA("another domain's");
            nvtxDomainRangePushEx(domain, &attributes);
            nvtxRangePop();
            std::this_thread::sleep_for(10ms);
            nvtxDomainRangePop(domain);
        }
    }
    nvtxRangePop();
}
