#include "tests/support/mesh_systems.hpp"

#include <array>
#include <map>
#include <random>

namespace solverscope::test {
namespace {

class Assembly {
public:
    explicit Assembly(Index n) : m_rows(n), m_random(n) {}

    double randomWeight() { return std::uniform_real_distribution(0.5, 2.0)(m_random); }
    Index randomRow() { return static_cast<Index>(m_random() % m_rows.size()); }
    void add(Index i, Index j, double value) { m_rows[i][j] += value; }

    void couple(Index i, Index j, double weight) {
        add(i, i, weight);
        add(j, j, weight);
        add(i, j, -weight);
        add(j, i, -weight);
    }

    Problem problem() {
        Problem made{
            {.format = Format::Csr, .n = static_cast<Index>(m_rows.size()), .rowStarts = {0}}};
        for (const auto& row : m_rows) {
            for (const auto& [column, value] : row) {
                made.a.columns.push_back(column);
                made.a.values.push_back(value);
            }
            made.a.rowStarts.push_back(static_cast<Index>(made.a.values.size()));
            made.b.push_back(randomWeight() - 1.25);
        }
        return made;
    }

private:
    std::vector<std::map<Index, double>> m_rows;
    std::mt19937 m_random;
};

using Point = std::array<Index, 3>;

/// A node of -1 is held.
void addBar(Assembly& assembly, Index node, Index other, const Point& along, double stiffness) {
    for (Index e = 0; e < 9; ++e) {
        const double value = stiffness * along[e / 3] * along[e % 3];
        assembly.add(3 * node + e / 3, 3 * node + e % 3, value);
        if (other >= 0) {
            assembly.add(3 * node + e / 3, 3 * other + e % 3, -value);
        }
    }
}

} // namespace

Problem diffusionSystem(const DiffusionShape& shape) {
    const Index side = shape.side;
    Assembly assembly(side * side + (shape.hub ? 1 : 0));
    for (Index i = 0; i < side * side; ++i) {
        const Index x = i % side;
        const Index y = i / side;
        const double coefficient = x / 8 % 3 == 1 && y / 8 % 3 == 1 ? shape.inclusions : 1;
        if (x + 1 < side) {
            assembly.couple(i, i + 1, coefficient * assembly.randomWeight());
        }
        if (y + 1 < side) {
            assembly.couple(i, i + side,
                            shape.weakDirection * coefficient * assembly.randomWeight());
        }
        assembly.add(i, i, x == 0 ? shape.boundary : 0);
        if (shape.hub) {
            assembly.couple(i, side * side, 1e-4);
        }
    }
    return assembly.problem();
}

Problem trussSystem(Index length, Index side) {
    const Index nodes = length * side * side;
    Assembly assembly(3 * nodes);
    std::vector<double> modes(std::size_t{18} * nodes);
    for (Index node = 0; node < nodes; ++node) {
        const Point at{node / (side * side), node / side % side, node % side};
        for (Index bar = 0; bar < 27; ++bar) {
            const Point along{bar / 9 - 1, bar / 3 % 3 - 1, bar % 3 - 1};
            const Point to{at[0] + along[0], at[1] + along[1], at[2] + along[2]};
            if (to[0] < length && std::min(to[1], to[2]) >= 0 && std::max(to[1], to[2]) < side) {
                const Index other = to[0] < 0 ? -1 : (to[0] * side + to[1]) * side + to[2];
                addBar(assembly, node, other, along, 1 + 0.1 * ((node + other) % 7));
            }
        }
        for (Index axis = 0; axis < 3; ++axis) {
            const auto entry = [&](Index unknown, Index mode) -> double& {
                return modes[6 * (3 * node + unknown % 3) + mode];
            };
            entry(axis, axis) = 1;
            entry(axis + 1, 3 + axis) = -at[(axis + 2) % 3];
            entry(axis + 2, 3 + axis) = at[(axis + 1) % 3];
        }
    }
    Problem problem = assembly.problem();
    problem.a.nearNull = std::move(modes);
    return problem;
}

Problem expanderSystem(Index n) {
    Assembly assembly(n);
    for (Index edge = 0; edge < 6 * n; ++edge) {
        assembly.couple(edge % n, assembly.randomRow(), assembly.randomWeight());
        assembly.add(edge % n, edge % n, 0.01);
    }
    return assembly.problem();
}

} // namespace solverscope::test
