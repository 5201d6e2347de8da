"""Records from JSONL, a table or Parquet, whichever a file's name says that it is."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from tagger.corpus.formats.formulas import unguarded
from tagger.corpus.formats.jsonl import read_objects
from tagger.corpus.formats.tables import TableReader, from_cell, text_lines
from tagger.errors import TaggerError
from tagger.support.textfile import Reject, Watch, refuse, suffix_of

JSONL_SUFFIXES = (".jsonl", ".ndjson", ".json")
# The columns in which our tables hold JSON.
_NESTED = ("spans", "rejected", "covers", "lines", "answers", "replies")


def read_rows(
    path: Path,
    expected: Sequence[str],
    kind: str | None = None,
    sheet: str | None = None,
    reject: Reject = refuse,
) -> Iterator[tuple[int, dict[str, Any]]]:
    """`expected` are columns, one of which marks a table's header. `kind` overrules the name."""
    if kind not in (None, "jsonl", "parquet", "csv", "tsv"):
        raise TaggerError(f"{path}: rows are read from jsonl, csv, tsv or parquet, not {kind}")
    if kind == "jsonl" or (kind is None and suffix_of(path) in JSONL_SUFFIXES):
        return read_objects(path, reject=reject)
    if kind == "parquet" or (kind is None and suffix_of(path) == ".parquet"):
        from tagger.corpus.formats.parquet import read_parquet

        return read_parquet(path, Watch(reject=reject))
    return table_rows(TableReader(path, expected, text_lines(path, expected, sheet), reject))


def table_rows(table: TableReader) -> Iterator[tuple[int, dict[str, Any]]]:
    """A table that we wrote comes back as the records that it was made from."""
    is_ours = table.find("spans") or table.find("marked")
    is_guarded = not table.name.lower().endswith(".xlsx")
    if not is_ours:
        yield from table
        return
    for number, row in table:
        if is_guarded:
            row = {column: unguarded(cell) for column, cell in row.items()}
        yield number, {k: from_cell(v) if k in _NESTED else v for k, v in row.items()}
