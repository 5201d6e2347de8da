"""JSON Lines: one object a line."""

import gzip
import json
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from tagger.corpus.formats.tables import column_key
from tagger.errors import NAME_THE_TEXT, TaggerError, at_line
from tagger.records import field_key, nested_fields
from tagger.support.atomic import replacing_file
from tagger.support.limits import MAX_LINE_CHARACTERS, MAX_NESTING, TOO_DEEP, is_too_deep
from tagger.support.textfile import Reject, display_name, read_lines, refuse

_encode = json.JSONEncoder(ensure_ascii=False).encode
# Valid in JSON, but many programs split lines at them.
_LINE_SEPARATORS = str.maketrans({"\u2028": "\\u2028", "\u2029": "\\u2029", "\x85": "\\u0085"})


def read_objects(
    path: Path, lines: Iterable[str] | None = None, reject: Reject = refuse
) -> Iterator[tuple[int, dict[str, Any]]]:
    name = display_name(path)
    for number, line in enumerate(read_lines(path) if lines is None else lines, 1):
        if not (line := line.rstrip()):
            continue
        try:
            if len(line) > MAX_LINE_CHARACTERS:
                cause = f"the line is over the limit of {MAX_LINE_CHARACTERS:,} characters"
                raise at_line(name, number, cause)
            record = parse_json(line, name, number)
            if not isinstance(record, dict):
                cause = 'expected one JSON object a line, such as {"text": "…"}'
                raise at_line(name, number, cause)
        except TaggerError as error:
            reject(error)
        else:
            yield number, record


def parse_json(text: str, name: str, first_line: int) -> Any:
    try:
        content = json.loads(text)
    except json.JSONDecodeError as error:
        cause = f"not valid JSON at column {error.colno}: {error.msg.removesuffix(' at')}"
        raise at_line(name, first_line + error.lineno - 1, cause) from error
    except RecursionError as error:
        raise at_line(name, first_line, f"the JSON is {TOO_DEEP}") from error
    except ValueError as error:
        raise at_line(name, first_line, "a number in the JSON is too large") from error
    if text.count("[") + text.count("{") > MAX_NESTING and is_too_deep(content):
        raise at_line(name, first_line, f"the JSON is {TOO_DEEP}")
    return content


def read_own_objects(path: Path) -> Iterator[dict[str, Any]]:
    """A working file that this run wrote, to which the limits on input do not apply."""
    with path.open("rb") as file:
        yield from map(json.loads, file)


def value_at(record: Mapping[str, Any], field: str, missing: Any = None) -> Any:
    """A field however its case was typed. `meta.source` is a field within a field, and
    `full_text,text` is the first of those that has a value."""
    if field in record:
        return record[field]
    by_key = {column_key(key): value for key, value in record.items()}
    if column_key(field) in by_key:
        return by_key[column_key(field)]
    if "," in field:
        values = (value_at(record, choice.strip()) for choice in field.split(","))
        return next((value for value in values if value is not None), missing)
    key = field_key(field)
    return nested_fields(record, key).get(key, missing)


def text_of(record: Mapping[str, Any], field: str, file: str, line: int, unit: str = "line") -> str:
    text = value_at(record, field, record)
    if isinstance(text, str):
        return text
    cause = f"no field {field!r}; found: {', '.join(list(record)[:50]) or 'none'}"
    if text is not record:
        cause = f"{field!r} must be a string, not {json.dumps(text)[:40]}"
    elif field == "text":
        cause += f". {NAME_THE_TEXT}"
    raise TaggerError(f"{file}, {unit} {line}: {cause}")


def json_line(record: Mapping[str, Any]) -> bytes:
    line = _encode(record)
    if not line.isascii():
        line = line.translate(_LINE_SEPARATORS)
    # Half an emoji, as cut-off tweets have, is written as the JSON escape that it came from.
    return line.encode("utf-8", "backslashreplace") + b"\n"


def write_objects(path: Path, records: Iterable[Mapping[str, Any]]) -> int:
    count = 0
    opener: Any = gzip.open if path.suffix.lower() == ".gz" else open
    with replacing_file(path) as draft, opener(draft, "wb") as file:
        for record in records:
            file.write(json_line(record))
            count += 1
    return count
