#pragma once

class QWidget;

namespace solverscope {

/// Lists the window's keys in a dialog above it. Those of `traces` are read from its actions.
void showKeysSheet(QWidget* window, const QWidget& traces);

} // namespace solverscope
