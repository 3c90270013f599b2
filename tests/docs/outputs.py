"""Compares the output that a page shows with the real one, and refreshes it."""

import re
from difflib import SequenceMatcher
from itertools import groupby

GAP = "..."
HARDWARE = re.compile(r"(?:AMD|Intel|NVIDIA(?= [A-Z])|aarch64)(?:\([^)]*\)|\.\d|[^,;(.])*")
NUMBER = re.compile(r"\b(?=[a-f]*\d)[\da-f]{7,}\b|\d[\d.,]*(?:e[-+]?\d+)?")
UNITS = {"ns", "µs", "ms", "s", "B", "KiB", "MiB", "GiB"}


def words(text):
    return [word for word in re.findall(r"[^\W\d]+", NUMBER.sub(" ", text)) if word not in UNITS]


def same_words(shown, real):
    parts = ("".join(f"{word} " for word in words(part)) for part in HARDWARE.split(shown))
    return re.fullmatch(".*".join(parts), "".join(f"{word} " for word in words(real))) is not None


def likeness(shown, real):
    return SequenceMatcher(None, words(shown), words(real), autojunk=False).ratio()


def first_stale_line(shown, real, varies=False):
    """The real output may have more lines than are shown, as it does on a busy machine."""
    rest = iter(real)
    for line in shown:
        if line == GAP or not words(line):
            continue
        if not any(
            same_words(line, other) or (varies and likeness(line, other) >= 0.5) for other in rest
        ):
            return line
    return None


def refreshed(shown, real):
    """Replaces each excerpt of `shown` with the passage of `real` that is most like it."""
    if GAP not in shown:
        return real if shown else []
    excerpts = [list(lines) for is_gap, lines in groupby(shown, GAP.__eq__) if not is_gap]
    result, position = [], 0
    for excerpt in excerpts:
        size = len(excerpt)
        start = max(
            range(position, max(len(real) - size, position) + 1),
            key=lambda at, excerpt=excerpt: sum(map(likeness, excerpt, real[at:])),
        )
        result += [GAP] * (start > position) + real[start : start + size]
        position = start + size
    return result + [GAP] * (position < len(real))
