#pragma once

namespace solverscope {

/// The whole of solverscope-gui. Returns its exit code.
int launchGui(int argc, char** argv);

} // namespace solverscope
