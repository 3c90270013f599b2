#pragma once

#include "app/gui/scene/scene.hpp"
#include "profiler/report/table_choice.hpp"
#include "widgets/figure_export.hpp"

namespace solverscope {

/// The views of traces that can be exported, apart from the tables.
QStringList traceViewNames();

struct FigureRequest {
    QString view;
    TableChoice table;
    std::size_t mostRows = 0; ///< Of a table; 0 for all.
    /// Is told of damaged evidence. With it, hiding a value that no row has is an error too.
    std::function<void(const std::string&)> warn;
};

/// Both read the scene's files. They throw Error for an unknown or an empty view.
Figure traceFigure(const Scene& scene, const FigureRequest& request);
Figure evidenceFigure(const Scene& scene, const FigureRequest& request);

} // namespace solverscope
