#include "app/worker/peers/row_library.hpp"

#include <cholmod.h>
#include <fmt/core.h>

namespace solverscope {
namespace {

/// CHOLMOD's error handler takes no context.
std::string& lastCholmodMessage() {
    static std::string message;
    return message;
}

constexpr std::array<std::pair<const char*, const char*>, 3> kOrderingNames{
    {{"amd", "CHOLMOD_AMD"}, {"metis", "CHOLMOD_METIS"}, {"nested-dissection", "CHOLMOD_NESDIS"}}};
constexpr std::array kOrderings{CHOLMOD_AMD, CHOLMOD_METIS, CHOLMOD_NESDIS};

class CholmodSolver final : public LibrarySolver {
public:
    CholmodSolver(const RowBlock& rows, const PrepareRequest& request) {
        cholmod_l_start(&m_common);
        m_common.print = 0;
        m_common.error_handler = [](int /*status*/, const char* /*file*/, int /*line*/,
                                    const char* message) { lastCholmodMessage() = message; };
        configure(request);
        importUpperTriangle(rows);
        m_b = cholmod_l_zeros(rows.n, 1, CHOLMOD_REAL, &m_common);
        check();
    }

    ~CholmodSolver() override {
        tearDown();
        for (cholmod_dense** vector : {&m_b, &m_x, &m_y, &m_e}) {
            cholmod_l_free_dense(vector, &m_common);
        }
        cholmod_l_free_sparse(&m_a, &m_common);
        cholmod_l_finish(&m_common);
    }
    CholmodSolver(const CholmodSolver&) = delete;
    CholmodSolver& operator=(const CholmodSolver&) = delete;

    void loadVectors(std::span<const double> b, std::span<const double> /*x0*/) override {
        std::ranges::copy(b, static_cast<double*>(m_b->x));
    }

    void setUp() override {
        m_factor = cholmod_l_analyze(m_a, &m_common);
        check();
        const double gigabytes = 8e-9 * m_common.lnz;
        cholmod_l_factorize(m_a, m_factor, &m_common);
        check(m_common.status == CHOLMOD_OUT_OF_MEMORY
                  ? fmt::format("; the factor needs {:.3g} GB", gigabytes)
                  : "");
    }

    void tearDown() override { cholmod_l_free_factor(&m_factor, &m_common); }

    Work solve(const SolveOptions& /*options*/) override {
        cholmod_l_solve2(CHOLMOD_A, m_factor, m_b, nullptr, &m_x, nullptr, &m_y, &m_e, &m_common);
        check();
        return {Status::Converged};
    }

    std::vector<double> answer() override {
        const auto* x = static_cast<const double*>(m_x->x);
        return {x, x + m_x->nrow};
    }

    [[nodiscard]] PrepareReply describe(const SolveOptions& /*options*/) const override {
        return {.recipe =
                    "cholmod_l_start(&c);\n" + m_settingsCode +
                    "cholmod_factor* L = cholmod_l_analyze(A, &c); // A holds the upper triangle.\n"
                    "cholmod_l_factorize(A, L, &c);\n"
                    "cholmod_dense* x = cholmod_l_solve(CHOLMOD_A, L, b, &c);"};
    }

private:
    void configure(const PrepareRequest& request) {
        for (std::size_t i = 0; i < kOrderings.size(); ++i) {
            if (settingOf(request, "ordering") == kOrderingNames.at(i).first) {
                m_common.nmethods = 1;
                m_common.method[0].ordering = kOrderings.at(i);
                m_settingsCode += fmt::format("c.nmethods = 1;\nc.method[0].ordering = {};\n",
                                              kOrderingNames.at(i).second);
            }
        }
        if (const std::string& method = settingOf(request, "method"); method != "auto") {
            const bool supernodal = method == "supernodal";
            m_common.supernodal = supernodal ? CHOLMOD_SUPERNODAL : CHOLMOD_SIMPLICIAL;
            m_settingsCode += fmt::format("c.supernodal = CHOLMOD_{};\n",
                                          supernodal ? "SUPERNODAL" : "SIMPLICIAL");
        }
    }

    /// By symmetry, the lower part of row j is the upper part of column j.
    void importUpperTriangle(const RowBlock& rows) {
        // The pattern need not be symmetric, since an entry of rounding size may lack its mirror.
        std::size_t entries = 0;
        for (Index row = 0; row < rows.n; ++row) {
            for (Index k = rows.rowStarts[row]; k < rows.rowStarts[row + 1]; ++k) {
                entries += rows.columns[k] <= row ? 1 : 0;
            }
        }
        m_a = cholmod_l_allocate_sparse(rows.n, rows.n, entries, 1, 1, 1, CHOLMOD_REAL, &m_common);
        check();
        auto* starts = static_cast<SuiteSparse_long*>(m_a->p);
        auto* indexes = static_cast<SuiteSparse_long*>(m_a->i);
        auto* values = static_cast<double*>(m_a->x);
        std::size_t stored = 0;
        for (Index row = 0; row < rows.n; ++row) {
            for (Index k = rows.rowStarts[row];
                 k < rows.rowStarts[row + 1] && rows.columns[k] <= row; ++k) {
                indexes[stored] = rows.columns[k];
                values[stored++] = rows.values[k];
            }
            starts[row + 1] = static_cast<SuiteSparse_long>(stored);
        }
    }

    void check(const std::string& detail = "") const {
        if (m_common.status < CHOLMOD_OK || m_common.status == CHOLMOD_NOT_POSDEF) {
            throw Error("CHOLMOD: " + lastCholmodMessage() + detail);
        }
    }

    cholmod_common m_common{};
    std::string m_settingsCode;
    cholmod_sparse* m_a = nullptr;
    cholmod_factor* m_factor = nullptr;
    cholmod_dense* m_b = nullptr;
    cholmod_dense* m_x = nullptr;
    cholmod_dense* m_y = nullptr; ///< Workspace, as is m_e.
    cholmod_dense* m_e = nullptr;
};

class Cholmod final : public RowLibrary {
public:
    [[nodiscard]] std::vector<Candidate> candidates() const override {
        Candidate candidate =
            libraryCandidate("cholmod", "CHOLMOD's sparse Cholesky factorisation, a direct solver",
                             {kNoPreconditioner});
        candidate.settings = {
            {"ordering",
             "How it reduces fill; auto tries amd, and then metis if the fill is high",
             "auto",
             SettingKind::Choice,
             {"auto", "amd", "metis", "nested-dissection"}},
            {"method",
             "The form of the factorisation",
             "auto",
             SettingKind::Choice,
             {"auto", "supernodal", "simplicial"}}};
        return {candidate};
    }

    std::optional<std::string> open(const HelloRequest& /*hello*/) override { return std::nullopt; }

    std::unique_ptr<LibrarySolver> makeSolver(const RowBlock& rows,
                                              const PrepareRequest& request) override {
        return std::make_unique<CholmodSolver>(rows, request);
    }

    [[nodiscard]] Identity identity() const override {
        return {{"cholmod", fmt::format("{}.{}.{}", CHOLMOD_MAIN_VERSION, CHOLMOD_SUB_VERSION,
                                        CHOLMOD_SUBSUB_VERSION)}};
    }
};

} // namespace
} // namespace solverscope

int main(int /*argc*/, char** argv) {
    solverscope::Cholmod library;
    return solverscope::serveLibrary(library, argv);
}
