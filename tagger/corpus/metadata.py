"""Tables about speakers and files, such as CORAAL's, joined to each record."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path

from tagger.corpus.coraal.names import derived_columns
from tagger.corpus.formats.tables import TableReader
from tagger.records import Record, field_key, value_key
from tagger.support.progress import some_of, warn

_SPEAKER_COLUMNS = ("CORAAL.Spkr", "speaker", "user")
_FILE_COLUMNS = ("CORAAL.File", "file")
# The first is the one that a table without any of them is told to have.
_KEY_COLUMNS = ("speaker", *_SPEAKER_COLUMNS, *_FILE_COLUMNS)
_SUFFIX = re.compile(r"\.[a-z][a-z0-9]{1,7}(\.gz|\.zst)?$")


def metadata_files(inputs: Iterable[Path]) -> list[Path]:
    """CORAAL's metadata tables inside the input folders."""
    found = (file for path in inputs if path.is_dir() for file in path.rglob("*_metadata_*.txt"))
    return sorted(file for file in found if not file.name.startswith("."))


def _file_keys(file: str) -> list[str]:
    """A table and a record may each name a file with its folder, its suffix or neither."""
    whole = value_key(file).replace("\\", "/")
    name = whole.rpartition("/")[2]
    return list(dict.fromkeys([whole, name, _SUFFIX.sub("", name)]))


class Metadata:
    def __init__(self, paths: Sequence[Path]) -> None:
        self._paths = paths
        self._rows: dict[tuple[str, str], dict[str, str]] = {}
        self._by_speaker = self._by_file = False
        self._without_row: dict[str, None] = {}
        self._unused: dict[str, str] = {}
        for path in paths:
            self._read(TableReader(path, _KEY_COLUMNS))
        self._look_up = lru_cache(maxsize=4096)(self._find)

    def about(self, record: Record) -> Mapping[str, str]:
        """The tables' columns, and over them what CORAAL's names say.

        Every speaker has a name, so one coding of gender and age group then covers them all.
        """
        return self._look_up(*_names(record))[0]

    def expect_row(self, record: Record, *, of_interviewers: bool) -> None:
        is_expected = self._paths and (of_interviewers or record.role != "interviewer")
        if is_expected and not record.is_heading and (missing := self._look_up(*_names(record))[1]):
            self._without_row[missing] = None

    def warn_of_missing_rows(self) -> None:
        if self._without_row:
            tables = some_of((path.name for path in self._paths), 3)
            unused = some_of(self._unused.values())
            hint = f" Its rows for {unused} match nobody: spell names as `inspect` lists them."
            warn(
                f"The metadata ({tables}) has no row for {some_of(self._without_row)}."
                + (hint if unused else "")
            )

    def _read(self, table: TableReader) -> None:
        speaker, file = (
            next(filter(None, map(table.find, names)), "")
            for names in (_SPEAKER_COLUMNS, _FILE_COLUMNS)
        )
        stated: dict[tuple[str, str], dict[str, str]] = {}
        for number, row in table:
            values = {field_key(k): v.strip() for k, v in row.items() if k not in (speaker, file)}
            who, files = value_key(row.get(speaker, "")), _file_keys(row.get(file, ""))
            if not (who or files[0]):
                continue
            if stated.setdefault((who, files[0]), values) != values:
                named = row.get(speaker) or row[file]
                warn(f"{table.name}, line {number}: this row replaces an earlier one for {named}.")
            self._by_speaker, self._by_file = (
                self._by_speaker or bool(who),
                self._by_file or not who,
            )
            for where in files:
                self._rows.setdefault((who, where), {}).update(values)
            if who:  # what is known of a speaker also serves for their other files
                self._unused[who] = row[speaker].strip()
                self._rows[who, ""] = values | self._rows.get((who, ""), {})

    def _find(self, speaker: str, file: str) -> tuple[dict[str, str], str]:
        """The columns, and the name that should have had a row."""
        who = value_key(speaker)
        self._unused.pop(who, None)

        def in_file(name: str) -> dict[str, str] | None:
            rows = (self._rows.get((name, key)) for key in _file_keys(file))
            return next((row for row in rows if row is not None), None)

        of_speaker, of_file = self._rows.get((who, "")), in_file("")
        missing = ""
        if self._by_speaker and of_speaker is None:
            missing = speaker or "texts with no speaker"
        elif self._by_file and of_file is None:
            missing = file or "texts with no file"
        columns = (of_file or {}) | (of_speaker or {}) | (in_file(who) or {})
        return columns | derived_columns(file, speaker), missing


def _names(record: Record) -> tuple[str, str]:
    file, colon, _ = record.column("id").partition(":")
    return record.speaker or record.column("user"), record.column("file") or (file if colon else "")
