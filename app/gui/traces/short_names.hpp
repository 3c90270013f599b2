#pragma once

#include "widgets/table/table_model.hpp"

namespace solverscope {

/// A name for each kernel that no other of these has. It is the base name, and if others share
/// that, the first template arguments that set it apart from them.
ShortTexts distinctShortNames(const QStringList& kernels);

} // namespace solverscope
