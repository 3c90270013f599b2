#include "app/worker/peers/row_library.hpp"

#include <fmt/core.h>
#include <petscksp.h>

#include <array>
#include <cerrno>

namespace solverscope {
namespace {

static_assert(std::is_same_v<PetscScalar, double>, "PETSc must be built for real doubles");

void check(PetscErrorCode code) {
    if (code != 0) {
        // PETSc 3.18 gives a failed allocation a code that it has no text for.
        const char* unknown = errno == ENOMEM ? "Out of memory" : "error";
        const char* kind = nullptr;
        char* detail = nullptr;
        static_cast<void>(PetscErrorMessage(code, &kind, &detail));
        throw Error(fmt::format("PETSc: {}: {}", kind != nullptr ? kind : unknown,
                                detail != nullptr ? detail : ""));
    }
}

/// The options that stand for the settings. The user's own come last, and so override them.
std::string petscOptions(const PrepareRequest& request) {
    int ranks = 1;
    MPI_Comm_size(PETSC_COMM_WORLD, &ranks);
    const std::string& preconditioner = request.options.preconditioner;
    const std::string& own = settingOf(request, "options");
    for (const char* limit : {"-ksp_rtol", "-ksp_atol", "-ksp_divtol", "-ksp_max_it"}) {
        if ((" " + own).find(std::string(" ") + limit) != std::string::npos) {
            throw Error(fmt::format("{} would be ignored, since all solvers share their limits; "
                                    "use --rtol, --atol or --maxiter",
                                    limit));
        }
    }
    std::string options = "-ksp_type cg";
    if (own.starts_with("-pc_type") || own.find(" -pc_type") != std::string::npos) {
        return options + " " + own;
    }
    if (preconditioner == "icc") {
        // PETSc's ICC is sequential, so several ranks each factor their own diagonal block.
        options += fmt::format(
            ranks == 1
                ? fmt::runtime(" -pc_type icc -pc_factor_levels {}")
                : fmt::runtime(" -pc_type bjacobi -sub_pc_type icc -sub_pc_factor_levels {}"),
            settingOf(request, "fill-levels"));
    } else if (preconditioner == "gamg") {
        options += " -pc_type gamg -pc_gamg_threshold " + settingOf(request, "threshold");
    } else if (preconditioner == kJacobi || preconditioner == kNoPreconditioner) {
        options += " -pc_type " + preconditioner;
    } else {
        throw Error("petsc has no preconditioner " + preconditioner);
    }
    return own.empty() ? options : options + " " + own;
}

Status statusOf(KSPConvergedReason reason) {
    switch (reason) {
    case KSP_DIVERGED_ITS:
        return Status::MaxIterations;
    case KSP_DIVERGED_INDEFINITE_MAT:
    case KSP_DIVERGED_INDEFINITE_PC:
        return Status::NonPositiveCurvature;
    case KSP_DIVERGED_NANORINF:
        return Status::NonFinite;
    default:
        return reason > 0 ? Status::Converged : Status::Stagnated;
    }
}

class PetscSolver final : public LibrarySolver {
public:
    PetscSolver(const RowBlock& rows, const PrepareRequest& request)
        : m_options(petscOptions(request)), m_preconditioner(request.options.preconditioner),
          m_blockSize(blockSizeOf(request, rows.n)) {
        check(PetscOptionsClear(nullptr));
        check(PetscOptionsInsertString(nullptr, m_options.c_str()));
        importMatrix(rows);
        check(MatCreateVecs(m_a, &m_x, &m_b));
        check(VecDuplicate(m_x, &m_x0));
        inspectOptions();
    }

    ~PetscSolver() override {
        static_cast<void>(KSPDestroy(&m_ksp));
        for (Vec* vector : {&m_b, &m_x, &m_x0}) {
            static_cast<void>(VecDestroy(vector));
        }
        static_cast<void>(MatDestroy(&m_a));
    }
    PetscSolver(const PetscSolver&) = delete;
    PetscSolver& operator=(const PetscSolver&) = delete;

    void loadVectors(std::span<const double> b, std::span<const double> x0) override {
        // A rank without rows cannot tell whether there is a first guess.
        int guesses = x0.empty() ? 0 : 1;
        MPI_Allreduce(MPI_IN_PLACE, &guesses, 1, MPI_INT, MPI_MAX, PETSC_COMM_WORLD);
        m_hasGuess = guesses != 0;
        for (const auto& [vector, values] : {std::pair{m_b, b}, {m_x0, x0}}) {
            PetscScalar* elements = nullptr;
            check(VecGetArray(vector, &elements));
            std::ranges::copy(values, elements);
            check(VecRestoreArray(vector, &elements));
        }
    }

