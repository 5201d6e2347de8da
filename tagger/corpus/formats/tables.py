"""CSV, TSV and xlsx tables as spreadsheets and scripts save them."""

import csv
import json
import math
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice, repeat
from pathlib import Path
from typing import Any

from tagger.corpus.formats.office import docx_lines, xlsx_lines
from tagger.errors import NAME_THE_TEXT, at_line
from tagger.support.limits import HEADER_SEARCH_LINES, MAX_LINE_CHARACTERS
from tagger.support.textfile import Reject, Watch, display_name, read_lines, refuse, suffix_of

TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".xlsx")
# A row is read this far past the limit on a cell, so that the next row can still be found.
LONGEST_ROW = 10 * MAX_LINE_CHARACTERS
DELIMITERS = "\t,;|"
_EXCEL_SEPARATOR_LINE = re.compile(r"sep=.\s*", re.IGNORECASE)

csv.field_size_limit(LONGEST_ROW)

Cells = dict[str, str]


@lru_cache(maxsize=1024)
def column_key(name: str) -> str:
    """A column's name without the case, spaces and quotes that differ between saves."""
    return re.sub(r"[\s_-]+", "_", name.strip().strip('"').lower())


def parse_number(cell: object) -> float:
    """A number, with a decimal point or a decimal comma."""
    return float(str(cell).replace(",", "."))


def number_or_nan(cell: object) -> float:
    """For a check of its range, which NaN fails."""
    try:
        return parse_number(cell)
    except ValueError:
        return math.nan


def from_cell(cell: object) -> Any:
    """Tables hold lists and mappings as JSON."""
    if not (isinstance(cell, str) and cell.startswith(("[", "{"))):
        return cell
    try:
        return json.loads(cell)
    except (ValueError, RecursionError):
        return cell


def text_lines(
    path: Path, expected: Sequence[str], sheet: str | None = None, watch: Watch | None = None
) -> Iterator[str]:
    """The lines of a text, Word or Excel file. `expected` columns tell which sheet is meant."""
    if suffix_of(path) == ".xlsx":
        wanted = set(map(column_key, expected))
        return xlsx_lines(path, lambda cell: column_key(cell) in wanted, sheet)
    return docx_lines(path) if suffix_of(path) == ".docx" else read_lines(path, watch)


