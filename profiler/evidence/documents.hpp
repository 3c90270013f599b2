#pragma once

// The text of the JSON documents in an evidence folder, and of plan files. Each carries a format
// name and a version. Every decode function throws Error, naming the field at fault.

#include "profiler/model/campaign.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace solverscope {

enum class FileKind { Campaign, Block, Capture, Trace, Input, Report, OriginalBlock };

struct ManifestEntry {
    std::string path; ///< Relative to the folder.
    FileKind kind = FileKind::Report;
    std::string sha256;
};

struct Manifest {
    CampaignState state = CampaignState::Unfinished;
    std::vector<ManifestEntry> files;
    std::vector<Interruption> interruptions;
};

/// Left in an A/B's folder before its one confirmation begins.
struct Declaration {
    std::string declared; ///< UTC, ISO 8601: the start of the confirming campaign.
    std::string evidenceHash;
    Configuration configuration;
};

inline constexpr const char* kManifestName = "manifest.json";
inline constexpr const char* kDeclarationName = "confirmation.json";
inline constexpr const char* kConfirmationFolder = "confirmation";

/// No manifest lists these two, so each holds its own SHA-256, computed with that field zeroed.
std::string encode(const Manifest& manifest);
std::string encode(const Declaration& declaration);
bool checksumHolds(std::string text);

std::string encode(const Plan& plan);
std::string encode(const Campaign& campaign);
std::string encode(const Block& block);
std::string encode(const Capture& capture);

Manifest decodeManifest(std::string_view text);
Declaration decodeDeclaration(std::string_view text);
Campaign decodeCampaign(std::string_view text);
Block decodeBlock(std::string_view text);
Capture decodeCapture(std::string_view text);

/// People write plans by hand, so a field left out keeps its default, a case or a variant may be a
/// string, and an unknown field is refused as a likely typing error.
Plan decodePlan(std::string_view text);

/// The first field but "cases" in which two plans differ, with both values; empty if there is none.
std::optional<std::string> planDifference(const Plan& stored, const Plan& given);

template <>
struct EnumNames<FileKind> {
    static constexpr auto kKind = "file kind";
    static constexpr std::array kNames{"campaign", "block",  "capture",       "trace",
                                       "input",    "report", "original_block"};
};

} // namespace solverscope
