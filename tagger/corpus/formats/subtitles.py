"""Subtitles and meeting captions, whose cues are a transcript's lines."""

import html
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from tagger.corpus.formats import cues
from tagger.corpus.formats.marks import spoken_text
from tagger.corpus.formats.source import Format, InputSource
from tagger.corpus.speakers.layout import HEAD_LINES, Layout, find_layout
from tagger.corpus.speakers.shapes import TypedLine, ends_sentence
from tagger.corpus.speakers.wording import is_sound
from tagger.corpus.windowing import Line, spoken_line
from tagger.support.limits import HEADER_SEARCH_LINES

_SAMPLE_CUES = 10_000
_VOICE = re.compile(r"<v(?:\.[^\s<>]{1,80})?\s([^<>]{0,200})>")
_SOUND = re.compile(r"\[[^\[\]]{0,200}\]")
_LEADING_SOUND = re.compile(r"(?:\[[^\[\]]{0,200}\]|\([^()]{0,200}\))\s+(?=[^:]{1,120}:)")
_NEW_VOICE = re.compile(r"(?:[-–—](?![-\d])|>{2,3})\s*")
_VOICE_WITHIN = re.compile(r" (?=>>)")


class _Part(NamedTuple):
    line: TypedLine
    # From a voice tag, which settles it.
    voice: str | None
    # A dash or `>>` says that someone else speaks, but not who.
    is_new_voice: bool


def _is_subtitles(source: InputSource) -> bool:
    first = [line for line in source.head if line.strip()][:HEADER_SEARCH_LINES]
    times = [i for i, line in enumerate(first) if cues.TIMES.match(line)]
    return source.first_line.startswith("WEBVTT") or len(times) > 1 or times in ([0], [1])


def _lines(source: InputSource) -> Iterator[Line]:
    """A cue that names no speaker is the last speaker's."""
    every = cues.without_highlights(cues.read_cues(source.shown, source.lines()))
    first = list(islice(every, _SAMPLE_CUES))
    every = chain(first, every)
    if cues.is_rolling(first):
        source.remarks.pass_over("the words that rolling captions show again")
        every = cues.unrolled(every)
    parted = _parted(every)
    sample = list(islice(parted, _SAMPLE_CUES))
    parts = [part for _, own in sample for part in own]
    unvoiced = [part.line for part in parts if part.voice is None]
    has_voices = len(unvoiced) < len(parts)
    layout = find_layout(unvoiced, source.options.speakers)
    layout.look_ahead(unvoiced[HEAD_LINES:])
    # Where tags name the speakers, a lone `Word:` is speech.
    has_labels = layout.is_transcript or not has_voices
    speaker, count = source.speaker(has_voices or layout.has_names), 0
    for cue, own in chain(sample, parted):
        for name, words in _voices(own, speaker, layout if has_labels else None):
            speaker, count = name, count + 1
            words = _SOUND.sub("", words) if "[" in words else words
            yield from spoken_line(count, name, cue.start, cue.end, words, spoken_text(words))
    source.remarks.describe(layout)
    if has_voices:
        source.remarks.layout = "voice tags"


def _parted(every: Iterable[cues.SubtitleCue]) -> Iterator[tuple[cues.SubtitleCue, list[_Part]]]:
    number, follows_sentence = 0, True
    for cue in every:
        parts: list[_Part] = []
        voice = None
        text = "\n".join(cue.lines).replace("<v", "\n<v")
        for line in text.split("\n"):
            if tag := line.startswith("<v") and _VOICE.match(line):
                voice, line = " ".join(html.unescape(tag[1]).split()), line[tag.end() :]
            line = html.unescape(line.replace("&lt;", "‹")) if "&" in line else line
            for piece in _VOICE_WITHIN.split(line) if ">>" in line else [line]:
                dash = _NEW_VOICE.match(piece := piece.strip())
                piece = piece[dash.end() :] if dash else piece
                if sound := _LEADING_SOUND.match(piece):
                    piece = piece[sound.end() :] if is_sound(sound[0]) else piece
                if not piece and not tag:
                    continue
                number += 1
                opens = not parts or dash is not None
                if not opens:
                    parts[-1].line.is_continued = True
                typed = TypedLine(number, piece, opens, follows_sentence, is_cue=True)
                parts.append(_Part(typed, voice, dash is not None))
                follows_sentence = ends_sentence(piece)
        yield cue, parts


def _voices(parts: Iterable[_Part], speaker: str, layout: Layout | None) -> list[tuple[str, str]]:
    said: list[tuple[str, list[str]]] = []
    for line, voice, is_new_voice in parts:
        if voice is not None:
            voices = [(voice, line.text.removeprefix(f"{voice}: "))]
        elif layout is None:
            voices = [("" if is_new_voice else speaker, line.text)]
        else:
            label = layout.label(line)
            voices = layout.voices(
                *label[:2] if label else ("" if is_new_voice else speaker, line.text)
            )
        for speaker, words in voices:
            if not said or said[-1][0] != speaker or (is_new_voice and voice is None):
                said.append((speaker, []))
            said[-1][1].append(words)
    return [(name, " ".join(words)) for name, words in said]


SUBTITLES = Format(
    "subtitles",
    lines=_lines,
    suffixes=(".vtt", ".srt", ".sbv"),
    trusts_suffix=True,
    recognises=_is_subtitles,
    takes=("speakers",),
)