class TableReader:
    """A table whose header is the first row holding one of the `expected` columns.

    Iterate once, for (line number, row). Rows above the header and blank rows are passed over.
    """

    def __init__(
        self,
        path: Path,
        expected: Sequence[str],
        lines: Iterator[str] | None = None,
        reject: Reject = refuse,
    ) -> None:
        self.name, self._reject = display_name(path), reject
        lines = text_lines(path, expected) if lines is None else lines
        head = list(islice(lines, HEADER_SEARCH_LINES))
        preferred = "\t" if suffix_of(path) in (".tsv", ".tab", ".txt", ".docx") else ","
        index, self._delimiter, cells = self._find_header(head, expected, preferred)
        self.header_line = index + 1
        self._unnamed_from = max(i for i, cell in enumerate(cells) if cell.strip()) + 1
        self._header_width = len(cells)
        self.columns = _distinct_names(cells[: self._unnamed_from])
        self._lines = chain(head[index + 1 :], lines)

    def find(self, name: str) -> str | None:
        """The column called `name`, however its case and spaces were typed."""
        if name in self.columns:
            return name
        return next((c for c in self.columns if column_key(c) == column_key(name)), None)

    def require(self, name: str) -> str:
        column = self.find(name)
        if column is None:
            raise at_line(self.name, self.header_line, _no_column(name, self.columns))
        return column

    def __iter__(self) -> Iterator[tuple[int, Cells]]:
        width = len(self.columns)
        for number, cells in self._tab_rows() if self._delimiter == "\t" else self._quoted_rows():
            if not (size := len("".join(cells).strip())):
                continue
            if size > MAX_LINE_CHARACTERS and max(map(len, cells)) > MAX_LINE_CHARACTERS:
                cause = f"a cell is over the limit of {MAX_LINE_CHARACTERS:,} characters"
            elif len(cells) <= width or not "".join(cells[width:]).strip():
                yield number, dict(zip(self.columns, chain(cells, repeat("")), strict=False))
                continue
            elif "".join(cells[width : self._header_width]).strip():
                cause = "a value stands in a column that has no name"
            else:
                cause = (
                    f"{len(cells)} cells under {width} column names; "
                    f"a cell that holds {self._delimiter!r} needs double quotes round it"
                )
            self._reject(at_line(self.name, number, cause))

    def _find_header(
        self, head: list[str], expected: Sequence[str], preferred: str
    ) -> tuple[int, str, list[str]]:
        wanted = {column_key(name) for name in expected}
        rows = [
            (index, delimiter, _cells(line, delimiter))
            for index, line in enumerate(head)
            if line.strip(DELIMITERS + ' "\r\n') and not _EXCEL_SEPARATOR_LINE.fullmatch(line)
            for delimiter in dict.fromkeys(preferred + DELIMITERS)
        ]
        if not rows:
            raise at_line(self.name, 1, "the file is empty; expected a header row")
        for index, delimiter, cells in rows:
            above = (other for i, d, other in rows if i < index and d == delimiter)
            # A title has fewer cells than the header; otherwise this is a data row.
            is_header = all(_filled(other) < max(2, _filled(cells)) for other in above)
            if is_header and wanted & {column_key(cell) for cell in cells}:
                return index, delimiter, cells
        index, _, cells = max(
            (row for row in rows if row[0] == rows[0][0]), key=lambda r: len(r[2])
        )
        advice = f". {NAME_THE_TEXT}" if expected[0] == "text" else ""
        raise at_line(self.name, index + 1, _no_column(expected[0], cells) + advice)

    def _quoted_rows(self) -> Iterator[tuple[int, list[str]]]:
        reader = csv.reader(self._lines, delimiter=self._delimiter, strict=True)
        while True:
            number = self.header_line + reader.line_num + 1
            try:
                cells = next(reader)
            except StopIteration:
                return
            except csv.Error as error:
                cause = f"a quoted cell is not closed properly ({error})"
                raise at_line(self.name, number, cause) from error
            yield number, cells

    def _tab_rows(self) -> Iterator[tuple[int, list[str]]]:
        """TSV comes quoted from spreadsheets and raw from scripts; each row is tried as both."""
        number = self.header_line + 1
        pending: deque[str] = deque()
        while line := pending.popleft() if pending else next(self._lines, ""):
            cells, used = line.rstrip("\r\n").split("\t"), 1
            if line.startswith('"') or '\t"' in line:
                cells, used = self._unquote(line, pending) or (cells, 1)
                for _ in range(used - 1):
                    pending.popleft()
            yield number, cells
            number += used

    def _ahead(self, pending: deque[str]) -> Iterator[str]:
        """As far as one cell could reach. What is read is kept in `pending`."""
        size = index = 0
        while size <= LONGEST_ROW:
            if index == len(pending):
                pending.append(next(self._lines, ""))
            if not (line := pending[index]):
                return
            yield line
            size, index = size + len(line), index + 1

    def _unquote(self, line: str, pending: deque[str]) -> tuple[list[str], int] | None:
        reader = csv.reader(chain([line], self._ahead(pending)), delimiter="\t", strict=True)
        try:
            cells = next(reader)
        except csv.Error:
            return None
        # A stray quote in raw TSV swallows whole rows, tabs included.
        is_whole_row = line.count("\t") + 1 >= len(self.columns)
        swallowed = is_whole_row and reader.line_num > 1 and any("\t" in cell for cell in cells)
        return None if swallowed or len(cells) > self._header_width else (cells, reader.line_num)


def _cells(line: str, delimiter: str) -> list[str]:
    """A line of an xlsx file holds its cells' line breaks."""
    try:
        return next(csv.reader([line.rstrip("\r\n")], delimiter=delimiter))
    except csv.Error:
        return [line]


def _filled(cells: Iterable[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _no_column(name: str, found: Sequence[str]) -> str:
    return f"no column {name!r}; found: {', '.join(cell.strip()[:40] for cell in found[:50])}"


def _distinct_names(cells: Sequence[str]) -> list[str]:
    """Repeated and missing names get a number, so that no cell is lost."""
    names: dict[str, None] = {}
    copies: Counter[str] = Counter()
    for position, cell in enumerate(cells, 1):
        name = base = cell.strip() or f"column_{position}"
        while name in names:
            copies[base] += 1
            name = f"{base}.{copies[base]}"
        names[name] = None
    return list(names)
