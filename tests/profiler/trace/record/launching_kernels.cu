// The source of the module that cubin_test.cpp reads.

extern "C" {

__global__ void child() {}

__device__ __noinline__ void helper() {
    child<<<1, 1>>>();
}

__global__ void startsChild() {
    helper();
}

__global__ void startsGraph(cudaGraphExec_t graph) {
    cudaGraphLaunch(graph, cudaStreamGraphFireAndForget);
}
}
