#pragma once

#include "profiler/analysis/traces/linked_trace.hpp"

#include <deque>
#include <string>
#include <unordered_map>
#include <vector>

namespace solverscope {

enum class ContextKind : std::uint8_t { Range, Operator, Python, Native, Work };

/// A node of the tree of contexts. 0 is its root: outside every range, operator and function.
using ContextId = std::uint32_t;

/// Where on the host something happened, as far as the trace says.
struct HostPlace {
    std::string operation; ///< The outermost operator.
    std::string source;    ///< The innermost line of the user's code, as "train.py:12 (main)".
    std::string range;     ///< The innermost range that is no step.

    /// "aten::item at train.py:12 (main) in 'log'", or empty.
    [[nodiscard]] std::string text() const;

    auto operator<=>(const HostPlace&) const = default;
};

/// What each host thread was inside of at any time: ranges, operators, Python functions, and the
/// frames of recorded stacks.
class HostContexts {
public:
    struct Node {
        ContextId parent = 0;
        StringId label{};
        ContextKind kind = ContextKind::Range;
        std::uint16_t depth = 0;
        bool loadsData = false; ///< It lies within a data loader.
        StringId operation{};   ///< These three are the parts of a HostPlace.
        StringId source{};
        StringId range{};
    };

    /// From `startNs` to that of the next, the thread is in `context`.
    struct Stretch {
        std::int64_t startNs;
        ContextId context;
    };

    explicit HostContexts(const LinkedTrace& linked);

    [[nodiscard]] const std::vector<Node>& nodes() const { return m_nodes; }
    [[nodiscard]] const std::string& label(ContextId id) const {
        return m_labels[m_nodes[id].label];
    }
    [[nodiscard]] HostPlace placeOf(ContextId id) const;
    [[nodiscard]] bool namesAPlace(ContextId id) const;

    [[nodiscard]] ContextId ofCall(EventIndex call) const { return m_ofCall[call]; }

    /// The innermost operator around the call, or kNoCall.
    [[nodiscard]] EventIndex operatorOf(EventIndex call) const {
        return m_operatorOfCall.empty() ? kNoCall : m_operatorOfCall[call];
    }

    [[nodiscard]] const std::deque<Stretch>& stretchesOf(TrackId thread) const;

private:
    struct OpenSpan {
        std::int64_t endNs;
        ContextId context;
    };

    struct Thread {
        std::vector<OpenSpan> open; ///< The one that ends first is the last.
        std::vector<EventIndex> operators;
        std::deque<Stretch> stretches{{-kTimeLimitNs, 0}};
        std::int64_t lastCallEndNs = -kTimeLimitNs;

        [[nodiscard]] ContextId context() const { return open.empty() ? 0 : open.back().context; }
        void enter(std::int64_t timeNs, ContextId context);
        void closeUntil(std::int64_t timeNs);
    };

    void add(EventIndex i);
    void openSpan(Thread& thread, EventIndex i);
    ContextId childOf(ContextId parent, ContextKind kind, StringId label, bool own);
    ContextId withStack(ContextId context, StackId stack);

    const Trace& m_trace;
    StringPool m_labels;
    std::vector<Node> m_nodes{Node{}};
    std::unordered_map<std::uint64_t, ContextId> m_children; ///< By parent and label.
    std::unordered_map<std::uint64_t, ContextId> m_bySpan;   ///< By parent and the event's name.
    std::unordered_map<std::uint64_t, ContextId> m_byStack;
    std::unordered_map<TrackId, Thread> m_threads;
    std::vector<ContextId> m_ofCall;
    std::vector<EventIndex> m_operatorOfCall; ///< Empty while no call has one.
};

template <>
struct EnumNames<ContextKind> {
    static constexpr auto kKind = "kind of frame";
    static constexpr std::array kNames{"range", "operator", "python", "native", "work"};
};

} // namespace solverscope
