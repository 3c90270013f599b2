#pragma once

#include "profiler/trace/index/lane_index.hpp"

#include <QRgb>

#include <array>

namespace solverscope {

struct ActivityStyle {
    const char* name;
    QRgb colour;
};

/// The hues come from the colour-blind-safe sets of Okabe and Ito, and of Paul Tol. They are light
/// enough for dark labels in both themes, and those that share a row also differ in lightness.
inline const ActivityStyle& activityStyle(Activity activity) {
    static constexpr std::array<ActivityStyle, kActivities> kStyles{{{"range", 0xffb0bdd0},
                                                                     {"operator", 0xffc9bf9f},
                                                                     {"launch", 0xff56b4e9},
                                                                     {"copy, set", 0xffecb52a},
                                                                     {"sync", 0xffd98cb8},
                                                                     {"malloc, free", 0xffee7433},
                                                                     {"other call", 0xff9a9a9a},
                                                                     {"kernel", 0xff2cb890},
                                                                     {"GEMM, conv.", 0xff6f8ff0},
                                                                     {"elementwise", 0xff8cdcff},
                                                                     {"reduction", 0xffece48c},
                                                                     {"indexing", 0xffc4a4d6},
                                                                     {"collective", 0xffdc5f28}}};
    return kStyles[static_cast<std::size_t>(activity)];
}

inline constexpr QRgb kOnActivity = 0xff10151c;

} // namespace solverscope
