#include "tests/app/cli/solvers/solver_runs.hpp"

namespace solverscope::test {
namespace {

TEST(GpuSolvers, TimeTheirSetUpsAndTakeFunctionsOnTheGpu) {
    SKIP_UNLESS_AVAILABLE("cuda-native", "torch-graph", "cupy-cg");
    BriefRun run(Words{"--cases", "poisson-32", "--candidates",
                       "cuda-native,cuda-cusparse,torch-graph,cupy-cg", "--variant",
                       "j=cuda-native,preconditioner=jacobi", "--solver",
                       "cupyx.scipy.sparse.linalg:cg"} +
                 functions({"torch_cg:torch"}));
    ASSERT_EQ(run.outcome.exitCode, 0) << run.outcome.err;
    for (const char* name : {"cuda-native", "cuda-cusparse", "torch-graph", "cupy-cg", "j"}) {
        EXPECT_GT(run.rows[name]["setup_ms"], 0) << name;
    }
    for (const char* name : {"cg", "torch_cg"}) {
        EXPECT_EQ(run.rows[name]["gate_passed"], true) << name;
        EXPECT_EQ(run.rows[name]["mode"], "device") << name;
    }
}

TEST(GpuSolvers, HypreSolvesOnTheGpuAndPassesTheAudit) {
    SKIP_UNLESS_AVAILABLE("hypre-cuda");
    BriefRun run({"--cases", "poisson-128", "--candidates", "hypre,hypre-cuda", "--variant",
                  "hypre-cuda,aggressive-levels=1", "--variant",
                  "hypre-cuda,preconditioner=jacobi"});
    ASSERT_EQ(run.outcome.exitCode, 0) << run.outcome.err;
    EXPECT_LT(run.rows["hypre-cuda"]["iterations"], 30);
    EXPECT_GT(run.rows["hypre-cuda-jacobi"]["iterations"], 300);
    const Outcome audit = cli({"audit", "--candidates", "hypre-cuda", "--cases", "poisson-40"});
    EXPECT_EQ(audit.exitCode, 0) << audit.out;
}

} // namespace
} // namespace solverscope::test
