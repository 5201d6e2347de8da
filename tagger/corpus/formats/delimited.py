"""Tables as input: CSV, TSV and xlsx, and the tables that a spreadsheet saves as `.txt`."""

import csv
from collections.abc import Iterator
from dataclasses import replace
from itertools import dropwhile

from tagger.corpus.formats.rows import table_rows
from tagger.corpus.formats.source import Format, InputSource
from tagger.corpus.formats.tables import (
    DELIMITERS,
    LONGEST_ROW,
    TABLE_SUFFIXES,
    TableReader,
    column_key,
)
from tagger.errors import TaggerError
from tagger.records import Record
from tagger.support.limits import HEADER_SEARCH_LINES

_LONGEST_HEADING = 40
_TITLE_LINES = 3


def _first_lines(source: InputSource) -> list[str]:
    return [line.rstrip("\r\n") for line in source.head[:HEADER_SEARCH_LINES] if line.strip()]


def _is_table(source: InputSource) -> bool:
    if source.suffix in TABLE_SUFFIXES:
        return True
    if source.options.text_column and source.suffix not in (".txt", ".docx"):
        return True
    lines = _first_lines(source)
    wanted = column_key(source.column)
    if len(lines) > 1 and lines[0].strip('"\t').lower() == source.column.lower():
        return True
    for index, line in enumerate(lines):
        if wanted.split("_")[0] not in line.lower():
            continue
        for delimiter in DELIMITERS:
            header, *rows = csv.reader(lines[index:], delimiter=delimiter)
            if len(header) < 2 or wanted not in map(column_key, header):
                continue
            # "Call, text, or write" is no header.
            is_tight = not any(cell.startswith(" ") for cell in header)
            if delimiter == "\t" or (is_tight and all(len(row) == len(header) for row in rows[:2])):
                return True
    return False


def _records(source: InputSource) -> Iterator[Record]:
    table = TableReader(source.path, [source.column], source.lines(), source.reject)
    column = table.require(source.column)
    # A column headed `Text` or `TEXT` is written as `text`, like a clean file's.
    plain = "text" if column_key(column) == "text" else column
    for _, row in table_rows(table):
        fields = (
            row if plain == column else {plain if k == column else k: v for k, v in row.items()}
        )
        yield Record(row[column], fields)


def _other_header(source: InputSource) -> list[str]:
    """The headings over rows of one width, under any title. Empty if this is no table."""
    lines = _first_lines(source)
    for delimiter in DELIMITERS:
        table = list(dropwhile(_is_title, csv.reader(lines, delimiter=delimiter)))
        if len(table) < (2 if delimiter == "\t" else 3) or len(lines) - len(table) > _TITLE_LINES:
            continue
        header, *rows = table
        # A comma in prose has a space after it.
        are_headings = all(
            len(cell) <= _LONGEST_HEADING and cell[:1].isalpha() and cell[-1] not in ".?!:"
            for cell in filter(None, header)
        )
        returns = any(row[:1] == header[:1] for row in rows)
        if are_headings and not returns and all(len(row) == len(header) for row in rows[:5]):
            return header
    return []


def _is_title(cells: list[str]) -> bool:
    return sum(map(bool, cells)) < 2


def _refuse(source: InputSource) -> Iterator[Record]:
    found = ", ".join(_other_header(source)[:20])
    raise TaggerError(
        f"{source.shown}: this is a table with no column {source.column!r}; found: {found}. "
        "Name the column with --text-column, or read the lines whole with --format text"
    )


CSV = Format(
    "csv",
    _records,
    suffixes=TABLE_SUFFIXES,
    recognises=_is_table,
    longest_line=LONGEST_ROW,
    takes=("text_column",),
)
TSV = replace(CSV, name="tsv", suffixes=(), recognises=lambda source: False)
OTHER_TABLE = Format("", _refuse, recognises=lambda source: bool(_other_header(source)))