    void setUp() override {
        configure();
        check(KSPSetUp(m_ksp));
        check(KSPSetUpOnBlocks(m_ksp));
    }

    void tearDown() override { check(KSPDestroy(&m_ksp)); }

    Work solve(const SolveOptions& options) override {
        // PETSc refuses an rtol of 1 or more, and by default gives up if the residual grows 10⁴
        // times.
        check(KSPSetTolerances(m_ksp, std::min(options.rtol, 0.99), options.atol, PETSC_MAX_REAL,
                               options.maxIterations.value()));
        if (m_hasGuess && m_iterates) {
            check(VecCopy(m_x0, m_x));
        }
        check(
            KSPSetInitialGuessNonzero(m_ksp, m_hasGuess && m_iterates ? PETSC_TRUE : PETSC_FALSE));
        check(KSPSolve(m_ksp, m_b, m_x));
        KSPConvergedReason reason = KSP_CONVERGED_ITERATING;
        PetscInt iterations = 0;
        check(KSPGetConvergedReason(m_ksp, &reason));
        check(KSPGetIterationNumber(m_ksp, &iterations));
        return {.status = statusOf(reason),
                .iterations = m_iterates ? std::optional<std::int64_t>(iterations) : std::nullopt,
                .reason = reason > 0 ? std::nullopt : std::optional(failureText(reason))};
    }

    std::vector<double> answer() override {
        requireOptionsUsed();
        PetscInt size = 0;
        const PetscScalar* elements = nullptr;
        check(VecGetLocalSize(m_x, &size));
        check(VecGetArrayRead(m_x, &elements));
        std::vector<double> x(elements, elements + size);
        check(VecRestoreArrayRead(m_x, &elements));
        return x;
    }

    [[nodiscard]] PrepareReply describe(const SolveOptions& options) const override {
        const bool unpreconditioned = m_norm == KSP_NORM_UNPRECONDITIONED;
        return {.stoppingNorm = unpreconditioned ? StoppingNorm::Residual : StoppingNorm::Other,
                .preconditioner = m_preconditioner,
                .recipe = fmt::format(
                    "// Call MatSetOption(A, MAT_SPD, PETSC_TRUE){} and KSPSetFromOptions(ksp), "
                    "and run with:\n"
                    "{}{} -ksp_rtol {} -ksp_atol {}",
                    m_blockSize > 1 ? fmt::format(", MatSetBlockSize(A, {})", m_blockSize) : "",
                    m_options, m_asksForResidual ? " -ksp_norm_type unpreconditioned" : "",
                    options.rtol, options.atol)};
    }

private:
    void importMatrix(const RowBlock& rows) {
        const std::vector<PetscInt> starts(rows.rowStarts.begin(), rows.rowStarts.end());
        const std::vector<PetscInt> columns(rows.columns.begin(), rows.columns.end());
        check(MatCreate(PETSC_COMM_WORLD, &m_a));
        check(MatSetSizes(m_a, rows.rows(), rows.rows(), rows.n, rows.n));
        check(MatSetBlockSize(m_a, m_blockSize));
        check(MatSetType(m_a, MATAIJ));
        // Only the call that fits the number of ranks does anything.
        check(MatSeqAIJSetPreallocationCSR(m_a, starts.data(), columns.data(), rows.values.data()));
        check(MatMPIAIJSetPreallocationCSR(m_a, starts.data(), columns.data(), rows.values.data()));
        check(MatSetOption(m_a, MAT_SPD, PETSC_TRUE));
    }

    void configure() {
        check(KSPCreate(PETSC_COMM_WORLD, &m_ksp));
        check(KSPSetOperators(m_ksp, m_a, m_a));
        check(KSPSetFromOptions(m_ksp));
        if (m_asksForResidual) {
            check(KSPSetNormType(m_ksp, KSP_NORM_UNPRECONDITIONED));
        }
    }

