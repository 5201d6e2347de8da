"""What a workflow takes as its data: paths, records, rows or a DataFrame."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from tagger.records import Record

Data = str | PathLike[str] | Iterable[str | PathLike[str] | Record | Mapping[str, Any]]

GivenRow = Record | Mapping[str, Any]
IN_MEMORY = "the data"
_EXPECTED = "data must be paths, a list of records or mappings, or a DataFrame"


@dataclass(frozen=True)
class Inputs:
    """One of the two is empty."""

    paths: list[Path]
    rows: list[GivenRow]

    @classmethod
    def of(cls, data: "Data | Inputs") -> "Inputs":
        if isinstance(data, Inputs):
            return data
        if isinstance(data, str | PathLike):
            return cls([Path(data).expanduser()], [])
        if isinstance(data, Mapping) or not isinstance(data, Iterable):
            raise TypeError(f"{_EXPECTED}; found a single {type(data).__name__}")
        entries: list[Any] = list(_frame_rows(data) if hasattr(data, "iloc") else data)
        if all(isinstance(entry, str | PathLike) for entry in entries):
            return cls([Path(entry).expanduser() for entry in entries], [])
        for entry in entries:
            if not isinstance(entry, Record | Mapping):
                raise TypeError(f"{_EXPECTED}; found {type(entry).__name__} among them")
        return cls([], entries)

    def __str__(self) -> str:
        return ", ".join(map(str, self.paths)) or IN_MEMORY


def _frame_rows(frame: Any) -> Iterator[dict[str, Any]]:
    """Through JSON, which turns numpy's values and pandas' missing ones into plain ones."""
    table = frame.to_frame("text") if frame.ndim == 1 else frame
    text = table.to_json(orient="records", double_precision=15, date_format="iso")
    yield from json.loads(text)
