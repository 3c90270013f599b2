#pragma once

// The ways in which a process can end without running its exit handlers: a request to stop, the
// same signal raised again after a clean-up, and _exit. Each now lets the recording finish first.

#include <functional>
#include <string_view>

namespace solverscope {

/// Starts a thread that calls `periodically` ten times a second until that returns false, and
/// `finish` if the process is about to end. Once for each process.
void watchProcessEndings(std::function<bool()> periodically, std::function<void()> finish);

/// What the program should call in place of the C library's function of this name, or null.
void* endingReplacement(std::string_view function);

} // namespace solverscope
