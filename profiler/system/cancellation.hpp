#pragma once

#include <exception>

namespace solverscope {

/// Thrown out of a wait once the user has asked to stop. It is no Error, so that nothing mistakes
/// it for the failure of one result.
class Cancelled : public std::exception {
public:
    [[nodiscard]] const char* what() const noexcept override { return "cancelled"; }
};

/// From now on, the first SIGINT, SIGTERM or SIGHUP asks to stop; a second one kills as usual.
void cancelOnSignals();

/// After cancelOnSignals: asks to stop once this time has passed, with the signal SIGALRM.
void cancelAfter(double seconds);

/// Readable once a stop was asked for; -1 before cancelOnSignals.
int cancellationDescriptor();

/// The signal that asked to stop; 0 if none has.
int cancellationSignal();

void throwIfCancelled();

/// If the user asked to stop, ends the process by that signal, as shells expect.
void exitIfCancelled();

} // namespace solverscope
