"""Typed transcripts, in which a label opens each speaker's turn."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise
from typing import Any, NamedTuple

from tagger.corpus.formats.marks import without_notes
from tagger.corpus.formats.source import Format, InputSource
from tagger.corpus.speakers.layout import HEAD_LINES, SAMPLE_CHARACTERS, Layout, find_layout
from tagger.corpus.speakers.shapes import TypedLine, ends_sentence
from tagger.corpus.speakers.stamps import SECONDS_COLUMNS, STAMP, UNSPOKEN, seconds
from tagger.records import HEADING, Record
from tagger.support.limits import MAX_LINE_CHARACTERS

_NUMBER = re.compile(r"\s*(\d{1,6})(?:[.)]?\s+|$)")
_LEADING_TIME = re.compile(
    rf"\*{{0,2}}@?({STAMP}|{SECONDS_COLUMNS})\*{{0,2}}(?:\s*[-–—|:](?=\s|$)|(?!\w))\s*"
)
_TIME_STARTS = frozenset("0123456789[({<#*@")
# What a program writes among the turns.
_NOTICE = re.compile(
    r"[(_]?Transcribed (by|with) (https://otter\.ai|TurboScribe|Cockatoo|noScribe).*"
    r"|.{1,120} (started|stopped) transcription"
    r"|(Transcription|Meeting) ended after [\d:]+.{0,4}"
    r"|This editable transcript was computer generated.*"
)
_NOTICE_WORDS = ("ranscri", "ended after")
_MARKDOWN = re.compile(r"\*\*|\\(?=[^\w\s]|\s*$)")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_HEAD_CHARACTERS = 100_000
_SHORTEST_TIMED_SHARE = 0.25
# More characters than this above the first turn may be speech that lacks its label.
_LONGEST_HEADING = 200


class _Margin(NamedTuple):
    """What stands to the left of a file's lines."""

    has_numbers: bool
    has_times: bool


class _Outline(NamedTuple):
    margin: _Margin
    layout: Layout


def _outline(source: InputSource) -> _Outline:
    opening = list(_unmarked(source.opening(_HEAD_CHARACTERS), source))
    texts = (text for line in opening if (text := line.strip().lstrip("\u200e")))
    margin = _margin(list(islice(texts, HEAD_LINES)))
    head = list(islice(_typed_lines(opening, margin), HEAD_LINES))
    return _Outline(margin, find_layout(head, source.options.speakers))


def _unmarked(lines: Iterable[str], source: InputSource) -> Iterable[str]:
    """Without a terminal's colours, or Markdown's bold type and escapes."""
    if source.suffix == ".md":
        return (_MARKDOWN.sub("", line) for line in lines)
    return (_COLOUR.sub("", line) if "\x1b" in line else line for line in lines)


def _margin(lines: Sequence[str]) -> _Margin:
    found = [_NUMBER.match(line) for line in lines]
    numbers = [int(number[1]) for number in found if number]
    steps = sum(after == before + 1 for before, after in pairwise(numbers))
    has_numbers = len(numbers) >= len(lines) / 4 and steps > 0.7 * max(1, len(numbers) - 1)
    starts = [number.end() if number and has_numbers else 0 for number in found]
    times = sum(map(bool, map(_LEADING_TIME.match, lines, starts)))
    return _Margin(has_numbers, times > 1 and times >= _SHORTEST_TIMED_SHARE * len(lines))


def _typed_lines(lines: Iterable[str], margin: _Margin) -> Iterator[TypedLine]:
    last, opens, time = None, True, None
    for number, line in enumerate(lines, 1):
        text = line.strip().lstrip("\u200e")
        if margin.has_numbers and (counter := _NUMBER.match(text)):
            text = text[counter.end() :]
        if text[:1] in _TIME_STARTS and (stamp := _LEADING_TIME.match(text)):
            rest = text[stamp.end() :]
            # Under `Name:`, "5:30" alone is an answer.
            is_answer = last is not None and not opens and last.text.endswith(":")
            if margin.has_times or UNSPOKEN.match(stamp[1]) or not (rest or is_answer):
                text, time = rest, seconds(stamp[1])
                if last and not text and not opens and last.time_below is None:
                    last.time_below = time
        if not text:
            opens = True
            continue
        if last:
            last.is_continued = time is None
            yield last
        last = TypedLine(number, text, opens, last is None or ends_sentence(last.text), time)
        opens, time = False, None
    if last:
        yield last


def _is_transcript(source: InputSource) -> bool:
    margin, layout = source.once(_outline)
    if layout.is_transcript or margin.has_times:
        return True
    if layout.is_in_doubt:
        source.remarks.warnings.append(
            "read as plain text with no speakers, though some lines open like turns; "
            "if it is a transcript, use --format turns"
        )
    return False


class _Paragraph:
    """The lines of a turn that make one record."""

    def __init__(self, file: str, speaker: str, number: int, time: float | None, part: int) -> None:
        place = f"{file}:{number}.{part + 1}" if part else f"{file}:{number}"
        self.fields: dict[str, Any] = {"id": place, "file": file, "speaker": speaker}
        self.fields["line"] = number
        if time is not None:
            self.fields["start_time"] = time
        self.lines: list[str] = []
        self.size = 0
        self.is_above_turns = False

    def record(self) -> Record | None:
        text = self.fields["text"] = without_notes(" ".join(self.lines))
        if self.is_above_turns and (len(text) <= _LONGEST_HEADING or not ends_sentence(text)):
            self.fields["role"] = HEADING
        return Record(text, self.fields) if text else None


def _paragraphs(source: InputSource) -> Iterator[_Paragraph]:
    margin, layout = source.once(_outline)
    lines = _typed_lines(_unmarked(source.lines(), source), margin)
    sample, size = [], 0
    for line in lines:
        sample.append(line)
        if (size := size + len(line.text)) > SAMPLE_CHARACTERS:
            break
    layout.look_ahead(sample[HEAD_LINES:])
    speaker, may_wrap = source.speaker(layout.has_names), source.suffix != ".docx"
    paragraph = _Paragraph(source.name, speaker, 1, None, 0)
    is_under_label = False
    for line in chain(sample, lines):
        label = layout.label(line)
        if label is None and _is_notice(line.text):
            source.remarks.pass_over("the program's own notices")
            continue
        speaker, words, time = label[:3] if label else (speaker, line.text, line.time)
        is_break = line.opens or time is not None or not may_wrap or not paragraph.lines
        if label or (not is_under_label and (is_break or paragraph.size > MAX_LINE_CHARACTERS)):
            yield paragraph
            paragraph = _Paragraph(source.name, speaker, line.number, time, 0)
        if not speaker and line.number < layout.first_turn:
            paragraph.is_above_turns = True
        is_under_label = not words
        for part, (voice, said) in enumerate(layout.voices(speaker, words)):
            if part:
                yield paragraph
                paragraph = _Paragraph(source.name, voice, line.number, None, part)
            if said:
                paragraph.lines.append(said)
                paragraph.size += len(said)
            speaker = voice
    yield paragraph
    source.remarks.describe(layout)


def _is_notice(text: str) -> bool:
    return any(word in text for word in _NOTICE_WORDS) and _NOTICE.fullmatch(text) is not None


def _records(source: InputSource) -> Iterator[Record]:
    return (record for paragraph in _paragraphs(source) if (record := paragraph.record()))


TURNS = Format("turns", _records, recognises=_is_transcript, takes=("speakers",))
