#pragma once

#include "app/gui/traces/counted_stack.hpp"

namespace solverscope {

struct FlameChoice {
    std::size_t trace = 0;
    bool difference = false; ///< Whether that trace is set against A.
    bool bottomUp = false;

    bool operator==(const FlameChoice&) const = default;
};

/// The GPU's time by frame, in one trace or in two together. Times are those of one repetition.
struct FlameTree {
    struct Node {
        std::string name;
        ContextKind kind = ContextKind::Range;
        std::size_t parent = 0;
        double ns = 0;
        double firstNs = 0;                ///< In A, for a difference.
        std::vector<std::size_t> children; ///< The widest first.

        [[nodiscard]] double width() const { return ns + firstNs; }
    };

    FlameChoice choice;
    std::vector<Node> nodes; ///< The first is the root, and stands for all the work.

    /// The names from the root, which is left out, to the node.
    [[nodiscard]] std::vector<std::string> pathTo(std::size_t node) const;
};

FlameTree flameTree(const CountedStack& counted, FlameChoice choice);

} // namespace solverscope
