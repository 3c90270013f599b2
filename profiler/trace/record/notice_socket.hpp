#pragma once

// A traced process that cannot write a spool reports that through this socket. The address is
// abstract, so it needs no file and no permission.

#include <sys/socket.h>
#include <sys/un.h>

#include <string_view>

namespace solverscope {

inline sockaddr_un noticeAddress(std::string_view name) {
    sockaddr_un address{.sun_family = AF_UNIX};
    name.copy(address.sun_path + 1, sizeof address.sun_path - 1);
    return address;
}

} // namespace solverscope
