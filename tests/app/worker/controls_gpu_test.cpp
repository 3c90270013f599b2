#include "tests/app/worker/controls.hpp"

namespace solverscope::test {

INSTANTIATE_TEST_SUITE_P(Python, CgPolicy,
                         testing::Values(workerSolver("torch-cuda", Scope::Prepared),
                                         workerSolver("torch-graph", Scope::Prepared)),
                         solverName);

} // namespace solverscope::test
