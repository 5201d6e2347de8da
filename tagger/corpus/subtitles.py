"""WebVTT and SRT, whose cues are a transcript's lines."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path

from tagger.corpus.turns import seconds, split_turn
from tagger.corpus.windowing import Line, spoken_line
from tagger.errors import at_line
from tagger.textfile import display_name

_CLOCK = r"(?:\d{1,4}:)?\d{1,2}:\d{1,2}(?:[.,]\d{1,3})?"
_TIMES = re.compile(rf"\s*({_CLOCK})\s*-->\s*({_CLOCK})(?:\s|$)")
_NOT_A_CUE = re.compile(r"(WEBVTT|NOTE|STYLE|REGION)\b")
_VOICE = re.compile(r"<v(?:\.[^\s<>]{1,80})?\s+([^<>]{1,200})>")
# Styles, and sounds such as [music].
_MARKUP = re.compile(r"</?[\w.][^<>]{0,200}>|\{\\[^{}]{0,200}\}|\[[^\[\]]{0,200}\]")
_NEW_VOICE = re.compile(r"\s*(-|>>)\s+")

Block = list[tuple[int, str]]


def looks_like_subtitles(head: Sequence[str]) -> bool:
    first = [line for line in head if line.strip()][:2]
    return any(line.startswith("WEBVTT") or _TIMES.match(line) for line in first)


def cue_lines(path: Path, lines: Iterable[str]) -> Iterator[Line]:
    """A cue that names no speaker is the last speaker's."""
    speaker, count = "", 0
    for block in _blocks(lines):
        timing = next((i for i, (_, line) in enumerate(block) if _TIMES.match(line)), None)
        if timing is None:
            if _NOT_A_CUE.match(block[0][1]):
                continue
            number, line = next((entry for entry in block if "->" in entry[1]), block[0])
            cause = (
                f"expected a cue's times, as in 00:00:01.000 --> 00:00:04.000; found {line[:40]!r}"
            )
            raise at_line(display_name(path), number, cause)
        times = _TIMES.match(block[timing][1])
        assert times is not None
        for name, words in _voices([line for _, line in block[timing + 1 :]]):
            speaker, count = name or speaker, count + 1
            yield from spoken_line(count, speaker, seconds(times[1]), seconds(times[2]), words)


def _blocks(lines: Iterable[str]) -> Iterator[Block]:
    block: Block = []
    has_times = False
    for number, line in enumerate(chain(lines, [""]), 1):
        is_times = _TIMES.match(line) is not None
        if is_times and has_times:  # the blank line between two cues is missing
            counter = [block.pop()] if block[-1][1].isdigit() else []
            yield block
            block = counter
        if line.strip():
            block.append((number, line.strip()))
            has_times |= is_times
        elif block:
            yield block
            block, has_times = [], False


def _voices(lines: Sequence[str]) -> list[tuple[str | None, str]]:
    voices: list[tuple[str | None, list[str]]] = []
    for line in "\n".join(lines).replace("<v", "\n<v").split("\n"):
        voice = _VOICE.match(line)
        words = html.unescape(_MARKUP.sub("", line))
        dash = _NEW_VOICE.match(words)
        words = words[dash.end() if dash else 0 :]
        turn = None if voice else split_turn(words)
        name = html.unescape(voice[1]).strip() if voice else turn[0] if turn else None
        if name or dash or not voices:
            voices.append((name, []))
        voices[-1][1].append(turn[2] if turn else words)
    return [(name, text) for name, parts in voices if (text := " ".join(parts).strip()) or name]
