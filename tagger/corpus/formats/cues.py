"""The cues of WebVTT, SRT and SBV files, with the words that they show twice taken out."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

from tagger.corpus.speakers.shapes import ends_sentence
from tagger.corpus.speakers.stamps import seconds
from tagger.errors import TaggerError, at_line

_CLOCK = r"(?:\d{1,4}:)?\d{1,2}:\d{1,2}(?:[.,:]\d{1,7})?"
_SBV_CLOCK = r"\d{1,2}:\d\d:\d\d\.\d{3}"
# The times, any settings such as `line:0`, and the rest of the line.
TIMES = re.compile(
    rf"\s*(?:({_CLOCK})\s*-->\s*({_CLOCK})|({_SBV_CLOCK}),({_SBV_CLOCK}))(?!\S)"
    r"(?:\s+(?:[a-z]+|[XY]\d):\S+)*\s*(?P<rest>.*)"
)
_BROKEN_TIMES = re.compile(r"\d[\d:.,]+\d\s*[-–—]+\s*>|.*-->\s*\d+:\d")
_NOT_A_CUE = re.compile(r"(WEBVTT|NOTE|STYLE|REGION)(\s|$)")
# Webex names the speaker in the cue's identifier.
_NAMED_IDENTIFIER = re.compile(r'\d+ "(.+)" \(\d+\)')
_STYLE = re.compile(r"<(?!v[\s.])/?[\w.][^<>]{0,200}>|\{\\[^{}]{0,200}\}")
_VOICE_TAG = re.compile(r"<v[\s.][^<>]{0,280}>")
_EMPHASIS = re.compile(r"</?(?:[ubic]|font|span|mark)\b[^<>]{0,200}>|\{\\[^{}]{0,200}\}")
_STARRED = re.compile(r"(?<![\w*])\*\*(\w[^*]{0,120})\*\*(?![\w*])")
# Stands for the times after the last cue.
_END = "0:0 --> 0:0"
# YouTube's automatic captions, which always roll.
_TIMED_WORD = re.compile(r"<[\d:.]{9,12}><c>")
_INSTANT = 0.05
_TELLING_WORDS = 3
_LONGEST_LINE_WORDS = 50


@dataclass(slots=True)
class SubtitleCue:
    start: float
    end: float
    # Styled as in the file.
    shown: list[str]
    # Without styles, but with voice tags.
    lines: list[str]


def read_cues(name: str, lines: Iterable[str]) -> Iterator[SubtitleCue]:
    """A cue runs to the next one's times, so a blank line may be missing or stand inside it."""
    times: re.Match[str] | None = None
    # Blank lines are kept, as empty ones.
    body: list[tuple[int, str]] = []
    identifier, is_webvtt, is_spaced = "", False, True
    for number, line in enumerate(chain(lines, [_END]), 1):
        line = line.strip()
        following = TIMES.match(line) if line[:1].isdigit() else None
        if following is None:
            if ">" in line and _BROKEN_TIMES.match(line):
                raise _no_times(name, number, line)
            is_webvtt = is_webvtt or (times is None and line.startswith("WEBVTT"))
            body.append((number, line))
            continue
        next_identifier = ""
        if body and line != _END:
            # In a double-spaced file, a blank line stands under each cue's number too.
            due = str(int(identifier[:18]) + 1) if identifier.isdecimal() else "1"
            is_spaced = is_spaced and [text for _, text in body[-2:]] == [due, ""]
            if is_spaced:
                body.pop()
            stands_apart = len(body) > 1 and not body[-2][1]
            is_number = body[-1][1].isdigit() and (identifier.isdigit() or times is None)
            is_id = is_webvtt and bool(identifier or not times or not ends_sentence(body[-1][1]))
            if is_number or (stands_apart and (is_id or body[-1][1].isdigit())):
                next_identifier = body.pop()[1]
        if times:
            yield _cue(times, identifier, _shown(name, body, identifier))
        elif line == _END and not is_webvtt and any(text for _, text in body):
            raise _no_times(name, *next(entry for entry in body if entry[1]))
        times, identifier, body = following, next_identifier, []


def _no_times(name: str, number: int, line: str) -> TaggerError:
    example = "00:00:01.000 --> 00:00:04.000"
    return at_line(name, number, f"expected a cue's times, as in {example}; found {line[:40]!r}")


def _shown(name: str, body: Sequence[tuple[int, str]], identifier: str) -> list[str]:
    shown = []
    starts_block = is_comment = False
    for number, line in body:
        if line and starts_block:
            is_comment = _NOT_A_CUE.match(line) is not None
            if identifier.isdigit() and line == str(int(identifier[:18]) + 1):
                raise _no_times(name, number, line)
        if line and not is_comment:
            shown.append(line)
        starts_block = not line
    return shown


