#include "profiler/notes/notes.hpp"

#include "profiler/system/shell_words.hpp"
#include "solvers/core/byte_order_mark.hpp"
#include "solverscope/error.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <sstream>

namespace solverscope {
namespace {

constexpr std::string_view kFence = "```";

std::string withoutBlanks(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    return first == text.npos
               ? std::string()
               : std::string(text.substr(first, text.find_last_not_of(" \t\r\n") + 1 - first));
}

std::string withPlainLineEnds(std::string_view text) {
    std::string plain;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text.substr(i, 2) != "\r\n") {
            plain += text[i] == '\r' ? '\n' : text[i];
        }
    }
    return plain;
}

/// "- [x] The answer | The reply"
std::optional<NotesAnswer> answerIn(std::string_view line) {
    if (line.size() < 6 || (line[0] != '-' && line[0] != '*') || line.substr(1, 2) != " [" ||
        std::string_view(" xX").find(line[3]) == line.npos || line.substr(4, 2) != "] ") {
        return std::nullopt;
    }
    const std::size_t bar = std::min(line.find('|'), line.size());
    return NotesAnswer{withoutBlanks(line.substr(6, bar - 6)), line[3] != ' ',
                       withoutBlanks(line.substr(std::min(bar + 1, line.size())))};
}

class NotesReader {
public:
    NotesReader(std::string_view text, const std::string& file)
        : m_input(withPlainLineEnds(text.substr(byteOrderMarkSize(text, file)))), m_file(file) {}

    Notes read() && {
        while (nextLine()) {
            if (m_trimmed.starts_with("## ")) {
                finishStep();
                m_notes.steps.push_back({withoutBlanks(m_trimmed.substr(3))});
                m_stepLine = m_number;
            } else if (m_trimmed.starts_with(kFence)) {
                readBlock();
            } else if (m_notes.steps.empty()) {
                if (m_trimmed.starts_with("# ") && m_notes.title.empty()) {
                    m_notes.title = withoutBlanks(m_trimmed.substr(2));
                }
            } else if (const auto answer = answerIn(m_trimmed)) {
                m_notes.steps.back().answers.push_back(*answer);
            } else {
                m_notes.steps.back().text += m_line + '\n';
            }
        }
        if (m_notes.steps.empty()) {
            refuse(1, "there is no step; start each with a heading such as '## Title'");
        }
        finishStep();
        return std::move(m_notes);
    }

private:
    [[noreturn]] void refuse(std::size_t line, std::string_view what) const {
        throw Error(fmt::format("{}:{}: {}", m_file, line, what));
    }

    bool nextLine() {
        ++m_number;
        const bool read = static_cast<bool>(std::getline(m_input, m_line));
        m_trimmed = withoutBlanks(m_line);
        return read;
    }

    /// A block of any other language is part of the text.
    void readBlock() {
        const std::size_t first = m_number;
        std::string language = withoutBlanks(m_trimmed.substr(kFence.size()));
        std::ranges::transform(language, language.begin(),
                               [](unsigned char letter) { return std::tolower(letter); });
        std::string content;
        bool closed = false;
        while (!closed && nextLine()) {
            closed = m_trimmed == kFence;
            content += closed ? "" : m_line + '\n';
        }
        if (!closed) {
            refuse(first, "this block is never closed; end it with a line of ```");
        }
        if (language == "view") {
            takeView(content, first);
        } else if (!m_notes.steps.empty()) {
            m_notes.steps.back().text += fmt::format("{0}\n{1}{0}\n", kFence, content);
        }
    }

    void takeView(const std::string& content, std::size_t line) {
        if (m_notes.steps.empty() || m_notes.steps.back().viewLine != 0) {
            refuse(line, "each view needs a step of its own; put a '## Title' before it");
        }
        NotesStep& step = m_notes.steps.back();
        step.viewLine = line + 1;
        try {
            step.view = splitWords(content);
        } catch (const Error& error) {
            refuse(step.viewLine, error.what());
        }
        if (step.view.empty()) {
            refuse(line, "this view is empty; name a trace or an evidence folder in it");
        }
    }

    void finishStep() {
        if (m_notes.steps.empty()) {
            return;
        }
        NotesStep& step = m_notes.steps.back();
        step.text = withoutBlanks(step.text);
        if (m_notes.steps.size() == 1 && step.view.empty()) {
            refuse(m_stepLine, "the first step needs a block that starts with ```view");
        }
        if (!step.answers.empty() && std::ranges::none_of(step.answers, &NotesAnswer::right)) {
            refuse(m_stepLine, "no answer of this step is right; mark one with [x]");
        }
    }

    std::istringstream m_input;
    const std::string& m_file;
    std::string m_line;
    std::string m_trimmed;
    std::size_t m_number = 0;
    std::size_t m_stepLine = 0;
    Notes m_notes;
};

} // namespace

Notes parseNotes(std::string_view text, const std::string& file) {
    return NotesReader(text, file).read();
}

std::string stepMarkdown(const NotesStep& step) {
    std::string title = withoutBlanks(withPlainLineEnds(step.title));
    std::ranges::replace(title, '\n', ' ');
    std::string markdown = "\n## " + (title.empty() ? "Untitled" : title) + "\n\n";
    std::istringstream lines(withPlainLineEnds(step.text));
    for (std::string line; std::getline(lines, line);) {
        const std::string start = withoutBlanks(line);
        const bool structural =
            start.starts_with('#') || start.starts_with(kFence) || answerIn(start);
        markdown += (structural ? '\\' + start : line) + '\n';
    }
    markdown += fmt::format("{}{}view\n", step.text.empty() ? "" : "\n", kFence);
    for (const std::string& word : step.view) {
        if (word.find_first_of("\r\n") != word.npos) {
            throw Error("a name in this view has a line break, so it cannot be saved");
        }
        markdown += &word == step.view.data() ? "" : word.starts_with("--") ? "\n" : " ";
        markdown += joinWords({word});
    }
    return markdown + fmt::format("\n{}\n", kFence);
}

} // namespace solverscope
