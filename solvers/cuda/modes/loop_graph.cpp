#include "solvers/cuda/modes/loop_graph.hpp"

#include "solvers/cuda/runtime.hpp"

#include <algorithm>
#include <array>

namespace solverscope::cuda {
namespace {

constexpr const char* kBuildingGraph = "building the CUDA graph";

struct Chain {
    cudaGraph_t graph;
    void** arguments;
    cudaGraphNode_t last = nullptr;

    [[nodiscard]] std::size_t dependencies() const { return last != nullptr ? 1 : 0; }

    void add(const Kernel& kernel) {
        std::array<void*, 2> own{arguments[0], const_cast<void*>(kernel.argument)};
        const cudaKernelNodeParams parameters{
            .func = const_cast<void*>(kernel.function),
            .gridDim = dim3(kernel.blocks),
            .blockDim = dim3(kernel.threads),
            .sharedMemBytes = static_cast<unsigned>(kernel.sharedBytes),
            .kernelParams = kernel.argument != nullptr ? own.data() : arguments};
        cudaGraphNode_t node = nullptr;
        check(cudaGraphAddKernelNode(&node, graph, &last, dependencies(), &parameters),
              kBuildingGraph);
        last = node;
    }

    void addAll(std::span<const Kernel> kernels) {
        for (const Kernel& kernel : kernels) {
            add(kernel);
        }
    }

    /// Returns the loop's body.
    Chain addLoop(cudaGraphConditionalHandle condition) {
        cudaGraphNodeParams parameters{};
        parameters.type = cudaGraphNodeTypeConditional;
        parameters.conditional.handle = condition;
        parameters.conditional.type = cudaGraphCondTypeWhile;
        parameters.conditional.size = 1;
        cudaGraphNode_t node = nullptr;
#if CUDART_VERSION >= 13000
        check(cudaGraphAddNode(&node, graph, &last, nullptr, dependencies(), &parameters),
              kBuildingGraph);
#else
        check(cudaGraphAddNode(&node, graph, &last, dependencies(), &parameters), kBuildingGraph);
#endif
        last = node;
        return {parameters.conditional.phGraph_out[0], arguments};
    }
};

cudaGraphConditionalHandle conditionOf(cudaGraph_t graph, bool initially) {
    cudaGraphConditionalHandle handle = 0;
    check(cudaGraphConditionalHandleCreate(&handle, graph, initially ? 1 : 0,
                                           cudaGraphCondAssignDefault),
          kBuildingGraph);
    return handle;
}

} // namespace

LoopGraph::LoopGraph(Control* control, const LoopKernels& loop) : m_loop(loop) {
    cudaGraph_t graph = nullptr;
    check(cudaGraphCreate(&graph, 0), kBuildingGraph);
    m_graph.reset(graph);
    cudaGraphConditionalHandle running = conditionOf(graph, true);
    cudaGraphConditionalHandle iterating = conditionOf(graph, false);
    std::array<void*, 3> arguments{static_cast<void*>(&control), &running, &iterating};

    Chain restarts = Chain{graph, arguments.data()}.addLoop(running);
    restarts.addAll(loop.residual);
    restarts.add(loop.confirm);
    restarts.addAll(loop.restart);
    restarts.add(steeringKernel());

    Chain iterations = restarts.addLoop(iterating);
    iterations.addAll(std::span(loop.iteration).first(loop.iteration.size() - 1));
    iterations.add(steeringAdvanceKernel(loop.vectorBlocks));

    cudaGraphExec_t executable = nullptr;
    check(cudaGraphInstantiate(&executable, graph), kBuildingGraph);
    m_executable.reset(executable);
}

bool LoopGraph::runs(const LoopKernels& loop) const {
    return loop == m_loop && std::ranges::none_of(loop.iteration, &Kernel::argument);
}

void LoopGraph::launch(cudaStream_t stream) const {
    check(cudaGraphLaunch(m_executable.get(), stream), "launching the CUDA graph");
}

} // namespace solverscope::cuda
