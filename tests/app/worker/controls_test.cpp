#include "tests/app/worker/controls.hpp"

namespace solverscope::test {

INSTANTIATE_TEST_SUITE_P(Python, CgPolicy,
                         testing::Values(workerSolver("numpy", Scope::Api),
                                         workerSolver("numpy", Scope::Prepared),
                                         workerSolver("torch", Scope::Session)),
                         solverName);

} // namespace solverscope::test
