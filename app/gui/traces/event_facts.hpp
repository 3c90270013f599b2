#pragma once

#include "app/gui/traces/loaded_trace.hpp"

namespace solverscope {

/// One line about an event, which may point to a place in the source.
struct EventFact {
    QString text;
    QString file; ///< As the trace names it.
    int line = 0;
};

/// The event's operator, launch shape and counters, and then its stack from the innermost frame on.
std::vector<EventFact> eventFacts(const LoadedTrace& loaded, EventIndex event);

} // namespace solverscope
