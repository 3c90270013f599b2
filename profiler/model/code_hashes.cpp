#include "profiler/model/code_hashes.hpp"

namespace solverscope {

std::optional<std::string> differingCode(const CodeHashes& a, const CodeHashes& b) {
    std::optional<std::string> onlyInA;
    std::size_t shared = 0;
    for (const auto& [name, hash] : a) {
        const auto other = b.find(name);
        if (other == b.end()) {
            onlyInA = name;
        } else if (other->second != hash) {
            return name;
        } else {
            ++shared;
        }
    }
    return shared < b.size() ? onlyInA : std::nullopt;
}

std::optional<std::string> buildDifference(const Program& a, const Program& b) {
    if (a.sha256 != b.sha256) {
        return "its SHA-256";
    }
    const auto name = differingCode(a.code, b.code);
    return name ? std::optional("its " + *name) : std::nullopt;
}

} // namespace solverscope
