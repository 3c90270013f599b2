#include "profiler/analysis/traces/wording.hpp"

#include "profiler/model/utf8.hpp"

#include <fmt/core.h>

#include <array>
#include <cctype>
#include <cmath>
#include <span>

namespace solverscope::wording {
namespace {

std::string scaled(double value, double step, std::span<const char* const> units) {
    std::size_t unit = 0;
    for (; unit + 1 < units.size() && std::abs(value) >= step - 0.5; ++unit) {
        value /= step;
    }
    const int decimals = unit == 0 || std::abs(value) >= 99.95 ? 0
                         : std::abs(value) >= 9.995            ? 1
                                                               : 2;
    return fmt::format("{:.{}f} {}", value, decimals, units[unit]);
}

std::string_view withoutSignature(std::string_view name) {
    if (name.starts_with("void ")) {
        name.remove_prefix(5);
    }
    if (name.ends_with(')')) {
        int depth = 0;
        for (std::size_t i = name.size() - 1; i > 0; --i) {
            depth += int{name[i] == ')'} - int{name[i] == '('};
            if (depth == 0) {
                name = name.substr(0, i);
                break;
            }
        }
    }
    return name;
}

std::string withoutNamespaces(std::string_view name) {
    constexpr std::string_view kAnonymous = "(anonymous namespace)";
    std::string text;
    for (std::size_t at = 0; (at = name.find("::")) != std::string_view::npos;) {
        std::string_view before = name.substr(0, at);
        const std::size_t length = before.size();
        if (before.ends_with(kAnonymous)) {
            before.remove_suffix(kAnonymous.size());
        }
        while (!before.empty() && (std::isalnum(static_cast<unsigned char>(before.back())) != 0 ||
                                   before.back() == '_')) {
            before.remove_suffix(1);
        }
        text.append(before).append(before.size() == length ? "::" : "");
        name.remove_prefix(at + 2);
    }
    return text += name;
}

} // namespace

std::string duration(double ns) {
    return scaled(ns, 1000, std::array{"ns", "µs", "ms", "s"});
}

std::string size(double bytes) {
    return scaled(bytes, 1024, std::array{"B", "KiB", "MiB", "GiB", "TiB"});
}

std::string amount(double value) {
    if (value == std::round(value) || std::abs(value) >= 100) {
        return fmt::format("{:.0f}", value);
    }
    return std::abs(value) < 1 ? fmt::format("{:.2g}", value) : fmt::format("{:.1f}", value);
}

std::string counted(double value, std::string_view one, std::string_view many) {
    return fmt::format("{} {}{}", amount(value), value == 1 || many.empty() ? one : many,
                       value != 1 && many.empty() ? "s" : "");
}

std::string listed(const std::vector<std::string>& items) {
    std::string text;
    for (std::size_t i = 0; i < items.size(); ++i) {
        text += (i == 0 ? "" : i + 1 == items.size() ? " and " : ", ") + items[i];
    }
    return text;
}

std::string shortName(std::string_view name, std::size_t width) {
    if (textWidth(name) <= width) {
        return std::string(name);
    }
    const std::string text = withoutNamespaces(withoutSignature(name));
    return textWidth(text) <= width ? text : std::string(fitText(text, width - 1).text) + "…";
}

} // namespace solverscope::wording
