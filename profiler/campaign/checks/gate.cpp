#include "profiler/campaign/checks/gate.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace solverscope {
namespace {

using Extended = long double;

/// A running sum in extended precision that also keeps what each step rounds away. Long double
/// alone is not enough where the threshold lies near ε·‖A‖·‖x‖.
class CarefulSum {
public:
    explicit CarefulSum(double start) : m_sum(start) {}

    void subtractProduct(double a, double b) {
        // The leading 26 bits multiply without error; the rest is 2⁻²⁶ as large.
        const auto [aHigh, aLow] = split(a);
        const auto [bHigh, bLow] = split(b);
        add(-aHigh * bHigh);
        m_lost -= aHigh * bLow + aLow * bHigh + aLow * bLow;
    }

    [[nodiscard]] Extended value() const { return m_sum + m_lost; }

private:
    static std::pair<Extended, Extended> split(double value) {
        constexpr std::uint64_t kLowBits = (std::uint64_t{1} << 27) - 1;
        const auto high = std::bit_cast<double>(std::bit_cast<std::uint64_t>(value) & ~kLowBits);
        return {high, value - high};
    }

    void add(Extended term) {
        const Extended total = m_sum + term;
        const Extended taken = total - m_sum;
        m_lost += (m_sum - (total - taken)) + (term - taken);
        m_sum = total;
    }

    Extended m_sum;
    Extended m_lost = 0;
};

/// ‖v‖₂. The elements are divided by the largest, so that no square overflows or underflows.
template <class Number>
Extended scaledNorm(const std::vector<Number>& v) {
    Extended largest = 0;
    for (const Extended element : v) {
        if (!std::isfinite(element)) {
            return std::numeric_limits<Extended>::quiet_NaN();
        }
        largest = std::max(largest, std::abs(element));
    }
    Extended squares = 0;
    for (const Extended element : v) {
        squares += element == 0 ? 0 : (element / largest) * (element / largest);
    }
    return largest * std::sqrt(squares);
}

std::vector<Extended> residualOf(const Problem& problem, std::span<const double> x) {
    const Matrix& a = problem.a;
    const std::size_t n = x.size();
    std::vector<Extended> residual(n);
    for (std::size_t i = 0; i < n; ++i) {
        CarefulSum sum(problem.b[i]);
        if (a.format == Format::Dense) {
            for (std::size_t j = 0; j < n; ++j) {
                sum.subtractProduct(a.values[i * n + j], x[j]);
            }
        } else {
            for (Index k = a.rowStarts[i]; k < a.rowStarts[i + 1]; ++k) {
                sum.subtractProduct(a.values[k], x[a.columns[k]]);
            }
        }
        residual[i] = sum.value();
    }
    return residual;
}

} // namespace

GateResult applyGate(const Problem& problem, std::span<const double> x, double rtol, double atol) {
    constexpr Extended kMargin = 64 * Extended{std::numeric_limits<double>::epsilon()};
    const Extended threshold = std::max<Extended>(rtol * scaledNorm(problem.b), atol);
    GateResult result{.residual = std::numeric_limits<double>::quiet_NaN(),
                      .threshold = static_cast<double>(threshold)};
    if (x.size() != problem.b.size() ||
        !std::ranges::all_of(x, [](double element) { return std::isfinite(element); })) {
        return result;
    }
    const Extended residual = scaledNorm(residualOf(problem, x));
    if (std::isfinite(static_cast<double>(residual))) {
        result.residual = static_cast<double>(residual);
        result.passed = std::isfinite(result.threshold) && residual <= threshold * (1 + kMargin);
    }
    return result;
}

} // namespace solverscope
