#include "app/worker/eigen/eigen_solver.hpp"
#include "app/worker/host_output.hpp"
#include "app/worker/native_backends.hpp"
#include "profiler/system/installation.hpp"
#include "solverscope/cpu.hpp"

#include <dlfcn.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace solverscope {
namespace {

class EigenRunner final : public Runner {
public:
    EigenRunner(const EigenModule& module, const Problem& problem, const PrepareRequest& request)
        : m_module(module), m_problem(problem), m_options(libraryOptions(request.options)),
          m_output(problem.b.size()) {
        if (m_options.preconditioner == Preconditioner::Amg) {
            throw Error("Eigen's preconditioners are none and jacobi");
        }
        if (request.scope == Scope::Prepared) {
            m_snapshot = problem.a;
        }
    }

    void setUp() override { m_prepared.reset(m_module.makeSolver(m_snapshot.view(), m_options)); }
    void tearDown() override { m_prepared.reset(); }

    [[nodiscard]] PrepareReply describe() const override {
        return {
            .recipe = fmt::format(
                "using Matrix = Eigen::{};\n"
                "Eigen::ConjugateGradient<Matrix, {}, Eigen::{}> cg(A);\n"
                "x = cg.setTolerance({}).solve(b);",
                m_problem.a.format == Format::Csr ? "SparseMatrix<double, Eigen::RowMajor>"
                                                  : "MatrixXd",
                m_problem.a.format == Format::Csr ? "Eigen::Lower | Eigen::Upper" : "Eigen::Lower",
                m_options.preconditioner == Preconditioner::Jacobi
                    ? "DiagonalPreconditioner<double>"
                    : "IdentityPreconditioner",
                m_options.rtol)};
    }

    Work call(History*) override {
        std::unique_ptr<EigenSolver> own;
        if (!m_prepared) {
            m_output = HostOutput(m_problem.b.size());
            own.reset(m_module.makeSolver(m_problem.a.view(), m_options));
        }
        const EigenOutcome outcome =
            (own ? own : m_prepared)->solve({m_problem.b, m_output.span(), m_problem.x0});
        return {outcome.converged ? Status::Converged : Status::MaxIterations, outcome.iterations};
    }

    void poisonOutput() override { m_output.assign(poison(m_problem.b.size())); }
    [[nodiscard]] std::vector<double> output() override { return m_output.toHost(); }

private:
    const EigenModule& m_module;
    const Problem& m_problem;
    Options m_options;
    HostOutput m_output;
    Matrix m_snapshot;
    std::unique_ptr<EigenSolver> m_prepared;
};

class EigenBackend final : public Backend {
public:
    [[nodiscard]] std::vector<Candidate> candidates() const override {
        return {{.name = "eigen-cg",
                 .description = "Eigen's own CG",
                 .role = Role::Control,
                 .caveats = {{"the library's own solver and stopping rule. It manages its own "
                              "workspace in every scope, and never restarts."},
                             {"Eigen does not count its last iteration."}},
                 .setup = SetupKind::Timed}};
    }

    std::optional<std::string> open(const HelloRequest&) override {
        // Highway calls AVX-512 "AVX3".
        const std::string ours = cpu::simdTarget();
        const char* width = ours.starts_with("AVX3") ? "avx512"
                            : ours == "AVX2"         ? "avx2"
                                                     : "baseline";
        // It stays loaded for the life of the worker.
        void* library =
            dlopen(helperPath(fmt::format("libsolverscope-eigen-{}.so", width)).c_str(), RTLD_NOW);
        void* entry = library != nullptr ? dlsym(library, kEigenEntryPoint) : nullptr;
        if (entry == nullptr) {
            return "this build has no Eigen: it needs Eigen 3.4 when it is built";
        }
        m_module = reinterpret_cast<const EigenModule* (*)()>(entry)();
        return std::nullopt;
    }

    void load(const Problem& problem) override { m_problem = &problem; }

    std::unique_ptr<Runner> prepare(const PrepareRequest& request) override {
        return std::make_unique<EigenRunner>(*m_module, *m_problem, request);
    }

    [[nodiscard]] Identity identity() const override {
        if (m_module == nullptr) {
            return {};
        }
        return {
            {"eigen", fmt::format("{} ({})", fmt::join(m_module->version, "."), m_module->flags)}};
    }

private:
    const EigenModule* m_module = nullptr;
    const Problem* m_problem = nullptr;
};

} // namespace

std::unique_ptr<Backend> makeEigenBackend() {
    return std::make_unique<EigenBackend>();
}

} // namespace solverscope