def _cue(times: re.Match[str], identifier: str, shown: list[str]) -> SubtitleCue:
    if times["rest"]:
        shown.insert(0, times["rest"])
    if shown and (named := _NAMED_IDENTIFIER.fullmatch(identifier)):
        shown[0] = f"<v {named[1]}>{shown[0]}"
    shown = [_STARRED.sub(r"<b>\1</b>", line) if "**" in line else line for line in shown]
    text = "\n".join(shown)
    if "\\" in text:
        text = text.replace("\\h", " ").replace("\\N", "\n").replace("\\n", "\n")
    if "<" in text or "{" in text:
        text = _STYLE.sub(_unstyled, text)
    lines = [plain for line in text.split("\n") if (plain := " ".join(line.split()))]
    if len(lines) > 1 and "<v" in text:
        lines = list(_each_with_its_voice(lines))
    return SubtitleCue(seconds(times[1] or times[3]), seconds(times[2] or times[4]), shown, lines)


def _each_with_its_voice(lines: Iterable[str]) -> Iterator[str]:
    """So that a line looks the same when it has rolled to the top of a cue."""
    voice = ""
    for line in lines:
        yield line if line.startswith("<v") else voice + line
        voice = [voice, *_VOICE_TAG.findall(line)][-1]


def _unstyled(tag: re.Match[str]) -> str:
    return "\n" if tag[0].lower().startswith("<br") else ""


def without_highlights(cues: Iterable[SubtitleCue]) -> Iterator[SubtitleCue]:
    """One cue for a text that is shown again for each word. Said twice, its highlight restarts."""
    held: SubtitleCue | None = None
    reached: list[int] = []
    for cue in cues:
        if held and cue.lines == held.lines:
            reached = reached or _emphasised(held)
            places = _emphasised(cue)
            is_rest = bool(reached) and not places and cue.start - held.end < _INSTANT
            if places > reached or is_rest:
                held.end, reached = cue.end, places or reached
                continue
        if held:
            yield held
        held, reached = cue, []
    if held:
        yield held


def _emphasised(cue: SubtitleCue) -> list[int]:
    """How many characters stand before each tag."""
    places = [0]
    for between in _EMPHASIS.split("".join(cue.shown))[:-1]:
        places.append(places[-1] + len(between.replace(" ", "")))
    return places[1:]


def is_rolling(cues: Sequence[SubtitleCue]) -> bool:
    """Captions that roll up or grow do so all through a file, and a speaker repeats by chance."""
    pairs = list(pairwise(cue for cue in cues[:200] if cue.lines))
    repeats = [(before, cue, n) for before, cue in pairs if (n := _shown_again(before, cue))]
    if repeats and any(_TIMED_WORD.search(line) for _, cue in pairs for line in cue.shown):
        return True
    # People repeat whole sentences, so that is a sign only if most cues do it.
    if all(ends_sentence(before.lines[-1]) for before, _, _ in repeats):
        return len(repeats) > 1 and len(repeats) >= 0.6 * len(pairs)
    is_telling = len(repeats) > 1 or repeats[0][2] >= _TELLING_WORDS
    could_roll = sum(len(cue.lines) > 1 for _, cue in pairs)
    grows = sum(len(cue.lines) == 1 for _, cue, _ in repeats)
    return is_telling and (
        grows >= 0.6 * len(pairs) or 0 < 0.6 * could_roll <= len(repeats) - grows
    )


def unrolled(cues: Iterable[SubtitleCue]) -> Iterator[SubtitleCue]:
    """Each cue with only the words that are new in it."""
    before = None
    for cue in cues:
        again = _shown_again(before, cue) if before else 0
        before, lines = cue if cue.lines else None, []
        for line in cue.lines:
            words = line.split(" ")
            lines += [" ".join(words[again:])] if again < len(words) else []
            again = max(0, again - len(words))
        yield SubtitleCue(cue.start, cue.end, cue.shown, lines)


def _shown_again(before: SubtitleCue, cue: SubtitleCue) -> int:
    """How many of a cue's first words are the last lines of the one before."""
    words = " ".join(cue.lines).split(" ")
    may_be_all = len(cue.lines) < len(before.lines) or cue.end - cue.start < _INSTANT
    may_be_all = may_be_all or any(map(_TIMED_WORD.search, before.shown))
    for first in range(max(0, len(before.lines) - 8), len(before.lines)):
        kept = " ".join(before.lines[first:]).split(" ")
        if words[: len(kept)] == kept and (len(kept) < len(words) or may_be_all):
            return len(kept)
    if len(cue.lines) > 1:
        return len(words) if cue.lines == before.lines else 0
    # One line that scrolls sideways.
    last = before.lines[-1].split(" ") if len(before.lines) == 1 else []
    sizes = range(min(len(last), len(words), _LONGEST_LINE_WORDS) - 1, 1, -1)
    return next((size for size in sizes if last[-size:] == words[:size]), 0)
