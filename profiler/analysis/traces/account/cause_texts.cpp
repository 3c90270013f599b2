#include "profiler/analysis/traces/account/cause_texts.hpp"

namespace solverscope {
namespace {

/// By LossCause.
constexpr std::array<CauseText, kLossCauses> kCauseTexts{{
    {"Waiting for the data loader", "The GPU stands idle while the host loads data.",
     "Prepare batches ahead in other processes (num_workers and prefetch_factor in PyTorch), cache "
     "what they decode, or move the preprocessing to the GPU."},
    {"Host work", "The GPU stands idle while the host runs its own code, or waits for input.",
     "Make that code faster, move it to the GPU, or run it beside the GPU's work, as a data "
     "loader's workers do. A capture with --stacks, or torch.profiler's with_stack, names its "
     "lines."},
    {"Launch-bound stretches", "The GPU finishes kernels faster than the host launches them.",
     "Fuse the kernels, give each more work, or replay them as a CUDA graph. Tracing slows each "
     "launch, so confirm the gain without it."},
    {"Host round trips",
     "The host waits for the GPU, which then runs out of work until the host has caught up.",
     "Keep scalars and decisions on the GPU, and read results back (as .item() does) every few "
     "iterations or once at the end; a graph loop or a persistent kernel needs only one wait."},
    {"Device-wide syncs", "The host waits for the whole device, which then runs out of work.",
     "Wait for the one stream or event that is needed, so that other streams keep running; work on "
     "one stream is in order without any wait."},
    {"Pageable copies", "Copies from or to pageable host memory block the host.",
     "The driver stages such copies and blocks the host meanwhile. For data that moves more than "
     "once, pin the buffer (cudaMallocHost, or pin_memory in PyTorch) and copy asynchronously."},
    {"Tiny copies", "Small copies between host and device interrupt the GPU's work.",
     "Each copy costs microseconds whatever its size. Gather them into one, pass scalars as kernel "
     "arguments, or leave the values on the GPU."},
    {"Copies with no compute beside them",
     "Copies between host and device run while no kernel does.",
     "Copy the next input on another stream while the GPU computes, or move less data."},
    {"Allocation", "The GPU stands idle while the host allocates and frees memory.",
     "Allocate once and reuse the buffers. If these calls fill a framework's cache or start CUDA, "
     "they happen once, so leave the warm-up out with --range."},
    {"Handle creation", "The GPU stands idle while the host creates and destroys library handles.",
     "Create each handle once, and keep it for all calls."},
    {"Stream, graph or context creation",
     "The GPU stands idle while the host creates these objects.",
     "Create them once, before the work starts."},
    {"Slow CUDA calls", "The GPU stands idle during calls that usually return at once.",
     "A kernel's first launch also loads it, so leave the warm-up out with --range. A large graph "
     "takes long to launch under any tracer. Otherwise, take the call out of the loop."},
    {"Waits between streams", "Work that is already launched waits for another stream.",
     "Remove dependencies between streams that are not needed, or put work that depends on each "
     "other on one stream."},
    {"Delays between kernels",
     "Work that is already launched takes a moment to start after the work before it.",
     "Use fewer and longer kernels."},
    {"Launched work that starts late",
     "Work that is already launched starts long after the work before it, and the trace shows "
     "nothing on the GPU meanwhile.",
     "The GPU was probably busy with something that the trace lacks: another program, or nodes of "
     "a graph that the profiler missed. Record again with a current profiler, on a GPU of your "
     "own. If the gaps stay, look for a wait on another GPU's event or on a host function."},
    {"Communication with no compute beside it", "Collectives run while no other kernel does.",
     "Overlap them with compute, or send less. They include the wait for the slowest rank, which "
     "`solverscope trace ranks` finds."},
    {"One slow rank", "The other ranks wait in their collectives for one that enters last.",
     "Give that rank less work, or find what holds it up: `solverscope trace ranks` compares the "
     "ranks."},
    {"Start-up and shut-down",
     "The GPU stands idle before and after the part of the program that repeats.",
     "This happens once, so it is not ranked. Select the work with --range to leave it out."},
    {"Unknown", "The trace lacks the launches of the work that ends these gaps.",
     "Record the host's CUDA calls too, and start recording before that work is launched."},
}};

} // namespace

const CauseText& textOf(LossCause cause) {
    return kCauseTexts.at(static_cast<std::size_t>(cause));
}

} // namespace solverscope
