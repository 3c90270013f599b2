#include "app/gui/jobs/capture_requests.hpp"
#include "tests/app/gui/invented_evidence.hpp"
#include "tests/widgets/qt_fixture.hpp"

namespace solverscope::test {
namespace {

using VariantCaptures = QtFixture;

CaptureRequest requestForVariant(SettingKind kind, const std::string& value) {
    Evidence evidence = inventAmg();
    Candidate& amg = evidence.campaign.candidates[1];
    amg.device = Device::Gpu;
    amg.settings = {{.name = "level", .kind = kind}};
    amg.chosen = {{"level", value}, {kPreconditionerSetting, "gamg"}};
    const RowKey key{"dense-64", "amg", configurationFor(amg, evidence.campaign.schedule[0])};
    return captureRequests({.paths = {"run"}, .folders = {evidence}}, {rowName(key)}).at(0);
}

TEST_F(VariantCaptures, AVariantIsItsCandidateWithSettings) {
    EXPECT_THAT(requestForVariant(SettingKind::Number, "-0.5").arguments.join(' ').toStdString(),
                ::testing::HasSubstr("--candidate=petsc --set=level=-0.5 --scope=prepared "
                                     "--mode=device --preconditioner=gamg"));
}

TEST_F(VariantCaptures, TextIsNeverTakenFromEvidenceWhateverItIsCalled) {
    for (const CaptureRequest& request :
         {requestForVariant(SettingKind::Text, "word"),
          requestForVariant(SettingKind::Choice, "-log_view :file")}) {
        EXPECT_TRUE(request.arguments.isEmpty());
        EXPECT_THAT(request.problem.toStdString(), ::testing::HasSubstr("level is text"));
    }
}

} // namespace
} // namespace solverscope::test
