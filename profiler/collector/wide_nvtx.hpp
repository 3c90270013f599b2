#pragma once

namespace solverscope {

/// CUPTI drops the names that NVTX gets as wide characters. Once CUPTI has filled the tables of one
/// copy of NVTX, this makes that copy convert such names to UTF-8 first.
void convertWideNvtxNames(void* getExportTable);

} // namespace solverscope
