#include "app/worker/peers/hypre_amg.hpp"
#include "app/worker/peers/hypre_memory.hpp"
#include "app/worker/peers/row_library.hpp"

#include <HYPRE.h>
#include <HYPRE_krylov.h>
#include <fmt/core.h>

#include <numeric>
#include <utility>

namespace solverscope {
namespace {

#ifdef HYPRE_SEQUENTIAL
const MPI_Comm kAllRanks = 0;
#else
const MPI_Comm kAllRanks = MPI_COMM_WORLD;
#endif

std::string errorText(HYPRE_Int code) {
    std::array<char, 512> text{};
    HYPRE_DescribeError(code, text.data());
    HYPRE_ClearAllErrors();
    const std::string whole = text.data();
    return whole.substr(0, whole.find_last_not_of(' ') + 1);
}

/// hypre keeps its errors in one flag, so a check covers every call since the last.
void check(const char* stage) {
    if (const HYPRE_Int code = HYPRE_GetError(); code != 0) {
        throw Error(fmt::format("hypre: {} in {}", errorText(code), stage));
    }
}

class HypreSolver final : public LibrarySolver {
public:
    HypreSolver(const RowBlock& rows, const PrepareRequest& request, Device device)
        : m_device(device), m_preconditioner(request.options.preconditioner),
          m_calls(boomerAmgCalls(request, device)), m_rows(rows.rows()) {
        blockSizeOf(request, rows.n);
        if (m_preconditioner != "boomeramg" && m_preconditioner != kJacobi &&
            m_preconditioner != kNoPreconditioner) {
            throw Error("hypre has no preconditioner " + m_preconditioner);
        }
        const HYPRE_BigInt first = rows.firstRow;
        const HYPRE_BigInt last = first + rows.rows() - 1;
        std::iota(m_rows.begin(), m_rows.end(), first);
        std::vector<HYPRE_Int> lengths(m_rows.size());
        std::transform(rows.rowStarts.begin() + 1, rows.rowStarts.end(), rows.rowStarts.begin(),
                       lengths.begin(), std::minus());
        HYPRE_IJMatrixCreate(kAllRanks, first, last, first, last, &m_a);
        HYPRE_IJMatrixSetObjectType(m_a, HYPRE_PARCSR);
        if (device == Device::Cpu) {
            HYPRE_IJMatrixSetRowSizes(m_a, lengths.data());
        }
        HYPRE_IJMatrixInitialize(m_a);
        HYPRE_IJMatrixSetValues(m_a, rows.rows(), HypreArray<HYPRE_Int>(lengths, device).data(),
                                HypreArray<HYPRE_BigInt>(m_rows, device).data(),
                                HypreArray<HYPRE_BigInt>(rows.columns, device).data(),
                                HypreArray<double>(rows.values, device).data());
        HYPRE_IJMatrixAssemble(m_a);
        for (HYPRE_IJVector* vector : {&m_b, &m_x, &m_x0, &m_r}) {
            HYPRE_IJVectorCreate(kAllRanks, first, last, vector);
            HYPRE_IJVectorSetObjectType(*vector, HYPRE_PARCSR);
            fill(*vector, {});
        }
        check("assembling the matrix");
    }

    ~HypreSolver() override {
        tearDown();
        for (HYPRE_IJVector vector : {m_b, m_x, m_x0, m_r}) {
            HYPRE_IJVectorDestroy(vector);
        }
        HYPRE_IJMatrixDestroy(m_a);
    }
    HypreSolver(const HypreSolver&) = delete;
    HypreSolver& operator=(const HypreSolver&) = delete;

    void loadVectors(std::span<const double> b, std::span<const double> x0) override {
        fill(m_b, b);
        fill(m_x0, x0);
        check("loading the vectors");
    }

