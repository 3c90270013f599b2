#include "tests/app/worker/controls.hpp"

namespace solverscope::test {

INSTANTIATE_TEST_SUITE_P(Python, CgPolicy,
                         testing::Values(workerVariant("torch-cuda", Scope::Prepared),
                                         workerVariant("torch-graph", Scope::Prepared)),
                         variantName);

} // namespace solverscope::test
