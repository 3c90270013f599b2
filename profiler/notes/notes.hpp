#pragma once

// The Markdown file that holds a user's bookmarks or lesson. docs/lessons.md describes it.

#include <string>
#include <string_view>
#include <vector>

namespace solverscope {

inline constexpr std::size_t kLargestNotesFile = 1 << 20;

struct NotesAnswer {
    std::string text;
    bool right = false;
    std::string reply;

    bool operator==(const NotesAnswer&) const = default;
};

struct NotesStep {
    std::string title;
    std::string text;
    std::vector<std::string> view; ///< Paths and options. Without any, the view before stays.
    std::vector<NotesAnswer> answers;
    std::size_t viewLine = 0;
};

struct Notes {
    std::string title;
    std::vector<NotesStep> steps;
};

/// Throws Error, as "FILE:LINE: what".
Notes parseNotes(std::string_view text, const std::string& file);

/// What is appended to a file for a step without answers. Whatever its texts hold stays text.
std::string stepMarkdown(const NotesStep& step);

} // namespace solverscope
