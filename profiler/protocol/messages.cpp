#include "profiler/protocol/messages.hpp"

#include "profiler/json/solver_fields.hpp"

namespace solverscope {

template <class Io>
void describe(Io& io, HelloRequest& request) {
    io.required("protocol", request.protocol);
    io.required("threads", request.threads);
    io.required("device", request.device);
    io.required("candidates", request.candidates);
}

template <class Io>
void describe(Io& io, HelloReply& reply) {
    io.required("protocol", reply.protocol);
    io.required("candidates", reply.candidates);
}

template <class Io>
void describe(Io& io, LoadRequest& request) {
    io.required("format", request.format);
    io.required("n", request.n);
    io.required("nnz", request.nnz);
    io.required("has_x0", request.hasX0);
}

template <class Io>
void describe(Io& io, LoadReply& reply) {
    io.optional("sha256", reply.sha256);
}

template <class Io>
void describe(Io& io, NearNullRequest& request) {
    io.required("count", request.count);
}

template <class Io>
void describe(Io& io, PrepareRequest& request) {
    io.required("candidate", request.candidate);
    io.required("scope", request.scope);
    io.required("mode", request.mode);
    io.required("fused", request.fused);
    io.required("options", request.options);
    io.optional("settings", request.settings);
}

template <class Io>
void describe(Io& io, PrepareReply& reply) {
    io.optional("setup_nanoseconds", reply.setupNanoseconds);
    io.optional("stopping_norm", reply.stoppingNorm);
    io.optional("preconditioner", reply.preconditioner);
    io.optional("recipe", reply.recipe);
    io.optional("hierarchy", reply.hierarchy);
}

template <class Io>
void describe(Io& io, ToleranceRequest& request) {
    io.required("candidate", request.candidate);
    io.required("rtol", request.rtol);
    io.required("atol", request.atol);
}

template <class Io>
void describe(Io&, EmptyReply&) {}

template <class Io>
void describe(Io& io, SolveRequest& request) {
    io.required("candidate", request.candidate);
    io.optional("history", request.history);
}

template <class Io>
void describe(Io& io, SolveReply& reply) {
    describe(io, reply.work);
    io.optional("history", reply.history);
    io.optional("peak_bytes", reply.peakBytes);
}

template <class Io>
void describe(Io& io, TimeRequest& request) {
    io.required("candidate", request.candidate);
    io.required("warmups", request.warmups);
    io.required("repetitions", request.repetitions);
    io.required("ranges", request.ranges);
    io.optional("phase", request.phase);
}

template <class Io>
void describe(Io& io, TimeReply& reply) {
    io.required("nanoseconds", reply.nanoseconds);
    describe(io, reply.work);
}

template <class Io>
void describe(Io& io, ProbeRequest& request) {
    io.required("candidate", request.candidate);
    io.required("part", request.part);
    io.required("warmups", request.warmups);
    io.required("repetitions", request.repetitions);
}

template <class Io>
void describe(Io& io, UpdateRequest& request) {
    io.required("array", request.array);
}

template <class Io>
void describe(Io& io, BandwidthRequest& request) {
    io.required("candidate", request.candidate);
}

template <class Io>
void describe(Io& io, BandwidthReply& reply) {
    io.required("bytes_per_second", reply.bytesPerSecond);
}

template <class Io>
void describe(Io& io, GpuStatusRequest& request) {
    io.required("uuid", request.uuid);
}

template <class Io>
void describe(Io& io, GpuStatus& status) {
    io.required("compute_processes", status.computeProcesses);
    io.required("graphics_processes", status.graphicsProcesses);
    io.required("throttling", status.throttling);
    io.required("exclusive", status.exclusive);
}

template <class Io>
void describe(Io&, IdentifyRequest&) {}

template <class Io>
void describe(Io& io, IdentifyReply& reply) {
    io.required("identity", reply.identity);
}

namespace {

template <std::size_t Alternative = 0>
Request requestNamed(const std::string& op, const JsonValue& json) {
    if constexpr (Alternative == std::variant_size_v<Request>) {
        throw Error("unknown op '" + op + "'");
    } else {
        using Message = std::variant_alternative_t<Alternative, Request>;
        return op == Message::kOp ? fromJson<Message>(json)
                                  : requestNamed<Alternative + 1>(op, json);
    }
}

} // namespace

std::string encode(const Request& request) {
    return std::visit(
        [](const auto& message) {
            JsonValue json{{"op", message.kOp}};
            json.update(toJson(message));
            return dumpJson(json);
        },
        request);
}

std::string encode(const Reply& reply) {
    return std::visit([](const auto& message) { return dumpJson(toJson(message)); }, reply);
}

std::string encodeRefusal(std::string_view reason) {
    return dumpJson(JsonValue{{"error", reason}});
}

Request decodeRequest(std::string_view line) {
    const JsonValue json = parseJson(line);
    std::string op;
    FieldReader{json, ""}.required("op", op);
    return requestNamed(op, json);
}

std::optional<std::string> decodeReply(std::string_view line, Reply& reply) {
    const JsonValue json = parseJson(line);
    std::optional<std::string> refusal;
    FieldReader{json, ""}.optional("error", refusal);
    if (!refusal) {
        std::visit([&](auto& message) { readJson(json, message, ""); }, reply);
    }
    return refusal;
}

} // namespace solverscope
