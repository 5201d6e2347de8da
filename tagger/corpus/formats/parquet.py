"""Parquet files, read a batch at a time. pyarrow is an extra, so it is imported late."""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tagger.corpus.formats.json_files import records_of
from tagger.corpus.formats.source import Format, InputSource
from tagger.errors import TaggerError, library_cause
from tagger.records import Record
from tagger.support.limits import MAX_LINE_CHARACTERS, check_unpacked
from tagger.support.textfile import Watch

_READ_ROWS = 256


def read_parquet(path: Path, watch: Watch | None = None) -> Iterator[tuple[int, dict[str, Any]]]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    watch, number = watch or Watch(), 0
    try:
        with pq.ParquetFile(path) as file:
            _check_size(path, file.metadata)
            total = max(1, file.metadata.num_rows)
            watch.share_read = lambda: number / total
            rows = (row for batch in file.iter_batches(_READ_ROWS) for row in batch.to_pylist())
            for number, row in enumerate(rows, 1):
                if any(isinstance(v, str) and len(v) > MAX_LINE_CHARACTERS for v in row.values()):
                    cause = f"a cell is over the limit of {MAX_LINE_CHARACTERS:,} characters"
                    watch.reject(TaggerError(f"{path}, row {number}: {cause}"))
                else:
                    yield number, _plain(row)
    except (pa.ArrowException, OSError, ValueError) as error:
        cause = library_cause(error)
        raise TaggerError(f"{path}: not a readable Parquet file ({cause})") from error


def _check_size(path: Path, metadata: Any) -> None:
    """The stated size counts a repeated text once, so texts are also measured where they stand."""
    import pyarrow.parquet as pq

    groups = [metadata.row_group(index) for index in range(metadata.num_row_groups)]
    check_unpacked(path, sum(group.total_byte_size for group in groups))
    chunks = [group.column(index) for group in groups for index in range(group.num_columns)]
    texts = [chunk for chunk in chunks if chunk.physical_type == "BYTE_ARRAY"]
    indexed = {chunk.path_in_schema for chunk in texts if chunk.has_dictionary_page}
    size = 0
    with pq.ParquetFile(path, read_dictionary=list(indexed)) as file:
        # Batches of nested dictionaries cannot span row groups.
        for index in range(len(groups)):
            for batch in file.iter_batches(16 * _READ_ROWS, [index]):
                size += sum(map(_unpacked_size, batch.columns))
                check_unpacked(path, size)


def _unpacked_size(array: Any) -> int:
    import pyarrow as pa
    import pyarrow.compute as pc

    if isinstance(array, pa.DictionaryArray) and array.type.value_type in (
        pa.string(),
        pa.binary(),
    ):
        return int(pc.sum(pc.binary_length(array.dictionary).take(array.indices)).as_py() or 0)
    if isinstance(array, pa.StructArray):
        return sum(map(_unpacked_size, array.flatten()))
    if isinstance(array, pa.ListArray | pa.LargeListArray):
        return _unpacked_size(array.values)
    return int(array.nbytes)


def _plain(value: Any) -> Any:
    """As JSON can hold it: dates and decimals become text."""
    if isinstance(value, dict):
        return {key: _plain(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(inner) for inner in value]
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, bytes):
        return value.decode("utf-8", "backslashreplace")
    return value if value is None or isinstance(value, str | int) else str(value)


def _records(source: InputSource) -> Iterator[Record]:
    return records_of(source, read_parquet(source.path, source.watch), "row")


PARQUET = Format(
    "parquet", _records, suffixes=(".parquet",), trusts_suffix=True, takes=("text_column",)
)