    void setUp() override {
        HYPRE_ParCSRPCGCreate(kAllRanks, &m_cg);
        HYPRE_PCGSetTwoNorm(m_cg, 1);
        if (m_preconditioner == kJacobi) {
            HYPRE_ParCSRPCGSetPrecond(m_cg, HYPRE_ParCSRDiagScale, HYPRE_ParCSRDiagScaleSetup,
                                      nullptr);
        } else if (m_preconditioner != kNoPreconditioner) {
            HYPRE_BoomerAMGCreate(&m_amg);
            for (const AmgCall& call : m_calls) {
                call.apply(m_amg);
            }
            HYPRE_ParCSRPCGSetPrecond(m_cg, HYPRE_BoomerAMGSolve, HYPRE_BoomerAMGSetup, m_amg);
        }
        HYPRE_ParCSRPCGSetup(m_cg, matrix(), parallel(m_b), parallel(m_x));
        check("the set-up");
    }

    void tearDown() override {
        if (m_cg != nullptr) {
            HYPRE_ParCSRPCGDestroy(std::exchange(m_cg, nullptr));
        }
        if (m_amg != nullptr) {
            HYPRE_BoomerAMGDestroy(std::exchange(m_amg, nullptr));
        }
    }

    Work solve(const SolveOptions& options) override {
        HYPRE_PCGSetTol(m_cg, options.rtol);
        HYPRE_PCGSetAbsoluteTol(m_cg, options.atol);
        HYPRE_PCGSetMaxIter(m_cg, options.maxIterations.value());
        HYPRE_ParVectorCopy(parallel(m_x0), parallel(m_x));
        const HYPRE_Int code = HYPRE_ParCSRPCGSolve(m_cg, matrix(), parallel(m_b), parallel(m_x));
        HYPRE_Int iterations = 0;
        HYPRE_PCGGetNumIterations(m_cg, &iterations);
        if (code == 0) {
            return {Status::Converged, iterations};
        }
        const std::string reason = errorText(code);
        // hypre takes a first guess with no residual at all for a breakdown.
        if (iterations <= 1 && isExact()) {
            return {Status::Converged, 0};
        }
        return {.status = iterations >= *options.maxIterations ? Status::MaxIterations
                                                               : Status::Stagnated,
                .iterations = iterations,
                .reason = reason};
    }

    std::vector<double> answer() override {
        HypreArray<double> x(std::vector<double>(m_rows.size()), m_device);
        HYPRE_IJVectorGetValues(m_x, static_cast<HYPRE_Int>(m_rows.size()),
                                HypreArray<HYPRE_BigInt>(m_rows, m_device).data(), x.data());
        check("reading x");
        return x.toHost();
    }

    [[nodiscard]] PrepareReply describe(const SolveOptions& options) const override {
        std::string recipe = m_device == Device::Gpu
                                 ? "HYPRE_SetMemoryLocation(HYPRE_MEMORY_DEVICE);\n"
                                   "HYPRE_SetExecutionPolicy(HYPRE_EXEC_DEVICE);\n"
                                   "HYPRE_SetSpGemmUseVendor(0);\n"
                                 : "";
        recipe += fmt::format("HYPRE_ParCSRPCGCreate(MPI_COMM_WORLD, &cg);\n"
                              "HYPRE_PCGSetTwoNorm(cg, 1);\n"
                              "HYPRE_PCGSetTol(cg, {});\nHYPRE_PCGSetAbsoluteTol(cg, "
                              "{});\nHYPRE_PCGSetMaxIter(cg, {});\n",
                              options.rtol, options.atol, options.maxIterations.value());
        if (m_preconditioner == kJacobi) {
            recipe += "HYPRE_ParCSRPCGSetPrecond(cg, HYPRE_ParCSRDiagScale, "
                      "HYPRE_ParCSRDiagScaleSetup, NULL);\n";
        } else if (m_preconditioner != kNoPreconditioner) {
            recipe += "HYPRE_BoomerAMGCreate(&amg);\n";
            for (const AmgCall& call : m_calls) {
                recipe += call.code + "\n";
            }
            recipe +=
                "HYPRE_ParCSRPCGSetPrecond(cg, HYPRE_BoomerAMGSolve, HYPRE_BoomerAMGSetup, amg);\n";
        }
        return {.stoppingNorm = StoppingNorm::Residual,
                .recipe = recipe +
                          "HYPRE_ParCSRPCGSetup(cg, A, b, x);\nHYPRE_ParCSRPCGSolve(cg, A, b, x);"};
    }

private:
    [[nodiscard]] bool isExact() const {
        HYPRE_Real squares = 1;
        HYPRE_ParVectorCopy(parallel(m_b), parallel(m_r));
        HYPRE_ParCSRMatrixMatvec(-1, matrix(), parallel(m_x), 1, parallel(m_r));
        HYPRE_ParVectorInnerProd(parallel(m_r), parallel(m_r), &squares);
        return squares == 0;
    }

