"""Transcripts typed as `Name: what they said`."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from tagger.limits import MAX_LINE_CHARACTERS
from tagger.records import Window

_TIME = r"[\[(]?(?:\d{1,2}:)?\d{1,3}:\d\d(?:[.,]\d{1,3})?[\])]?"
_NAME = r"[^\W\d_][\w'’.#-]{0,24}(?: [\w'’.#-]{1,24}){0,3}?"
_TURN = re.compile(
    rf"[ \t]{{0,8}}(?:(?P<before>{_TIME})[ \t]{{1,8}})?(?P<name>{_NAME})"
    rf"(?: ?(?P<after>{_TIME}))?(?: ?:(?=\s|$)|(?=\t))"
)
_SMALL_WORDS = ("de", "la", "van", "von", "of")


def split_turn(line: str, *, tabs: bool = False) -> tuple[str, float | None, str] | None:
    """The speaker, the time and the words, if the line opens a turn.

    With `tabs`, a tab may stand for the colon, as between the cells of a table.
    """
    turn = _TURN.match(line)
    if turn is None or not (tabs or turn[0].endswith(":")):
        return None
    words = turn["name"].split()
    # "She told me: …" is a sentence. A single word may be a name in lower case.
    if len(words) > 1 and any(w[0].islower() and w not in _SMALL_WORDS for w in words):
        return None
    time = turn["before"] or turn["after"]
    return turn["name"], seconds(time.strip("[]()")) if time else None, line[turn.end() :].strip()


def seconds(clock: str) -> float:
    parts = reversed(clock.replace(",", ".").split(":"))
    return round(sum(float(part) * 60**place for place, part in enumerate(parts)), 3)


def looks_like_turns(head: Sequence[str], *, tabs: bool = False) -> bool:
    """All the lines are turns, or speakers come back and open a fair share of them."""
    lines = [line for line in head if line.strip()]
    names = Counter(turn[0] for line in lines if (turn := split_turn(line, tabs=tabs)))
    returning = sum(count for count in names.values() if count > 1)
    is_dialogue = len(names) > 1 and returning >= max(2, len(lines) / 10)
    return 1 < names.total() == len(lines) or is_dialogue or returning > len(lines) / 2


def read_turns(file: str, lines: Iterable[str], *, paragraphs: bool = False) -> Iterator[Window]:
    """A window per paragraph of each turn. Unless the lines are `paragraphs`, they may wrap."""
    speaker = ""
    start: dict[str, Any] = {}
    parts: list[str] = []
    size = 0

    def finished() -> Iterator[Window]:
        if text := " ".join(parts).strip():
            yield Window(text, {**start, "text": text})
        parts.clear()

    for number, line in enumerate(lines, 1):
        turn = split_turn(line, tabs=paragraphs)
        if turn or paragraphs or not line.strip() or size + len(line) > MAX_LINE_CHARACTERS:
            yield from finished()
        speaker, time, words = turn or (speaker, None, line.strip())
        if not parts:
            size, start = 0, {"id": f"{file}:{number}", "file": file, "speaker": speaker}
            start |= {"line": number} | ({} if time is None else {"start_time": time})
        if words or turn:
            parts.append(words)
            size += len(line)
    yield from finished()
