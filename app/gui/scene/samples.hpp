#pragma once

// The evidence and traces that come with the program, listed in samples/index.json.

#include "app/gui/scene/scene.hpp"

namespace solverscope {

struct Sample {
    QString title;
    QString description;
    Scene scene;
};

/// None if they are not installed.
std::vector<Sample> bundledSamples();

QStringList samplePaths(const QStringList& names);
bool isSample(const QString& path);

/// What its first folder or trace says that it ran on. Throws Error if that cannot be read.
QString hardwareOf(const Sample& sample);

} // namespace solverscope