    /// No values mean zeros.
    void fill(HYPRE_IJVector vector, std::span<const double> values) const {
        std::vector<double> all(values.begin(), values.end());
        all.resize(m_rows.size());
        HYPRE_IJVectorInitialize(vector);
        HYPRE_IJVectorSetValues(vector, static_cast<HYPRE_Int>(all.size()),
                                HypreArray<HYPRE_BigInt>(m_rows, m_device).data(),
                                HypreArray<double>(all, m_device).data());
        HYPRE_IJVectorAssemble(vector);
    }

    [[nodiscard]] HYPRE_ParCSRMatrix matrix() const {
        void* object = nullptr;
        HYPRE_IJMatrixGetObject(m_a, &object);
        return static_cast<HYPRE_ParCSRMatrix>(object);
    }

    static HYPRE_ParVector parallel(HYPRE_IJVector vector) {
        void* object = nullptr;
        HYPRE_IJVectorGetObject(vector, &object);
        return static_cast<HYPRE_ParVector>(object);
    }

    Device m_device;
    std::string m_preconditioner;
    std::vector<AmgCall> m_calls;
    std::vector<HYPRE_BigInt> m_rows;
    HYPRE_IJMatrix m_a = nullptr;
    HYPRE_IJVector m_b = nullptr;
    HYPRE_IJVector m_x = nullptr;
    HYPRE_IJVector m_x0 = nullptr;
    HYPRE_IJVector m_r = nullptr;
    HYPRE_Solver m_cg = nullptr;
    HYPRE_Solver m_amg = nullptr;
};

Candidate hypreCandidate(Device device) {
    Candidate candidate = libraryCandidate(device == Device::Gpu ? "hypre-cuda" : "hypre",
                                           fmt::format("hypre's PCG{}, by default with BoomerAMG",
                                                       device == Device::Gpu ? " on the GPU" : ""),
                                           {"boomeramg", kJacobi, kNoPreconditioner});
    candidate.device = device;
    candidate.settings = boomerAmgSettings(device);
    candidate.suggestions = {{}, {{"aggressive-levels", "1"}}, {{"threshold", "0.5"}}};
    return candidate;
}

class Hypre final : public RowLibrary {
public:
    [[nodiscard]] std::vector<Candidate> candidates() const override {
        if (kHypreHasCuda) {
            return {hypreCandidate(Device::Cpu), hypreCandidate(Device::Gpu)};
        }
        return {hypreCandidate(Device::Cpu)};
    }

    /// hypre's memory and execution are settings of the whole process, so a process serves one of
    /// the two candidates.
    std::optional<std::string> open(const HelloRequest& hello) override {
        if (hello.candidates == std::vector<std::string>{"hypre-cuda"}) {
            m_device = Device::Gpu;
        }
        m_gpu = hello.device;
        auto refusal = startHypre(m_device, m_gpu);
        m_started = !refusal;
        return refusal;
    }

    std::unique_ptr<LibrarySolver> makeSolver(const RowBlock& rows,
                                              const PrepareRequest& request) override {
        if (request.candidate != hypreCandidate(m_device).name) {
            throw Error(request.candidate + " needs a process of its own");
        }
        return std::make_unique<HypreSolver>(rows, request, m_device);
    }

    [[nodiscard]] Identity identity() const override {
        Identity identity = m_started && usesGpu() ? hypreGpuIdentity(m_gpu) : Identity{};
        identity["hypre"] = HYPRE_RELEASE_VERSION;
        return identity;
    }

    void fence() override { awaitHypre(m_device); }
    [[nodiscard]] bool usesGpu() const override { return m_device == Device::Gpu; }

private:
    Device m_device = Device::Cpu;
    int m_gpu = 0;
    bool m_started = false;
};

} // namespace
} // namespace solverscope

int main(int /*argc*/, char** argv) {
    solverscope::Hypre library;
    return solverscope::serveLibrary(library, argv);
}