    /// Finds what the options choose, and asks for the unpreconditioned norm if the method has it.
    void inspectOptions() {
        configure();
        PetscBool given = PETSC_FALSE;
        KSPType method = nullptr;
        check(PetscOptionsHasName(nullptr, nullptr, "-ksp_norm_type", &given));
        check(KSPGetType(m_ksp, &method));
        m_iterates = std::string_view(method) != KSPPREONLY;
        if (m_iterates && given == PETSC_FALSE) {
            check(KSPSetNormType(m_ksp, KSP_NORM_UNPRECONDITIONED));
            m_asksForResidual = KSPGetNormType(m_ksp, &m_norm) == 0;
            tearDown();
            configure();
        }
        PC pc = nullptr;
        PCType type = nullptr;
        check(KSPGetNormType(m_ksp, &m_norm));
        check(KSPGetPC(m_ksp, &pc));
        check(PCGetType(pc, &type));
        if (m_options.find("-pc_type bjacobi -sub_pc_type icc") == std::string::npos) {
            m_preconditioner = type;
        }
        tearDown();
    }

    [[nodiscard]] std::string failureText(KSPConvergedReason reason) const {
        PC pc = nullptr;
        PCFailedReason failure = PC_NOERROR;
        check(KSPGetPC(m_ksp, &pc));
        check(PCGetFailedReason(pc, &failure));
        return failure == PC_NOERROR
                   ? KSPConvergedReasons[reason]
                   : fmt::format("{}, {}", KSPConvergedReasons[reason], PCFailedReasons[failure]);
    }

    /// PETSc ignores an option that it does not know, so a misspelt one would time another solver.
    static void requireOptionsUsed() {
        PetscInt count = 0;
        char** names = nullptr;
        char** values = nullptr;
        check(PetscOptionsLeftGet(nullptr, &count, &names, &values));
        std::string unused;
        for (const char* name : std::span(names, count)) {
            unused += fmt::format(" -{}", name);
        }
        check(PetscOptionsLeftRestore(nullptr, &count, &names, &values));
        if (!unused.empty()) {
            throw Error("PETSc did not use these options, so check their spelling:" + unused);
        }
    }

    std::string m_options;
    std::string m_preconditioner;
    Index m_blockSize;
    KSPNormType m_norm = KSP_NORM_DEFAULT;
    bool m_asksForResidual = false;
    bool m_hasGuess = false;
    bool m_iterates = true;
    Mat m_a = nullptr;
    Vec m_b = nullptr;
    Vec m_x = nullptr;
    Vec m_x0 = nullptr;
    KSP m_ksp = nullptr;
};

class Petsc final : public RowLibrary {
public:
    [[nodiscard]] std::vector<Candidate> candidates() const override {
        Candidate candidate =
            libraryCandidate("petsc", "PETSc's CG, by default with its multigrid GAMG",
                             {"gamg", "icc", kJacobi, kNoPreconditioner});
        candidate.settings = {
            {"threshold",
             "For gamg, the relative weight below which a connection is ignored",
             "0",
             SettingKind::Number,
             {},
             0,
             1},
            {"fill-levels", "For icc, the levels of fill", "0", SettingKind::Integer, {}, 0, 100},
            {"block-size",
             "The unknowns of each node, such as 3 in elasticity",
             "1",
             SettingKind::Integer,
             {},
             1,
             1000},
            {"options", "Any PETSc options, which override the other settings", ""}};
        candidate.suggestions = {{},
                                 {{kPreconditionerSetting, "icc"}},
                                 {{"threshold", "0.05"}},
                                 {{kPreconditionerSetting, "icc"}, {"fill-levels", "1"}},
                                 {{kPreconditionerSetting, kJacobi}}};
        return {candidate};
    }

    std::optional<std::string> open(const HelloRequest& /*hello*/) override {
        // Only recorded settings may change a result, so PETSc must not read ~/.petscrc.
        static std::array<std::string, 3> words{"solverscope-petsc-worker", "-skip_petscrc",
                                                "-no_signal_handler"};
        static std::array<char*, 4> arguments{words[0].data(), words[1].data(), words[2].data(),
                                              nullptr};
        int count = words.size();
        char** argv = arguments.data();
        check(PetscInitialize(&count, &argv, nullptr, nullptr));
        check(PetscPushErrorHandler(PetscReturnErrorHandler, nullptr));
        return std::nullopt;
    }

    std::unique_ptr<LibrarySolver> makeSolver(const RowBlock& rows,
                                              const PrepareRequest& request) override {
        return std::make_unique<PetscSolver>(rows, request);
    }

    [[nodiscard]] Identity identity() const override {
        return {{"petsc", fmt::format("{}.{}.{}", PETSC_VERSION_MAJOR, PETSC_VERSION_MINOR,
                                      PETSC_VERSION_SUBMINOR)}};
    }
};

} // namespace
} // namespace solverscope

int main(int /*argc*/, char** argv) {
    solverscope::Petsc library;
    return solverscope::serveLibrary(library, argv);
}
