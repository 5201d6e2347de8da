"""JSON as input: an object on each line, or one document that holds a list of texts."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from tagger.corpus.formats.jsonl import parse_json, read_objects, text_of, value_at
from tagger.corpus.formats.source import Format, InputSource
from tagger.corpus.formats.tables import TABLE_SUFFIXES
from tagger.errors import TaggerError
from tagger.records import Record
from tagger.support.limits import MAX_DOCUMENT_BYTES, MAX_LINE_CHARACTERS

_STARTS_LIKE_JSON = re.compile(r'\s*(\{\s*"[^"\n]*"\s*:|\[\s*\{\s*"|\[\s*"[^\n]*"\s*[,\]])')
_ARRAY_OF_OBJECTS = re.compile(r"\s*\[\s*(\{|$)")
_FULL_TWEETS = ("extended_tweet.full_text", "full_text", "note_tweet.text")


def records_of(
    source: InputSource, objects: Iterable[tuple[int, dict[str, Any]]], unit: str
) -> Iterator[Record]:
    """`unit` is what the objects' numbers count."""
    column, cut_off, whole = source.column, 0, None
    for number, fields in objects:
        try:
            # A table's empty cell is null in Parquet.
            is_empty = unit == "row" and value_at(fields, column, "") is None
            text = "" if is_empty else text_of(fields, column, source.shown, number, unit)
        except TaggerError as error:
            source.reject(error)
            continue
        if (fields.get("truncated") is True or "retweeted_status" in fields) and "…" in text[-30:]:
            cut_off += 1
            whole = whole or next((name for name in _FULL_TWEETS if value_at(fields, name)), None)
        yield Record(text, fields)
    if cut_off:
        advice = f"; their whole text is in --text-column {whole},{column}" if whole else ""
        source.remarks.warnings.append(f"{cut_off:,} tweet(s) are cut short{advice}")


def is_json(source: InputSource) -> bool:
    if source.suffix in (*TABLE_SUFFIXES, ".docx"):
        return False
    return source.suffix == ".json" or _STARTS_LIKE_JSON.match("".join(source.head)) is not None


def _is_json_lines(source: InputSource) -> bool:
    """One object alone on one line is read as a document, since Whisper writes its own so."""
    if not is_json(source) or source.first_line.startswith("["):
        return False
    lines = source.opening(sum(map(len, source.head)) + 100)
    first = [line for line in lines if line.strip()][:2]
    return len(first) == 2 and any(map(_is_object, first))


def _is_object(line: str) -> bool:
    try:
        return line.startswith("{") and isinstance(json.loads(line), dict)
    except (ValueError, RecursionError):
        return False


def _line_records(source: InputSource) -> Iterator[Record]:
    if _ARRAY_OF_OBJECTS.match("".join(source.opening(1))):  # whatever the file's name says
        return _document_records(source)
    return records_of(source, read_objects(source.path, source.lines(), source.reject), "line")


def document(source: InputSource) -> Any:
    text = source.text()
    return parse_json(text, source.shown, 1) if text.strip() else []


def _document_records(source: InputSource) -> Iterator[Record]:
    return records_of(source, _objects(source, _entries(source, source.once(document))), "record")


def _entries(source: InputSource, content: Any) -> list[Any]:
    if isinstance(content, list):
        return content
    if not isinstance(content, dict):
        raise TaggerError(f'{source.shown}: expected JSON objects, such as {{"text": "…"}}')
    lists = [key for key, inner in content.items() if _holds_texts(inner, source.column)]
    if "utterances" in lists:  # beside them stand the same words, whole and one by one
        lists = ["utterances"]
    elif not lists or value_at(content, source.column) is not None:
        return [content]
    if len(lists) > 1:
        raise TaggerError(f"{source.shown}: several lists hold texts ({', '.join(lists)})")
    source.remarks.layout = f"the list {lists[0]!r}"
    return list(content[lists[0]])


def _holds_texts(entries: object, column: str) -> bool:
    first = entries[0] if isinstance(entries, list) and entries else None
    return isinstance(first, Mapping) and isinstance(value_at(first, column), str)


def _objects(source: InputSource, entries: list[Any]) -> Iterator[tuple[int, dict[str, Any]]]:
    for number, entry in enumerate(entries, 1):
        fields = {source.column: entry} if isinstance(entry, str) else entry
        if not isinstance(fields, dict):
            cause = 'expected a JSON object, such as {"text": "…"}'
        elif len(str(value_at(fields, source.column))) > MAX_LINE_CHARACTERS:
            cause = f"the text is over the limit of {MAX_LINE_CHARACTERS:,} characters"
        else:
            yield number, fields
            continue
        source.reject(TaggerError(f"{source.shown}, record {number}: {cause}"))


JSON_LINES = Format(
    "jsonl",
    _line_records,
    suffixes=(".jsonl", ".ndjson"),
    trusts_suffix=True,
    recognises=_is_json_lines,
    takes=("text_column",),
)
JSON = Format(
    "json",
    _document_records,
    suffixes=(".json",),
    recognises=is_json,
    takes=("text_column",),
    longest_line=MAX_DOCUMENT_BYTES,
)
