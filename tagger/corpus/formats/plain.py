"""Plain text, and Word documents: a text for each line or paragraph."""

from collections.abc import Iterator

from tagger.corpus.formats.source import Format, InputSource
from tagger.records import Record


def _records(source: InputSource) -> Iterator[Record]:
    whose = {"speaker": speaker} if (speaker := source.speaker(has_names=False)) else {}
    for number, line in enumerate(source.lines(), 1):
        if line.strip():
            text = line.rstrip("\r\n")
            yield Record(text, {"file": source.name, **whose, "line": number, "text": text})


TEXT = Format(
    "text",
    _records,
    suffixes=(".txt", ".docx"),
    recognises=lambda source: True,
    takes=("speakers",),
)
