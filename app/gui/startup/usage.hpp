#pragma once

#include <QString>

namespace solverscope {

/// What `solverscope-gui --help` prints.
QString usageText();

} // namespace solverscope
