// Usage: counted_sweeps N
//
// Makes N Jacobi sweeps over a grid. It starts within a millisecond, so its work is in proportion
// to N.

#include <array>
#include <cstdlib>
#include <utility>

int main(int argc, char** argv) {
    constexpr std::size_t kSide = 64;
    if (argc != 2) {
        return 2;
    }
    static std::array<double, kSide * kSide> first;
    static std::array<double, kSide * kSide> second;
    double* u = first.data();
    double* next = second.data();
    for (long sweeps = std::strtol(argv[1], nullptr, 10); sweeps > 0; --sweeps) {
        for (std::size_t i = kSide; i < kSide * (kSide - 1); ++i) {
            next[i] = (1 + u[i - 1] + u[i + 1] + u[i - kSide] + u[i + kSide]) / 4;
        }
        std::swap(u, next);
    }
    return u[kSide] > 0 ? 0 : 1;
}
