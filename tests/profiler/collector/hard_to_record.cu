// Work for which CUPTI gives no record, or a misleading one, unless the collector sees to it. The
// first argument names the scenario. The program exits with 77 without a GPU.

#include <cuda_runtime.h>
#include <nvtx3/nvToolsExt.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <string>

#include <unistd.h>

constexpr std::size_t kMebibyte = 1 << 20;

__global__ void fill(char* bytes, std::size_t count) {
    for (std::size_t i = threadIdx.x; i < count; i += blockDim.x) {
        bytes[i] = 1;
    }
}

__device__ __noinline__ void launchChild() {
    // NOLINTNEXTLINE(modernize-use-nullptr): the launch syntax has a default stream of 0.
    fill<<<1, 1, 0, cudaStreamFireAndForget>>>(nullptr, 0);
}

__global__ void startsChild() {
    launchChild();
}

__global__ void startsGraph(cudaGraphExec_t graph) {
    cudaGraphLaunch(graph, cudaStreamGraphFireAndForget);
}

namespace {

cudaStream_t stream = nullptr;

void must(cudaError_t status) {
    if (status != cudaSuccess) {
        std::fprintf(stderr, "%s\n", cudaGetErrorString(status));
        std::exit(1);
    }
}

void oneKernel() {
    fill<<<1, 1, 0, stream>>>(nullptr, 0);
}

template <class Body>
cudaGraphExec_t recorded(const Body& body, unsigned long long flags = 0) {
    cudaGraph_t graph = nullptr;
    cudaGraphExec_t executable = nullptr;
    must(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    body();
    must(cudaStreamEndCapture(stream, &graph));
    must(cudaGraphInstantiate(&executable, graph, flags));
    return executable;
}

void childKernel() {
    startsChild<<<1, 1, 0, stream>>>();
}

void deviceGraph() {
    cudaGraphExec_t inner = recorded(oneKernel, cudaGraphInstantiateFlagDeviceLaunch);
    must(cudaGraphUpload(inner, stream));
    must(cudaGraphLaunch(recorded([&] { startsGraph<<<1, 1, 0, stream>>>(inner); }), stream));
}

void hostGraph() {
    must(cudaGraphLaunch(recorded([] { must(cudaLaunchHostFunc(stream, [](void*) {}, nullptr)); }),
                         stream));
    must(cudaGraphLaunch(recorded(oneKernel), stream));
}

void graphMemory() {
    must(cudaGraphLaunch(recorded([] {
                             char* block = nullptr;
                             must(cudaMallocAsync(&block, kMebibyte, stream));
                             fill<<<1, 32, 0, stream>>>(block, kMebibyte);
                             must(cudaFreeAsync(block, stream));
                         }),
                         stream));
}

void migration() {
    char* block = nullptr;
    must(cudaMallocManaged(&block, 4 * kMebibyte));
    std::memset(block, 0, 4 * kMebibyte);
    fill<<<1, 256, 0, stream>>>(block, 4 * kMebibyte);
    must(cudaStreamSynchronize(stream));
    must(cudaFree(block));
}

void batch() {
#if CUDART_VERSION >= 13000
    char* device = nullptr;
    char* host = nullptr;
    must(cudaMalloc(&device, 6 * kMebibyte));
    must(cudaMallocHost(&host, 6 * kMebibyte));
    const std::array<void*, 3> to{device, device + 2 * kMebibyte, device + 4 * kMebibyte};
    const std::array<const void*, 3> from{host, host + 2 * kMebibyte, host + 4 * kMebibyte};
    const std::array<std::size_t, 3> sizes{kMebibyte, kMebibyte, kMebibyte};
    cudaMemcpyAttributes attributes{.srcAccessOrder = cudaMemcpySrcAccessOrderStream};
    std::size_t first = 0;
    must(cudaMemcpyBatchAsync(to.data(), from.data(), sizes.data(), 3, &attributes, &first, 1,
                              stream));
#else
    std::exit(77);
#endif
}

void wideNames() {
    nvtxEventAttributes_t attributes{.version = NVTX_VERSION,
                                     .size = NVTX_EVENT_ATTRIB_STRUCT_SIZE};
    attributes.messageType = NVTX_MESSAGE_TYPE_UNICODE;
    attributes.message.unicode = L"attributes";
    nvtxDomainHandle_t domain = nvtxDomainCreateW(L"wide");
    const nvtxRangeId_t started = nvtxRangeStartW(L"started");
    nvtxRangePushW(L"Gr\u00f6\u00dfe");
    nvtxDomainRangePushEx(domain, &attributes);
    oneKernel();
    nvtxDomainRangePop(domain);
    nvtxRangePop();
    nvtxRangeEnd(started);
}

void resets() {
    for (int i = 0; i < 2; ++i) {
        void* block = nullptr;
        must(cudaMalloc(&block, (2 + 2 * i) * kMebibyte));
        must(cudaDeviceReset());
    }
}

void leak() {
    void* block = nullptr;
    must(cudaMalloc(&block, kMebibyte));
}

void finishedWork() {
    for (int i = 0; i < 20; ++i) {
        oneKernel();
    }
    must(cudaDeviceSynchronize());
}

} // namespace

int main(int /*argc*/, char** argv) {
    int devices = 0;
    if (cudaGetDeviceCount(&devices) != cudaSuccess || devices == 0) {
        return 77;
    }
    must(cudaStreamCreate(&stream));
    const std::map<std::string, void (*)()> scenarios{{"child_kernel", childKernel},
                                                      {"device_graph", deviceGraph},
                                                      {"host_graph", hostGraph},
                                                      {"graph_memory", graphMemory},
                                                      {"migration", migration},
                                                      {"batch", batch},
                                                      {"wide_names", wideNames},
                                                      {"resets", resets},
                                                      {"leak", leak},
                                                      {"terminated",
                                                       [] {
                                                           finishedWork();
                                                           sigqueue(getpid(), SIGTERM, {});
                                                       }},
                                                      {"no_handlers", [] {
                                                           finishedWork();
                                                           _exit(0);
                                                       }}};
    scenarios.at(argv[1])();
    must(cudaDeviceSynchronize());
}
