#pragma once

// The pictures of counted traces. Without a `choose`, they are for a figure.

#include "app/gui/pictures/picture_parts.hpp"

namespace solverscope {

/// Where the time went, the top findings, the longest gap, the top kernel and the steps.
BoxLayout summaryPicture(const Counted& counted, const Choose& choose = {});

/// The durations of one kernel in each trace, on one logarithmic axis.
BoxLayout histogramPicture(const Counted& counted, const std::string& kernel,
                           const Choose& choose = {});

/// The same for the trace of one event, small, with that event's bin marked.
BoxLayout eventHistogramPicture(const Counted& counted, EventRef event, const Choose& choose);

/// Each rank's time, and its collectives on one clock. There must be ranks.
BoxLayout ranksPicture(const Counted& counted, const Choose& choose = {});

} // namespace solverscope
