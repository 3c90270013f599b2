#pragma once

#include "app/gui/pictures/flame_tree.hpp"
#include "app/gui/pictures/picture_parts.hpp"

namespace solverscope {

/// The frames below `root`, which fills the width. Opening a frame calls `zoom` with it, and
/// opening the root with its parent.
BoxLayout flamePicture(const std::shared_ptr<const FlameTree>& tree, std::size_t root = 0,
                       const Choose& choose = {},
                       const std::function<void(std::size_t)>& zoom = {});

/// What the widths and the colours mean.
QString flameCaption(FlameChoice choice);

} // namespace solverscope
