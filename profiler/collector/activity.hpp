#pragma once

#include "profiler/collector/api_table.hpp"
#include "profiler/trace/record/spool_writer.hpp"

#include <cupti.h>

#include <array>
#include <set>

namespace solverscope {

/// What is recorded besides API calls. Plain KERNEL would serialise the program's kernels. CONTEXT
/// is never spooled: it makes every process that uses a GPU ask for at least one buffer.
inline constexpr std::array kActivityKinds{CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL,
                                           CUPTI_ACTIVITY_KIND_MEMCPY,
                                           CUPTI_ACTIVITY_KIND_MEMCPY2,
                                           CUPTI_ACTIVITY_KIND_MEMSET,
                                           CUPTI_ACTIVITY_KIND_MEMORY2,
                                           CUPTI_ACTIVITY_KIND_MARKER,
                                           CUPTI_ACTIVITY_KIND_CONTEXT};

/// The context that is needed to interpret a record.
struct RecordFacts {
    ApiTable runtime;
    ApiTable driver;
    std::uint32_t cuptiVersion = 0;
    /// Kernels that can launch work from the device, for which CUPTI has no records.
    std::set<std::string, std::less<>> launchingKernels;
    bool migrationsRecorded = false;
    std::set<std::uint32_t> seenThreads;
};

/// Whether the records of a CUPTI with this API version are laid out as spoolActivity() expects.
bool readsRecordsOf(std::uint32_t cuptiVersion);

/// Writes one CUPTI record to the spool, if it is of interest. Makes no CUPTI call.
void spoolActivity(const CUpti_Activity& record, RecordFacts& facts, SpoolWriter& spool);

} // namespace solverscope
