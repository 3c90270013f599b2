#include "profiler/collector/shared_spool.hpp"

#include "profiler/trace/record/losses.hpp"
#include "profiler/trace/record/notice_socket.hpp"

#include <cerrno>
#include <cstdlib>
#include <cstring>

#include <unistd.h>

namespace solverscope {
namespace {

const char* variableOrEmpty(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

void sendNotice() {
    const sockaddr_un address = noticeAddress(variableOrEmpty(kNoticeSocketVariable));
    const int sender = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (sender >= 0) {
        sendto(sender, program_invocation_short_name, std::strlen(program_invocation_short_name), 0,
               reinterpret_cast<const sockaddr*>(&address), sizeof address);
        close(sender);
    }
}

std::unique_ptr<SpoolWriter> createSpool() {
    std::string firstFailure;
    for (const char* variable : {kSpoolFolderVariable, kSpareFolderVariable}) {
        try {
            if (const char* folder = variableOrEmpty(variable); *folder != '\0') {
                return std::make_unique<SpoolWriter>(folder, getpid(),
                                                     program_invocation_short_name);
            }
        } catch (const Error& error) {
            firstFailure = firstFailure.empty() ? error.what() : firstFailure;
        }
    }
    sendNotice();
    throw Error(firstFailure);
}

} // namespace

SharedSpool::SharedSpool() : m_writer(createSpool()) {}

void SharedSpool::noteLoss(const char* counter, std::uint64_t count, std::string_view detail) {
    write([&](SpoolWriter& spool) {
        spool.addLoss(counter, count, detail);
        spool.flush();
    });
}

bool SharedSpool::check(CUptiResult result, std::string_view action) {
    if (result != CUPTI_SUCCESS) {
        const char* name = nullptr;
        cuptiGetResultString(result, &name);
        noteLoss(loss::kCuptiError, 1,
                 std::string(action) + ": " + (name != nullptr ? name : std::to_string(result)));
    }
    return result == CUPTI_SUCCESS;
}

} // namespace solverscope
