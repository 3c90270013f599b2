"""Reads the examples and links of a Markdown page. docs/architecture.md gives the convention."""

import re
from dataclasses import dataclass, field

OTHER_LANGUAGES = {"cmake", "cpp", "json", "markdown", "mermaid", "python", "ssh-config"}
SHELL_LINE = re.compile(r"\s*(\$ |(solverscope(-gui)?|cmake|ctest|sudo) |scripts/\w+( |$))")
HIDDEN_CODE = re.compile(r"( {4}|\t)\s*\S|.*(```|~~~|<pre\b)")
MARKER = re.compile(r"<!-- ([a-z ]+?)(?:: (.+?))? -->")
MARKERS = {"exit", "file", "needs", "not run", "varies"}


class PageError(Exception):
    pass


@dataclass
class Command:
    text: str
    line: int  # Counted from 1.
    output_start: int  # The index in the page of the first line of `output`.
    output: list[str] = field(default_factory=list)


@dataclass
class Example:
    """A console block, or the content of a file that the reader is told to save."""

    markers: dict[str, str]
    body: list[str]
    commands: list[Command]


def read_commands(body, first):
    commands = []
    for index, line in enumerate(body, first):
        if commands and commands[-1].text.endswith("\\"):
            commands[-1].text += "\n" + line
            commands[-1].output_start += 1
        elif line.startswith("$ "):
            commands.append(Command(line[2:], index + 1, index + 1))
        elif commands:
            commands[-1].output.append(line)
        else:
            raise PageError(f"line {index + 1}: a console block has to start with '$ '")
    return commands


def read_block(language, markers, body, first):
    if language == "console":
        commands = read_commands(body, first)
        if "not run" in markers and not markers["not run"]:
            raise PageError(f"line {first}: 'not run' needs a reason")
        if "not run" in markers and any(command.output for command in commands):
            raise PageError(f"line {first}: an example that is not run cannot show output")
        return Example(markers, body, commands)
    if language not in OTHER_LANGUAGES or any(map(SHELL_LINE.match, body)):
        raise PageError(f"line {first}: shell examples and their output go in a console block")
    return Example(markers, body, [])


def read_examples(lines):
    examples, markers, index = [], {}, 0
    while index < len(lines):
        line = lines[index]
        index += 1
        if line.startswith("```"):
            fence = line[: len(line) - len(line.lstrip("`"))]
            if fence not in lines[index:]:
                raise PageError(f"line {index}: the block is never closed")
            end = lines.index(fence, index)
            examples.append(read_block(line[len(fence) :], markers, lines[index:end], index))
            markers, index = {}, end + 1
        elif line.startswith("<!--"):
            marker = MARKER.fullmatch(line)
            if not marker or marker[1] not in MARKERS:
                raise PageError(f"line {index}: the markers are {', '.join(sorted(MARKERS))}")
            markers[marker[1]] = marker[2] or ""
        elif HIDDEN_CODE.match(line):
            raise PageError(f"line {index}: write code in a fenced block that is not indented")
        elif markers:
            raise PageError(f"line {index}: a marker belongs directly above its block")
    return examples


def prose(page):
    return re.sub(r"(?ms)^(```+).*?^\1$", "", page.read_text(encoding="utf-8"))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page):
    for link in re.findall(r"\]\((?!https:)([^)]+)\)", prose(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield link
