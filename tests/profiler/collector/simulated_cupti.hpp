#pragma once

// The recording half of CUPTI, for a simulated program that runs under the real collector.

#include <cupti.h>

#include <cstdint>
#include <string_view>

namespace simulated {

/// The program's first argument. Some scenarios make CUPTI misbehave.
inline std::string_view scenario;
inline std::uint64_t nowNs = 1000;

// What the collector has registered. A scenario may take them away.
inline CUpti_CallbackFunc notify = nullptr;
inline CUpti_BuffersCallbackRequestFunc request = nullptr;
inline CUpti_BuffersCallbackCompleteFunc complete = nullptr;

void emitBytes(const void* record, std::size_t size);

/// Adds a record to the current buffer, if the collector has asked for its kind.
template <class Record>
void emit(const Record& record) {
    emitBytes(&record, sizeof record);
}

void dropRecords(std::size_t count);

/// Whatever was not flushed is gone.
void discardBuffer();

/// Whether the collector has been given every record so far.
bool everythingDelivered();

} // namespace simulated
