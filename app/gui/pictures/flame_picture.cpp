#include "app/gui/pictures/flame_picture.hpp"

#include "app/gui/traces/kernel_colours.hpp"
#include "widgets/timeline/canvas.hpp"

namespace solverscope {
namespace {

struct FlameBuilder {
    std::shared_ptr<const FlameTree> tree;
    std::size_t root;
    const Choose& choose;
    const std::function<void(std::size_t)>& zoom;
    BoxPicture picture;

    [[nodiscard]] QColor colourOf(const FlameTree::Node& node) const {
        if (tree->choice.difference) {
            const double change = (node.ns - node.firstNs) / std::max({node.ns, node.firstNs, 1.0});
            return mixed(0xffdcdcdc,
                         activityColour(change > 0 ? Activity::Allocation : Activity::Launch).rgb(),
                         qRound(256 * std::sqrt(std::abs(change))));
        }
        return activityColour(node.kind == ContextKind::Work       ? activityOfKernel(node.name)
                              : node.kind == ContextKind::Operator ? Activity::Operation
                              : node.kind == ContextKind::Range    ? Activity::Range
                                                                   : Activity::Wait);
    }

    [[nodiscard]] QString figuresOf(const FlameTree::Node& node) const {
        if (!tree->choice.difference) {
            return roundedTime(node.ns) + ", " +
                   shareText(node.ns / std::max(tree->nodes[0].ns, 1.0));
        }
        return (node.ns < node.firstNs ? "−" : "+") + roundedTime(std::abs(node.ns - node.firstNs));
    }

    /// A function that passes all its time on to one other function says nothing.
    [[nodiscard]] std::size_t firstTelling(std::size_t id) const {
        const auto isFunction = [&](std::size_t i) {
            return tree->nodes[i].kind == ContextKind::Python ||
                   tree->nodes[i].kind == ContextKind::Native;
        };
        while (isFunction(id) && tree->nodes[id].children.size() == 1 &&
               isFunction(tree->nodes[id].children.front())) {
            id = tree->nodes[id].children.front();
        }
        return id;
    }

    void add(std::size_t id, const QRectF& place) {
        const FlameTree::Node& node = tree->nodes[id];
        const QString name = toQt(node.name);
        const QString label = name + "  " + figuresOf(node);
        PictureBox box{.rect = place.adjusted(0, 0, place.width() > 3 ? -1 : 0, -1),
                       .fill = colourOf(node),
                       .label =
                           textWidth(label, TextStyle::Small) + 6 < place.width() ? label : name,
                       .details = name + '\n' + figuresOf(node)};
        if (tree->choice.difference) {
            box.details += QString(": %1 in A, and %2 in %3")
                               .arg(roundedTime(node.firstNs), roundedTime(node.ns),
                                    traceLetter(tree->choice.trace));
        }
        if (choose && id != 0) {
            box.choose = [tree = tree, id, choose = choose] {
                choose(frameChoice(tree->pathTo(id), tree->choice.bottomUp));
            };
        }
        if (zoom) {
            box.open = [zoom = zoom, to = id == root ? node.parent : id] { zoom(to); };
        }
        picture.boxes.push_back(std::move(box));
        double x = place.left();
        for (const std::size_t child : node.children) {
            const double width = place.width() * tree->nodes[child].width() / node.width();
            if (width >= 1) {
                add(firstTelling(child), {x, place.bottom(), width, place.height()});
            }
            x += width;
        }
    }
};

} // namespace

BoxLayout flamePicture(const std::shared_ptr<const FlameTree>& tree, std::size_t root,
                       const Choose& choose, const std::function<void(std::size_t)>& zoom) {
    return [=](QSize room, const Theme&) {
        FlameBuilder builder{tree, root, choose, zoom};
        if (tree->nodes[root].width() > 0) {
            builder.add(root, {0, 0, static_cast<double>(room.width()), kPictureLine});
        } else {
            addParagraph(builder.picture, {}, room.width(), "No work on a GPU has a time.");
        }
        return std::move(builder.picture);
    };
}

QString flameCaption(FlameChoice choice) {
    const QString letter = traceLetter(choice.trace);
    return (choice.difference
                ? QString(
                      "A frame is as wide as its GPU time in A and %1 together. It is orange if "
                      "it takes longer in %1, and blue if it takes less.")
                      .arg(letter)
                : QString("A frame is as wide as the GPU time of the work that it launches.")) +
           " A function that only calls one other is left out.";
}

} // namespace solverscope
