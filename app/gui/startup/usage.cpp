#include "app/gui/startup/usage.hpp"

#include "app/gui/pages/learn/lesson.hpp"
#include "app/gui/views/views.hpp"
#include "widgets/style/text.hpp"

namespace solverscope {

QString usageText() {
    QStringList presetNames;
    for (const Preset& preset : presets()) {
        presetNames << toQt(preset.plan.name);
    }
    QStringList lessonNames;
    for (const Lesson& lesson : lessons()) {
        lessonNames << lesson.name;
    }
    return QString(R"(SolverScope's window: is this solver really faster, and why?

Usage:
  solverscope-gui [PATH...] [--show WHAT]
      Open the window, with these evidence folders or traces. WHAT is a page, a view,
      or a tab of the traces: diff, why, statistics, findings or health.
  solverscope-gui --lesson NAME [--step N] [PATH...]
      Take a lesson, on these paths or else on the samples.
  solverscope-gui --run PRESET [--output DIR] [--quit-when-done]
      Open the window and run a campaign. --quit-when-done exits with its code.
  solverscope-gui PATH... --export VIEW --output FILE.png|svg|pdf
      Save one view. This needs no display.
      --columns KEY,...       of a table, named as in its CSV
      --sort KEY              of a table; -KEY is descending
      --scale 1|2|3|4         of a PNG (default 2)
  solverscope-gui --help | --version

For the window:
  --present [--screen N]  fills a screen, in large type
  --theme light|dark
  --screenshot FILE.png   saves the window once it has loaded, and exits;
                          with --run, saves it when the campaign ends
For evidence:
  --reference CANDIDATE   the denominator of the ratios
  --filter WORDS          rows whose name has each word, and none written -word
  --hide COLUMN=VALUE     such as scope=api; may be repeated
  --losses                losses and failures alone
For traces, with times in ns, us, ms or s from the point of alignment:
  --range NAME | --whole  the NVTX range that is one repetition, or none
  --repetition N          the occurrence at which the traces are aligned
  --origin LETTER=TIME    aligns one trace at a time on its own clock instead
  --view FROM:TO          the part that the timeline shows
  --count FROM:TO         the part that is counted
  --find TEXT             brings out the events with this in their name
  --label LETTER=TEXT     names a trace; --warn LETTER=TEXT adds a warning to it

Presets: %1
Lessons: %2
Views of traces: timeline, diff, lifecycle, table:NAME
Views of evidence:
  %3
)")
        .arg(presetNames.join(", "), lessonNames.join(", "), toQt(viewNames()).join("\n  "));
}

} // namespace solverscope
