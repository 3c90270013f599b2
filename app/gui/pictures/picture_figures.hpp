#pragma once

// The tabs of the traces that are no tables, as figures.

#include "app/gui/pictures/flame_tree.hpp"
#include "widgets/figure_export.hpp"

namespace solverscope {

Figure summaryFigure(const Counted& counted);
Figure flameFigure(const Counted& counted, const std::shared_ptr<const FlameTree>& tree,
                   std::size_t root = 0);

/// Throws Error if no kernel has a time.
Figure histogramFigure(const Counted& counted, const std::string& kernel);

/// Throws Error if there are no ranks.
Figure ranksFigure(const Counted& counted);

/// The paragraphs of the tab "why", "findings" or "health".
QStringList tabSentences(const CountedStack& counted, const QString& tab);
Figure sentencesFigure(const Counted& counted, const QString& tab);

/// The names of the timed kernels, the longest total of A first.
std::vector<std::string> timedKernels(const CountedStack& counted);

/// The kernel of that name, or else the first whose name or short name holds the text. Throws Error
/// if there is none.
std::string kernelNamed(const CountedStack& counted, const QString& text);

} // namespace solverscope
