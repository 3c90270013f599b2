#pragma once

#include "profiler/trace/formats/nsys/nsys_database.hpp"

namespace solverscope {

/// Names the GPUs that the work ran on. Each process numbers its devices for itself; where two mean
/// different GPUs by one number, all streams get Nsight's numbers instead.
void readNsysGpus(NsysDatabase& nsys);

} // namespace solverscope
