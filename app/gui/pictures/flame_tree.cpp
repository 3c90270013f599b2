#include "app/gui/pictures/flame_tree.hpp"

#include <algorithm>

namespace solverscope {

std::vector<std::string> FlameTree::pathTo(std::size_t node) const {
    std::vector<std::string> path;
    for (; node != 0; node = nodes[node].parent) {
        path.push_back(nodes[node].name);
    }
    std::ranges::reverse(path);
    return path;
}

FlameTree flameTree(const CountedStack& counted, FlameChoice choice) {
    FlameTree tree{choice, {{"All the GPU's work"}}};
    std::map<std::pair<std::size_t, std::string>, std::size_t> known;
    const auto add = [&](std::size_t trace, double FlameTree::Node::* time) {
        const FrameTree& topDown = counted.stats(trace).attribution.topDown;
        std::vector<std::size_t> path{0};
        for (const TreeFrame& frame : choice.bottomUp ? bottomUp(topDown) : topDown) {
            path.resize(frame.depth + 1);
            const auto [entry, isNew] =
                known.try_emplace({path.back(), frame.name}, tree.nodes.size());
            if (isNew) {
                tree.nodes[path.back()].children.push_back(entry->second);
                tree.nodes.push_back({frame.name, frame.kind, path.back()});
            }
            const double ns = *counted.analysis.value(trace, frame.gpuNs);
            tree.nodes[entry->second].*time += ns;
            tree.nodes.front().*time += frame.depth == 0 ? ns : 0;
            path.push_back(entry->second);
        }
    };
    add(choice.trace, &FlameTree::Node::ns);
    if (choice.difference) {
        add(0, &FlameTree::Node::firstNs);
    }
    for (FlameTree::Node& node : tree.nodes) {
        std::ranges::stable_sort(node.children, std::greater(),
                                 [&](std::size_t child) { return tree.nodes[child].width(); });
    }
    return tree;
}

} // namespace solverscope
