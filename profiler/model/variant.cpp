#include "profiler/model/variant.hpp"

#include "solverscope/error.hpp"

#include <fmt/ranges.h>

#include <strings.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace solverscope {
namespace {

std::string withoutOuterBlanks(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    return std::string(text.substr(0, text.find_last_not_of(' ') + 1));
}

bool startsWithSetting(std::string_view text) {
    const std::string name = withoutOuterBlanks(text.substr(0, text.find_first_of(",=")));
    const auto inName = [](unsigned char c) {
        return std::isalnum(c) != 0 || c == '-' || c == '_';
    };
    return text.find('=') < text.find(',') && !name.empty() && std::ranges::all_of(name, inName);
}

/// The position of the comma that ends the value at the start of `text`.
std::size_t endOfValue(std::string_view text) {
    std::size_t comma = text.find(',');
    while (comma != std::string_view::npos && !startsWithSetting(text.substr(comma + 1))) {
        comma = text.find(',', comma + 1);
    }
    return comma;
}

bool isAllowedNumber(const SettingSpec& spec, const std::string& text) {
    double value = 0;
    int whole = 0;
    const char* end = text.data() + text.size();
    const auto readsAll = [end](std::from_chars_result read) {
        return read.ec == std::errc() && read.ptr == end;
    };
    return readsAll(std::from_chars(text.data(), end, value)) && std::isfinite(value) &&
           (spec.kind == SettingKind::Number ||
            readsAll(std::from_chars(text.data(), end, whole))) &&
           value >= spec.min.value_or(value) && value <= spec.max.value_or(value);
}

bool equalsIgnoringCase(const std::string& a, const std::string& b) {
    return strcasecmp(a.c_str(), b.c_str()) == 0;
}

std::string checkedValue(const std::string& candidate, const SettingSpec& spec,
                         const std::string& value) {
    const auto choice = std::ranges::find_if(
        spec.choices, [&](const std::string& known) { return equalsIgnoringCase(known, value); });
    if (spec.kind == SettingKind::Choice && choice != spec.choices.end()) {
        return *choice;
    }
    if (spec.kind == SettingKind::Text ||
        (spec.kind != SettingKind::Choice && isAllowedNumber(spec, value))) {
        return value;
    }
    throw Error(fmt::format("the setting {} of {} cannot be '{:.200}'; it takes {}", spec.name,
                            candidate, value, allowedValuesText(spec)));
}

} // namespace

Variant parseVariant(std::string_view text) {
    const auto refuse = [whole = text](std::string_view cause) {
        return Error(fmt::format("the variant '{:.200}' {}; write "
                                 "NAME=CANDIDATE,SETTING=VALUE,..., such as "
                                 "icc=petsc,preconditioner=icc",
                                 whole, cause));
    };
    std::size_t comma = text.find(',');
    const std::string_view head = text.substr(0, comma);
    const std::size_t equals = head.find('=');
    const bool named = equals != std::string_view::npos;
    Variant variant{named ? withoutOuterBlanks(head.substr(0, equals)) : "",
                    withoutOuterBlanks(head.substr(equals + 1))};
    if (variant.candidate.empty() || (named && variant.name.empty())) {
        throw refuse(variant.candidate.empty() ? "names no candidate" : "has an empty name");
    }
    while (comma != std::string_view::npos) {
        text.remove_prefix(comma + 1);
        if (!startsWithSetting(text)) {
            throw refuse(fmt::format("has '{:.60}' where SETTING=VALUE belongs", text));
        }
        const std::string name = withoutOuterBlanks(text.substr(0, text.find('=')));
        text.remove_prefix(text.find('=') + 1);
        comma = endOfValue(text);
        if (!variant.settings.emplace(name, withoutOuterBlanks(text.substr(0, comma))).second) {
            throw refuse(fmt::format("gives {} twice", name));
        }
    }
    if (const auto role = variant.settings.extract("role")) {
        variant.role = parseName<Role>(role.mapped());
    }
    if (!named) {
        variant.name = defaultVariantName(variant.candidate, variant.settings);
    }
    return variant;
}

std::string variantText(const Variant& variant) {
    std::string text = variant.name + "=" + variant.candidate;
    for (const auto& [name, value] : variant.settings) {
        text += fmt::format(",{}={}", name, value);
    }
    return variant.role ? text + ",role=" + nameOf(*variant.role) : text;
}

std::string settingsText(const SettingValues& settings) {
    std::string text;
    for (const auto& [name, value] : settings) {
        text += fmt::format("{}{}={}", text.empty() ? "" : ", ", name, value);
    }
    return text;
}

std::string defaultVariantName(const std::string& candidate, const SettingValues& settings) {
    std::string name = candidate;
    if (const auto chosen = settings.find(kPreconditionerSetting); chosen != settings.end()) {
        name += "-" + chosen->second;
    }
    for (const auto& [setting, value] : settings) {
        const bool oneWord = value.size() <= 16 && value.find_first_of(" ,/=") == std::string::npos;
        if (setting != kPreconditionerSetting) {
            name += "-" + setting + (oneWord ? "-" + value : "");
        }
    }
    return name;
}

SettingValues checkedSettings(const std::string& candidate, const std::vector<SettingSpec>& specs,
                              const SettingValues& given) {
    SettingValues checked;
    for (const auto& entry : given) {
        const auto spec = std::ranges::find_if(specs, [&](const SettingSpec& known) {
            return equalsIgnoringCase(known.name, entry.first);
        });
        if (spec == specs.end()) {
            std::vector<std::string> names(specs.size());
            std::ranges::transform(specs, names.begin(), &SettingSpec::name);
            throw Error(fmt::format("{} has no setting '{:.200}'; its settings are {}", candidate,
                                    entry.first, fmt::join(names, ", ")));
        }
        if (!checked.emplace(spec->name, checkedValue(candidate, *spec, entry.second)).second) {
            throw Error(fmt::format("the setting {} of {} is given twice", spec->name, candidate));
        }
    }
    return checked;
}

std::string allowedValuesText(const SettingSpec& spec) {
    if (spec.kind == SettingKind::Choice) {
        return fmt::format("{}", fmt::join(spec.choices, "|"));
    }
    if (spec.kind == SettingKind::Text) {
        return "any text";
    }
    return fmt::format("a {}number{}{}", spec.kind == SettingKind::Integer ? "whole " : "",
                       spec.min ? fmt::format(" from {}", *spec.min) : "",
                       spec.max ? fmt::format(" {} {}", spec.min ? "to" : "up to", *spec.max) : "");
}

} // namespace solverscope
