#pragma once

#include "app/gui/scene/scene.hpp"
#include "app/gui/views/view_choice.hpp"

namespace solverscope {

/// The command line of solverscope-gui. An option that was not given is empty.
struct Invocation {
    std::string answer; ///< The text that --help or --version asks for.
    QStringList paths;
    QString view;
    QString reference;
    QString preset;
    QString output;
    QString screenshot;
    bool quitWhenDone = false;
    QString show;
    QString tab;
    QString lesson;
    int step = 1;
    bool present = false;
    int screen = 1;
    QString theme;
    ViewChoice choice;
    TraceChoice traces;
    FigureStyle style;
};

/// `arguments` starts with the program's name. Throws Error for options that are unknown or do not
/// go together. Needs no QApplication.
Invocation parseInvocation(const QStringList& arguments);

/// What the window is to show at first. Throws Error.
Scene sceneOf(const Invocation& call);

} // namespace solverscope
