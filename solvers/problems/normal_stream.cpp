#include "solvers/problems/normal_stream.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <numbers>

namespace solverscope {
namespace {

std::array<std::uint64_t, 4> expandSeed(std::uint64_t seed) {
    std::uint32_t multiplier = 0x43b0d7e5;
    const auto hash = [&multiplier](std::uint32_t v) {
        v ^= multiplier;
        multiplier *= 0x931e8875;
        v *= multiplier;
        return v ^ (v >> 16);
    };
    const auto mix = [](std::uint32_t x, std::uint32_t y) {
        const std::uint32_t t = 0xca01f9dd * x - 0x4973f715 * y;
        return t ^ (t >> 16);
    };

    std::array<std::uint32_t, 4> pool{hash(static_cast<std::uint32_t>(seed)),
                                      hash(static_cast<std::uint32_t>(seed >> 32)), hash(0),
                                      hash(0)};
    for (std::size_t source = 0; source < pool.size(); ++source) {
        for (std::size_t target = 0; target < pool.size(); ++target) {
            if (target != source) {
                pool[target] = mix(pool[target], hash(pool[source]));
            }
        }
    }

    std::array<std::uint64_t, 4> words{};
    std::uint32_t c = 0x8b51f9dd;
    for (std::size_t i = 0; i < 8; ++i) {
        std::uint32_t v = pool[i % 4] ^ c;
        c *= 0x58f38ded;
        v *= c;
        words[i / 2] |= std::uint64_t{v ^ (v >> 16)} << (32 * (i % 2));
    }
    return words;
}

double density(double x) {
    return std::exp(-x * x / 2);
}

constexpr double kTailStart = 3.6541528853610088;

struct Ziggurat {
    std::array<double, 256> edge{};
    std::array<double, 256> height{};
    std::array<std::uint64_t, 256> insideBelow{}; ///< Smaller mantissas are accepted at once.

    Ziggurat() {
        const double area =
            kTailStart * density(kTailStart) +
            std::sqrt(std::numbers::pi / 2) * std::erfc(kTailStart / std::numbers::sqrt2);
        edge[255] = kTailStart;
        for (int i = 254; i >= 1; --i) {
            edge[i] = std::sqrt(-2 * std::log(area / edge[i + 1] + density(edge[i + 1])));
        }
        edge[0] = area / density(kTailStart);
        height[0] = 1;
        insideBelow[0] = static_cast<std::uint64_t>(0x1p52 * kTailStart / edge[0]);
        for (int i = 1; i < 256; ++i) {
            height[i] = density(edge[i]);
            insideBelow[i] =
                i == 1 ? 0 : static_cast<std::uint64_t>(0x1p52 * edge[i - 1] / edge[i]);
        }
    }
};

} // namespace

NormalStream::NormalStream(std::uint64_t seed) {
    const auto w = expandSeed(seed);
    m_increment = (Wide{w[2]} << 64 | w[3]) << 1 | 1;
    step();
    m_state += Wide{w[0]} << 64 | w[1];
    step();
}

void NormalStream::step() {
    m_state = m_state * (Wide{0x2360ed051fc65da4} << 64 | 0x4385df649fccf645) + m_increment;
}

std::uint64_t NormalStream::nextBits() {
    step();
    return std::rotr(static_cast<std::uint64_t>(m_state >> 64 ^ m_state),
                     static_cast<int>(m_state >> 122));
}

double NormalStream::nextUniform() {
    return static_cast<double>(nextBits() >> 11) * 0x1p-53;
}

double NormalStream::nextInTail() {
    for (;;) {
        const double a = -std::log1p(-nextUniform()) / kTailStart;
        const double c = -std::log1p(-nextUniform());
        if (2 * c > a * a) {
            return kTailStart + a;
        }
    }
}

double NormalStream::next() {
    static const Ziggurat table;
    for (;;) {
        const std::uint64_t bits = nextBits();
        const std::size_t layer = bits & 0xff;
        const std::uint64_t mantissa = bits >> 9 & ((std::uint64_t{1} << 52) - 1);
        const double magnitude = static_cast<double>(mantissa) * (table.edge[layer] * 0x1p-52);
        const double x = (bits & 0x100) != 0 ? -magnitude : magnitude;
        if (mantissa < table.insideBelow[layer]) {
            return x;
        }
        if (layer == 0) {
            return (mantissa & 0x100) != 0 ? -nextInTail() : nextInTail();
        }
        const double floor = table.height[layer];
        if ((table.height[layer - 1] - floor) * nextUniform() + floor < density(x)) {
            return x;
        }
    }
}

} // namespace solverscope
