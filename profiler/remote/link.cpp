#include "profiler/remote/link.hpp"

#include "profiler/system/child_process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <vector>

namespace solverscope {
namespace {

constexpr std::size_t kPieceBytes = std::size_t{256} << 10;
constexpr int kMaxPayloadBytes = 16 << 20;
constexpr std::size_t kMaxHeaderBytes = 32;
constexpr int kHeartbeatsPerTimeout = 6;

[[noreturn]] void throwGarbled(std::string_view bytes) {
    throw LinkLost(fmt::format("'{}' is not part of the protocol; the launcher has to start one "
                               "task, and pass its output on unchanged",
                               bytes.substr(0, std::min(bytes.find('\n'), kMaxHeaderBytes))));
}

std::optional<int> naturalNumber(std::string_view text) {
    int value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc() && end == text.data() + text.size() && value >= 0
               ? std::optional(value)
               : std::nullopt;
}

} // namespace

int Frame::number() const {
    const auto value = naturalNumber(payload);
    if (!value) {
        throwGarbled(payload);
    }
    return *value;
}

Link::Link(int in, int out, std::string unread) : m_in(in), m_out(out), m_inbox(std::move(unread)) {
    for (const int fd : {in, out}) {
        fcntl(fd, F_SETFL, fcntl(fd, F_GETFL) | O_NONBLOCK);
    }
}

void Link::post(FrameKind kind, std::string payload) {
    m_queue.push_back({{kind, std::move(payload)}});
}

void Link::postFile(std::string name, std::filesystem::path file) {
    post(FrameKind::File, std::move(name));
    m_queue.push_back({{FrameKind::Data}, std::move(file)});
    post(FrameKind::FileEnd);
}

void Link::postContent(std::string name, std::string_view bytes) {
    post(FrameKind::File, std::move(name));
    for (std::size_t at = 0; at < bytes.size(); at += kPieceBytes) {
        post(FrameKind::Data, std::string(bytes.substr(at, kPieceBytes)));
    }
    post(FrameKind::FileEnd);
}

void Link::exchange(std::span<pollfd> others, int mostMilliseconds) {
    const Seconds interval = m_idleTimeout / kHeartbeatsPerTimeout;
    if (!sending() && Clock::now() - m_lastSent >= interval) {
        post(FrameKind::Heartbeat);
    }
    fillOutbox();
    std::vector<pollfd> watched{{m_in, POLLIN, 0}, {m_outbox.empty() ? -1 : m_out, POLLOUT, 0}};
    watched.insert(watched.end(), others.begin(), others.end());
    const int ready =
        poll(watched.data(), watched.size(),
             static_cast<int>(std::min<double>(mostMilliseconds, 500 * interval.count())));
    std::copy(watched.begin() + 2, watched.end(), others.begin());
    if (watched[1].revents != 0) {
        writeSome();
    }
    if (watched[0].revents != 0) {
        readSome();
    } else if (ready >= 0 && Clock::now() - m_lastReceived > m_idleTimeout) {
        throw LinkLost(fmt::format("nothing was received for {} s (see --launcher-timeout)",
                                   m_idleTimeout.count()));
    }
}

std::optional<Frame> Link::take() {
    for (;;) {
        const std::size_t end = m_inbox.find('\n');
        if (end == std::string::npos && m_inbox.size() <= kMaxHeaderBytes) {
            return std::nullopt;
        }
        const std::string_view header = std::string_view(m_inbox).substr(0, end);
        const std::size_t blank = header.find(' ');
        const auto& names = EnumNames<FrameKind>::kNames;
        const auto name = std::ranges::find(names, header.substr(0, blank));
        const auto size = naturalNumber(header.substr(blank + 1));
        if (end > kMaxHeaderBytes || name == names.end() || !size || *size > kMaxPayloadBytes) {
            throwGarbled(header);
        }
        const std::size_t last = end + 1 + static_cast<std::size_t>(*size);
        if (last >= m_inbox.size()) {
            return std::nullopt;
        }
        if (m_inbox[last] != '\n') {
            throwGarbled(std::string_view(m_inbox).substr(last));
        }
        Frame frame{static_cast<FrameKind>(name - names.begin()),
                    m_inbox.substr(end + 1, last - end - 1)};
        m_inbox.erase(0, last + 1);
        if (frame.kind != FrameKind::Heartbeat) {
            return frame;
        }
    }
}

void Link::fillOutbox() {
    while (m_outbox.size() < kPieceBytes && !m_queue.empty()) {
        auto& [frame, file] = m_queue.front();
        if (!file.empty()) {
            if (!m_file.is_open()) {
                m_file.clear();
                m_file.open(file, std::ios::binary);
            }
            frame.payload.resize(kPieceBytes);
            m_file.read(frame.payload.data(), kPieceBytes);
            frame.payload.resize(static_cast<std::size_t>(m_file.gcount()));
            if (m_file.eof()) {
                m_file.close();
            } else if (!m_file) {
                throw Error(fmt::format("{}: cannot read it", file.string()));
            }
        }
        m_outbox += fmt::format("{} {}\n", nameOf(frame.kind), frame.payload.size());
        m_outbox.append(frame.payload).push_back('\n');
        if (!m_file.is_open()) {
            m_queue.pop_front();
        }
    }
}

void Link::readSome() {
    const std::optional<std::string> bytes = readAvailable(m_in);
    if (!bytes) {
        throw LinkLost("the other side closed it");
    }
    m_inbox += *bytes;
    m_lastReceived = Clock::now();
}

void Link::writeSome() {
    const ssize_t count = write(m_out, m_outbox.data(), m_outbox.size());
    m_lastSent = Clock::now();
    if (count >= 0) {
        m_outbox.erase(0, static_cast<std::size_t>(count));
    } else if (errno != EINTR && errno != EAGAIN) {
        // The peer has stopped reading, but its error message may still arrive.
        m_outbox.clear();
        m_queue.clear();
        m_file.close();
    }
}

} // namespace solverscope
