"""The JSON of Whisper and its relatives, whose segments are a transcript's lines."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from tagger.corpus.formats.json_files import document, is_json
from tagger.corpus.formats.marks import spoken_text
from tagger.corpus.formats.source import Format, InputSource
from tagger.corpus.speakers.stamps import seconds
from tagger.corpus.windowing import Line, spoken_line
from tagger.errors import TaggerError
from tagger.records import speaker_column

_TIME = re.compile(r"\d{1,9}(?::\d\d){0,2}(?:[.,]\d+)?")
# Of Whisper and WhisperX, whisper.cpp, and transformers' pipeline.
_LISTS = ("segments", "transcription", "chunks")
# Of insanely-fast-whisper and ElevenLabs, which name the speakers only there.
_LISTS_OF_SPEAKERS = {"speakers": "speaker", "words": "speaker_id"}


def _segments(source: InputSource) -> list[Any] | None:
    content = source.once(document)
    if not isinstance(content, dict):
        return None
    for key, field in _LISTS_OF_SPEAKERS.items():
        match content.get(key):
            case [dict(first), *_] as entries if field in first and _timed_text(first):
                return list(entries)
    lists = map(content.get, _LISTS)
    return next((entries for entries in lists if isinstance(entries, list)), None)


def _is_whisper(source: InputSource) -> bool:
    if source.options.text_column or not is_json(source):
        return False
    segments = _segments(source)
    return segments is not None and all(_timed_text(segment) for segment in segments[:1])


def _timed_text(segment: Any) -> tuple[float, float, str] | None:
    match segment:
        case {"text": str(text), "start": int() | float() as start, "end": int() | float() as end}:
            pass
        case {"text": str(text), "start": str(start_text), "end": str(end_text)} if all(
            map(_TIME.fullmatch, (start_text, end_text))
        ):
            start, end = seconds(start_text), seconds(end_text)
        case {"text": str(text), "offsets": {"from": int(first), "to": int(last)}}:
            start, end = first / 1000, last / 1000
        case {"text": str(text), "timestamp": [int() | float() as start, stop]}:
            end = stop if isinstance(stop, int | float) else start  # the last may have no end
        case _:
            return None
    return (start, end, text) if math.isfinite(start + end) else None


def _speaker(segment: Any) -> str | None:
    """Its own, or else that of most of its words."""
    if not isinstance(segment, dict):
        return None
    if (named := segment.get(speaker_column(tuple(segment)))) is not None:
        return str(named)
    words = segment["words"] if isinstance(segment.get("words"), list) else ()
    names = Counter(str(w["speaker"]) for w in words if isinstance(w, dict) and "speaker" in w)
    return names.most_common(1)[0][0] if names else None


def _lines(source: InputSource) -> Iterator[Line]:
    segments = _segments(source)
    if segments is None:
        raise TaggerError(f"{source.shown}: not Whisper's JSON: it has no list of segments")
    has_names = any(map(_speaker, segments))
    for number, segment in enumerate(segments, 1):
        if (timed := _timed_text(segment)) is None:
            cause = "a segment needs a text, a start and an end"
            source.reject(TaggerError(f"{source.shown}, segment {number}: {cause}"))
            continue
        speaker = _speaker(segment) or source.speaker(has_names)
        yield from spoken_line(number, speaker, *timed, spoken_text(timed[2]))


WHISPER = Format("whisper", lines=_lines, recognises=_is_whisper, takes=("speakers",))
