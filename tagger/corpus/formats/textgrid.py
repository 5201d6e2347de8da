"""Praat's TextGrids, in any of its text layouts.

Praat reads only the numbers, quoted strings and flags of a file, and takes the rest for comment.
praatio expects each value on its usual line and stops quietly at damage, so it only writes.
"""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from tagger.corpus.formats.source import Format
from tagger.corpus.formats.tier_speech import tier_lines
from tagger.corpus.formats.tiers import Annotation, Tier
from tagger.errors import TaggerError, at_line
from tagger.support.textfile import display_name, is_utf16, read_text

_VALUE = re.compile(
    r'(?:[^"!\[<\d.+-]++|![^\r\n]*+|\[[^\]\r\n"]*+\]|(?<=[^\W\d])\w++)*+'
    r'(?:"(?P<string>(?:[^"]++|"")*+)"|(?P<number>[-+]?\.?\d[\d.]*(?:[eE][-+]?\d+)?)(?![\w,])'
    r"|<(?P<flag>\w+)>|(?P<other>.)|\Z)",
    re.DOTALL,
)
_ITEM_NUMBER = re.compile(r"^(    item \[)(\d+)(\]:)$", re.MULTILINE)


class _Grid(NamedTuple):
    start: float
    end: float
    # Where the number of tiers stands, point tiers included.
    tier_count: re.Match[str]
    tiers: list[Tier]


class _Values:
    """A file's values, one by one."""

    def __init__(self, path: Path, source: str) -> None:
        self._path, self._source = path, source
        self._found = _VALUE.finditer(source)
        self._position = 0

    def take(self, kind: str | None) -> re.Match[str]:
        """None stands for the end of the file."""
        found = next(self._found)
        self._position = found.end()
        if found.lastgroup == kind:
            return found
        if found.lastgroup is None:
            raise self.error("the TextGrid ends early; is the file cut short?")
        expected = f"a {kind}" if kind else "no more tiers or intervals than it states"
        raise self.error(f"the TextGrid is damaged or cut short: expected {expected}")

    def string(self) -> str:
        return self.take("string")["string"].replace('""', '"')

    def number(self) -> float:
        text = self.take("number")["number"]
        if text.count(".") > 1 or not abs(number := float(text)) < 1e9:
            raise self.error(f"the TextGrid is damaged: {text[:20]} is no time")
        return number

    def error(self, cause: str) -> TaggerError:
        line = len(self._source[: self._position].splitlines())
        return at_line(display_name(self._path), max(1, line), cause)


def read_textgrid(path: Path, source: str | None = None) -> list[Tier]:
    """The interval tiers. A tier's name is its speaker's."""
    return _parse(path, re.sub(r"\r\n?", "\n", source or read_text(path))).tiers


def _parse(path: Path, source: str) -> _Grid:
    values = _Values(path, source)
    if '"TextGrid"' not in source[:200] or "<exists>" not in source[:2000]:
        raise values.error("not a TextGrid with tiers; in Praat, save it as a text file")
    while values.string() != "TextGrid":
        pass
    start, end, _, count = (
        values.number(),
        values.number(),
        values.take("flag"),
        values.take("number"),
    )
    tiers = []
    for _ in range(int(count["number"]) if count["number"].isdigit() else 0):
        kind, name, _, _ = values.string(), values.string(), values.number(), values.number()
        entries = range(int(values.number()))
        if kind == "IntervalTier":
            said = [Annotation(values.number(), values.number(), values.string()) for _ in entries]
            tiers.append(Tier(name, name, said))
        else:
            for _ in entries:
                values.number(), values.string()
    values.take(None)
    return _Grid(start, end, count, tiers)


def write_textgrid(output: Path, tiers: Sequence[Tier], original: Path | None = None) -> None:
    """A new file, or the original's own text with `tiers` after it."""
    if original is None:
        end = max((interval.end for tier in tiers for interval in tier.intervals), default=1.0)
        output.write_text(_as_text(tiers, 0, end, is_long=True), "utf-8", "replace")
        return
    source = read_text(original)
    start, end, count, _ = _parse(original, source)
    is_long, earlier = "size" in count[0], int(count["number"])
    added = _as_text(tiers, start, end, is_long=is_long)
    added = added.split("\n", 8 if is_long else 7)[-1]
    added = _ITEM_NUMBER.sub(lambda item: f"{item[1]}{int(item[2]) + earlier}{item[3]}", added)
    line_end = next((mark for mark in ("\r\n", "\r") if mark in source), "\n")
    text = source[: count.start("number")] + str(earlier + len(tiers)) + source[count.end() :]
    text = text.rstrip("\r\n") + f"\n{added}".replace("\n", line_end)
    output.write_bytes(text.encode("utf-16" if is_utf16(original) else "utf-8", "replace"))


def _as_text(tiers: Sequence[Tier], start: float, end: float, *, is_long: bool) -> str:
    from praatio.utilities import textgrid_io
    from praatio.utilities.constants import Interval

    end = max([end, *(interval.end for tier in tiers for interval in tier.intervals)])
    grid = {
        "xmin": start,
        "xmax": end,
        "tiers": [
            {
                "class": "IntervalTier",
                "name": tier.name,
                "xmin": start,
                "xmax": end,
                "entries": [Interval(*interval) for interval in tier.intervals],
            }
            for tier in tiers
        ],
    }
    text: str = textgrid_io.getTextgridAsStr(
        grid, "long_textgrid" if is_long else "short_textgrid", includeBlankSpaces=True
    )
    return text


TEXTGRID = Format(
    "textgrid",
    lines=lambda source: tier_lines(source, read_textgrid(source.path, source.text())),
    suffixes=(".textgrid",),
    trusts_suffix=True,
    takes=("tiers", "speakers"),
    recognises=lambda source: source.first_line.startswith(('File type = "ooText', '"ooTextFile')),
)
