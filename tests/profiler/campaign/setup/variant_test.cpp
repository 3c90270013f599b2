#include "profiler/model/variant.hpp"

#include "solverscope/error.hpp"

#include <gmock/gmock.h>

namespace solverscope::test {
namespace {

TEST(Variants, AreReadAsPeopleWriteThem) {
    EXPECT_EQ(parseVariant("petsc"), (Variant{"petsc", "petsc"}));
    EXPECT_EQ(parseVariant("petsc,preconditioner=icc").name, "petsc-icc");
    const Variant full{
        "my amg", "petsc", {{"options", "-a 0.1,0.2 -b c=d"}, {"threshold", "1"}}, Role::Native};
    EXPECT_EQ(parseVariant("my amg = petsc, options=-a 0.1,0.2 -b c=d, role=Native,threshold=1"),
              full);
    EXPECT_EQ(parseVariant(variantText(full)), full);
    for (const char* wrong :
         {"", "a=", "=petsc", "petsc,icc", "petsc,", "petsc,a=1,a=2", "petsc,role=x"}) {
        EXPECT_THROW(parseVariant(wrong), Error) << wrong;
    }
}

TEST(Variants, TakeOnlyDeclaredSettingsAndValues) {
    const std::vector<SettingSpec> specs{{"kind", "", "a", SettingKind::Choice, {"a", "b"}},
                                         {"levels", "", "0", SettingKind::Integer, {}, 0, 9},
                                         {"theta", "", "0", SettingKind::Number, {}, 0, 1}};
    const SettingValues right{{"kind", "b"}, {"levels", "9"}, {"theta", "1e-3"}};
    EXPECT_EQ(checkedSettings("x", specs, {{"KIND", "B"}, {"levels", "9"}, {"theta", "1e-3"}}),
              right);
    for (const auto& [name, value, says] : std::vector<std::array<std::string, 3>>{
             {"kin", "a", "its settings are kind, levels, theta"},
             {"kind", "c", "a|b"},
             {"levels", "1.5", "whole number"},
             {"levels", "10", "from 0 to 9"},
             {"theta", "nan", "a number"},
             {"theta", "0,5", "a number"},
             {"theta", "", "a number"}}) {
        const SettingValues wrong{{name, value}};
        EXPECT_THAT([&] { checkedSettings("x", specs, wrong); },
                    testing::ThrowsMessage<Error>(testing::HasSubstr(says)));
    }
}

} // namespace
} // namespace solverscope::test
