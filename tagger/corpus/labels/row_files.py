"""Files that hold a label or a prediction in each row, read as a `Selection` says."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from tagger.corpus.data import IN_MEMORY, GivenRow
from tagger.corpus.formats.rows import read_rows
from tagger.corpus.formats.source import InputSource
from tagger.corpus.reader import CorpusReader
from tagger.errors import TaggerError, at_line
from tagger.support.progress import warn

T = TypeVar("T")


def parsed_files(
    reader: CorpusReader, expected: Sequence[str], parse: Callable[[Path, int, GivenRow], T]
) -> Iterator[tuple[list[T], bool]]:
    """Each file's parsed rows, and whether none was skipped. `parse` may raise a ValueError."""
    selection = reader.selection

    def parsed(source: InputSource, rows: Iterable[tuple[int, GivenRow]]) -> tuple[list[T], bool]:
        found = []
        for number, row in rows:
            try:
                found.append(parse(source.path, number, row))
            except ValueError as error:
                source.reject(at_line(source.path, number, str(error)))
            except TaggerError as error:
                source.reject(error)
        if source.remarks.causes and not found:
            raise TaggerError(f"no record could be read; the first: {source.remarks.causes[0]}")
        for warning in source.remarks.said():
            warn(f"{source.shown}: {warning}")
        return found, not source.remarks.bad_records

    if reader.inputs.rows:
        yield parsed(InputSource(Path(IN_MEMORY), "", selection), enumerate(reader.inputs.rows, 1))
    for path in reader.files:
        source = InputSource(path, "", selection)
        try:
            rows = read_rows(path, expected, selection.format, selection.sheet, source.reject)
            yield parsed(source, rows)
        except TaggerError as error:
            if not selection.skip_bad:
                raise
            warn(f"Skipped a broken file: {error}")
