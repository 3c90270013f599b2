#pragma once

#include "solverscope/names.hpp"

#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace solverscope {

enum class Role {
    Native,  ///< The solver under study: the numerator of a ratio.
    Control, ///< What it is compared with.
};

enum class SettingKind {
    Choice,
    Integer,
    Number,
    Text, ///< It may name files, so a stored value is never run again.
};

/// Something that a user may choose about a candidate.
struct SettingSpec {
    std::string name;
    std::string description;
    std::string defaultValue;
    SettingKind kind = SettingKind::Text;
    std::vector<std::string> choices;
    std::optional<double> min;
    std::optional<double> max;
};

/// Values by the names of their settings.
using SettingValues = std::map<std::string, std::string>;

/// Every candidate has this setting, whose choices are its preconditioners.
inline constexpr const char* kPreconditionerSetting = "preconditioner";

/// A candidate with chosen settings, under its own name.
struct Variant {
    std::string name;
    std::string candidate;
    SettingValues settings;
    std::optional<Role> role; ///< Empty: the candidate's.

    bool operator==(const Variant&) const = default;
};

/// Reads [NAME=]CANDIDATE[,SETTING=VALUE...], where the setting "role" is the variant's role. Only
/// a comma that comes before SETTING= ends a value. Without a NAME, the variant is named after its
/// candidate and its values. Throws Error.
Variant parseVariant(std::string_view text);

/// The text that parseVariant reads.
std::string variantText(const Variant& variant);

/// Such as "levels=1, preconditioner=icc".
std::string settingsText(const SettingValues& settings);

/// Such as "petsc-icc".
std::string defaultVariantName(const std::string& candidate, const SettingValues& settings);

/// The values as `specs` spell them. Throws Error for an unknown setting or value, and lists those
/// that exist.
SettingValues checkedSettings(const std::string& candidate, const std::vector<SettingSpec>& specs,
                              const SettingValues& given);

/// Such as "gamg|icc" or "a number from 0 to 1".
std::string allowedValuesText(const SettingSpec& spec);

template <>
struct EnumNames<Role> {
    static constexpr auto kKind = "role";
    static constexpr std::array kNames{"native", "control"};
};

template <>
struct EnumNames<SettingKind> {
    static constexpr auto kKind = "kind of setting";
    static constexpr std::array kNames{"choice", "integer", "number", "text"};
};

} // namespace solverscope
