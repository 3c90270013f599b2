#pragma once

#include <QString>

namespace solverscope {

/// Tells a matrix file from a trace, by its ending or else by its first bytes.
bool isMatrixPath(const QString& path);

} // namespace solverscope
