#include "profiler/evidence/documents.hpp"

#include "profiler/evidence/fields.hpp"
#include "profiler/system/sha256.hpp"
#include "solvers/core/byte_order_mark.hpp"

#include <algorithm>
#include <filesystem>
#include <set>

namespace solverscope {
namespace {

struct DocumentType {
    std::string_view format;
    int version;
};

constexpr DocumentType kManifestType{"solverscope-evidence", 1};
constexpr DocumentType kPlanType{"solverscope-plan", 1};
constexpr DocumentType kCampaignType{"solverscope-campaign", 1};
constexpr DocumentType kBlockType{"solverscope-block", 1};
constexpr DocumentType kCaptureType{"solverscope-capture", 1};
constexpr DocumentType kDeclarationType{"solverscope-confirmation", 1};

constexpr std::string_view kChecksumKey = R"("checksum": ")";
constexpr std::size_t kChecksumLength = 64;

template <class T>
std::string encodeAs(DocumentType type, const T& value, int indent) {
    return dumpJson(versioned(type.format, type.version, toJson(value)), indent) + "\n";
}

template <class T>
T decodeAs(DocumentType type, std::string_view text) {
    const JsonValue json = parseJson(text);
    checkVersion(json, type.format, type.version);
    return fromJson<T>(json);
}

std::string withChecksum(DocumentType type, const JsonValue& fields) {
    JsonValue body{{"checksum", std::string(kChecksumLength, '0')}};
    body.update(fields);
    std::string text = dumpJson(versioned(type.format, type.version, body), 1) + "\n";
    return text.replace(text.find(kChecksumKey) + kChecksumKey.size(), kChecksumLength,
                        sha256(text));
}

void refuseUnknownFields(const JsonValue& given, const JsonValue& known) {
    for (const auto& field : given.items()) {
        if (!known.contains(field.key())) {
            std::string choices;
            for (const auto& choice : known.items()) {
                choices += (choices.empty() ? "" : ", ") + choice.key();
            }
            throw Error("unknown field '" + field.key() + "'; the fields are " + choices);
        }
    }
}

/// A plan may have null only where null is the default, although elsewhere null stands for NaN.
void refuseNullFields(const JsonValue& given, const JsonValue& defaults) {
    for (const auto& field : defaults.items()) {
        if (given.contains(field.key()) && given[field.key()].is_null() &&
            !field.value().is_null()) {
            throw Error("the field '" + field.key() + "' is null; give it a value" +
                        (field.key() == "cases"
                             ? ""
                             : ", or leave it out for the default, " + dumpJson(field.value())));
        }
    }
}

/// A variant may be written as on the command line, and a setting's value without quotes.
void spellOutVariant(JsonValue& variant) {
    if (variant.is_string()) {
        variant = toJson(parseVariant(variant.get<std::string>()));
    } else if (variant.is_object()) {
        refuseUnknownFields(variant, toJson(Variant{}));
        if (variant.contains("settings") && variant["settings"].is_object()) {
            for (JsonValue& value : variant["settings"]) {
                if (value.is_number() || value.is_boolean()) {
                    value = dumpJson(value);
                }
            }
        }
    }
}

} // namespace

std::string encode(const Manifest& manifest) {
    return withChecksum(kManifestType, toJson(manifest));
}

bool checksumHolds(std::string text) {
    const auto key = text.find(kChecksumKey);
    if (key == std::string::npos) {
        return false;
    }
    const auto at = key + kChecksumKey.size();
    const std::string stated = text.substr(at, kChecksumLength);
    return sha256(text.replace(at, kChecksumLength, kChecksumLength, '0')) == stated;
}

std::string encode(const Declaration& declaration) {
    return withChecksum(kDeclarationType, toJson(declaration));
}

std::string encode(const Plan& plan) {
    return encodeAs(kPlanType, plan, 2);
}

std::string encode(const Campaign& campaign) {
    return encodeAs(kCampaignType, campaign, 1);
}

std::string encode(const Block& block) {
    return encodeAs(kBlockType, block, -1);
}

std::string encode(const Capture& capture) {
    return encodeAs(kCaptureType, capture, 1);
}

Manifest decodeManifest(std::string_view text) {
    auto manifest = decodeAs<Manifest>(kManifestType, text);
    // A file listed twice would count its samples twice, and could make a small folder slow to
    // read.
    std::set<std::string> paths;
    for (const ManifestEntry& entry : manifest.files) {
        if (!paths.insert(std::filesystem::path(entry.path).lexically_normal()).second) {
            throw Error("it lists '" + entry.path + "' twice");
        }
    }
    return manifest;
}

Declaration decodeDeclaration(std::string_view text) {
    return decodeAs<Declaration>(kDeclarationType, text);
}

Campaign decodeCampaign(std::string_view text) {
    auto campaign = decodeAs<Campaign>(kCampaignType, text);
    if (campaign.ab) {
        validate(*campaign.ab);
        if (campaign.schedule.empty()) {
            throw Error("the A/B has no block in its schedule");
        }
    }
    if (campaign.tuning && campaign.tuning->solves < 1) {
        throw Error("the tuning's number of solves is not positive");
    }
    return campaign;
}

Block decodeBlock(std::string_view text) {
    return decodeAs<Block>(kBlockType, text);
}

Capture decodeCapture(std::string_view text) {
    return decodeAs<Capture>(kCaptureType, text);
}

Plan decodePlan(std::string_view text) {
    JsonValue json = parseJson(text.substr(byteOrderMarkSize(text)));
    checkVersion(json, kPlanType.format, kPlanType.version);
    refuseUnknownFields(json, versioned(kPlanType.format, kPlanType.version, toJson(Plan{})));
    refuseNullFields(json, toJson(Plan{}));
    if (json.contains("cases") && json["cases"].is_array()) {
        for (JsonValue& source : json["cases"]) {
            if (source.is_string()) {
                source = JsonValue{{"matrix", source}};
            } else if (source.is_object()) {
                refuseUnknownFields(source, toJson(CaseSource{}));
            }
        }
    }
    if (json.contains("variants") && json["variants"].is_array()) {
        std::ranges::for_each(json["variants"], spellOutVariant);
        if (!json.contains("candidates") && !json["variants"].empty()) {
            json["candidates"] = JsonValue::array();
        }
    }
    return fromJson<Plan>(json);
}

std::optional<std::string> planDifference(const Plan& stored, const Plan& given) {
    const JsonValue was = toJson(stored);
    const JsonValue is = toJson(given);
    for (const auto& field : was.items()) {
        if (field.key() != "cases" && field.value() != is[field.key()]) {
            return field.key() + " was " + dumpJson(field.value()) + " and is " +
                   dumpJson(is[field.key()]);
        }
    }
    return std::nullopt;
}

} // namespace solverscope
