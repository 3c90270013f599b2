#include "profiler/model/plan.hpp"

#include "profiler/model/published_cases.hpp"

#include <algorithm>

namespace solverscope {
namespace {

std::vector<CaseSource> builtIn(std::initializer_list<const char*> names) {
    std::vector<CaseSource> cases;
    for (const char* name : names) {
        cases.push_back({.matrix = name});
    }
    return cases;
}

std::vector<CaseSource> standardCases() {
    return builtIn({"dense-64", "dense-256", "dense-1024", "dense-2048", "poisson-8", "poisson-32",
                    "poisson-64", "poisson-128"});
}

Preset withPublishedProtocol(Preset preset) {
    preset.plan.atol = 1e-12;
    preset.plan.maxIterations = 2000;
    preset.plan.residualRefresh = 50;
    preset.plan.rounds = kUsualRounds;
    preset.description +=
        " As in the published tables, standard cases restart every 50 iterations.";
    return preset;
}

} // namespace

bool isPublishedCase(const CaseSource& source) {
    return std::ranges::count(standardCases(), source) > 0;
}

const std::vector<Preset>& presets() {
    static const std::vector<Preset> all{
        {{.name = "quick",
          .cases = builtIn({"dense-256", "dense-1024", "poisson-32"}),
          .candidates = {"native", "numpy", "torch", "cuda-native", "cuda-cublas", "torch-cuda",
                         "torch-graph"},
          .preconditioners = {kJacobi},
          .rounds = 6,
          .capture = true,
          .captureCases = {"dense-1024"},
          .history = true},
         "A first look in a minute or so: three cases in every scope, with GPU candidates "
         "and their captures when there is a GPU."},
        withPublishedProtocol(
            {{.name = "cpu",
              .cases = builtIn({"dense-64", "dense-256", "dense-1024", "dense-2048"}),
              .candidates = {"native", "numpy", "torch"},
              .scopes = {Scope::Api, Scope::Prepared},
              .preconditioners = {kNoPreconditioner, kJacobi},
              .fused = {true, false}},
             "The SIMD solver, fused and unfused, against NumPy and PyTorch on the dense cases."}),
        withPublishedProtocol(
            {{.name = "cuda-scopes",
              .cases = standardCases(),
              .candidates = {"cuda-native", "cuda-cublas", "torch-cuda"},
              .modes = {Mode::Host, Mode::Device},
              .preconditioners = {kNoPreconditioner, kJacobi}},
             "What each allocation scope costs on the GPU, on the eight standard cases."}),
        withPublishedProtocol({{.name = "ladder",
                                .cases = standardCases(),
                                .candidates = {"cuda-native", "torch-cuda"},
                                .scopes = {Scope::Prepared},
                                .modes = allValues<Mode>(),
                                .preconditioners = {kNoPreconditioner, kJacobi}},
                               "The same GPU solve with ever less of the host in it: host, device, "
                               "graph, persistent."}),
        {{.name = "large",
          .cases = builtIn({"poisson3d-64", "poisson3d-160"}),
          .candidates = {"cuda-native", "cuda-cusparse", "torch-cuda", "torch-graph"},
          .scopes = {Scope::Prepared},
          .modes = allValues<Mode>(),
          .rounds = 6},
         "Systems of up to four million unknowns, where memory bandwidth decides."},
    };
    return all;
}

Plan presetPlan(std::string_view name) {
    std::vector<const char*> names;
    for (const Preset& preset : presets()) {
        names.push_back(preset.plan.name.c_str());
    }
    return presets()[findName("preset", names, name)].plan;
}

} // namespace solverscope
