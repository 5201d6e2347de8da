"""Any data as a stream of records, with their saved tags, metadata and filters."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, tee
from pathlib import Path
from typing import Any

from tagger.corpus.account import Account, FileAccount
from tagger.corpus.data import IN_MEMORY, Data, Inputs
from tagger.corpus.formats.jsonl import text_of, value_at
from tagger.corpus.formats.tables import parse_number
from tagger.corpus.inputs import InputFiles
from tagger.corpus.labels.stored import (
    TEXT_COLUMN,
    assumed_covers,
    has_tags,
    parse_tags,
    states_covers,
)
from tagger.corpus.listing import list_files
from tagger.corpus.metadata import Metadata, metadata_files
from tagger.corpus.selection import Selection
from tagger.corpus.speakers.wording import name_key
from tagger.corpus.unused_options import unused_options, warn_of_unused
from tagger.corpus.where import is_ambiguous, matching, parse_where
from tagger.errors import TaggerError
from tagger.records import Record, value_key
from tagger.support.atomic import refuse_to_replace_input
from tagger.support.progress import progress, some_of, warn

# With so many texts, most of the features that were looked for should have turned up.
_ENOUGH_TO_EXPECT_MOST = 500
_RECORDS_PER_UPDATE = 32
_LONG_TEXT = 10_000

Reread = Callable[[], Iterable[Record]]


class CorpusReader:
    """`usual` are the features of the model that made any tags which do not say what they cover.

    Without `with_tags`, saved tags stay unread among a record's fields. With `keep`, `account`
    holds each file's own account and that many of its records.
    """

    def __init__(
        self,
        data: Data | Inputs,
        selection: Selection,
        *,
        with_tags: bool = True,
        usual: Iterable[str] | None = None,
        leave_out: Path | None = None,
        keep: int | None = None,
    ) -> None:
        self.inputs, self.selection = Inputs.of(data), selection
        self.passed_over: list[Path] = []
        self.files = list_files(self.inputs.paths, leave_out, selection, self.passed_over)
        if leave_out:
            refuse_to_replace_input(leave_out, selection.metadata_paths)
        self.source = InputFiles(self.files, selection)
        self.broken = self.source.broken
        # Of the last time that the data was read to its end.
        self.account = Account(keep)
        self._interviewers = {value_key(name): name for name in selection.interviewer}
        self._unmet = {
            value_key(name): name for name in (*selection.speakers, *selection.interviewer)
        }
        self.left_out: Counter[str] = Counter()
        self._with_tags, self._usual = with_tags, usual
        self.conditions = parse_where(selection.where)
        # These get a warning, unless the command has another input that uses them.
        self.unused_options = unused_options(self.files, selection)
        self._metadata = Metadata([*metadata_files(self.inputs.paths), *selection.metadata_paths])

    @property
    def is_repeatable(self) -> bool:
        return all(file.is_file() for file in self.files)

    def records(self) -> Iterator[Record]:
        """Those that `where` keeps."""
        is_held = is_ambiguous(self.conditions) and not self.is_repeatable
        return self.selected(list(self.unselected()).__iter__ if is_held else self.unselected)

    def selected(self, source: Reread) -> Iterator[Record]:
        """The same, for records that were read some other way."""
        return (record for record, is_match in self.matches(source) if is_match)

    def matches(self, source: Reread) -> Iterator[tuple[Record, bool]]:
        """Every record of `source` with its metadata, and whether `where` keeps it."""
        warn_of_unused(self.unused_options, self.inputs)
        self.unused_options = set()

        def read() -> Iterator[Record]:
            return map(self._described, source())

        for record, is_match in matching(read(), self.conditions, self.inputs, read):
            self._metadata.expect_row(record, of_interviewers=self.selection.interviewers)
            if not is_match:
                self.left_out["by --where"] += 1
            yield record, is_match
        self._metadata.warn_of_missing_rows()
        if self._unmet:
            warn(f"{self.inputs}: no speaker is called {some_of(self._unmet.values())}.")

    def summary(self) -> str:
        """One line on what was read and what was left out."""
        causes = [f"{count:,} {cause}" for cause, count in self.left_out.items()]
        return self.account.sentence() + (
            f" Texts left out: {', '.join(causes)}." if causes else ""
        )

    def has_column(self, name: str) -> bool:
        return any(self._described(record).column(name) for record in self.unselected())

    def counted(self, source: Reread | None = None) -> Iterator[Record]:
        """Those of `records`, or of `source`, that a study counts as its corpus."""
        records = self.selected(source) if source else self.records()
        return _with_tweets_sampled(filter(self._counts, records), self.selection)

    def nothing_to_count(self) -> TaggerError:
        causes = "".join(f"; {count:,} left out {cause}" for cause, count in self.left_out.items())
        return TaggerError(f"{self.inputs}: no text with a word to count{causes}")

    def _counts(self, record: Record) -> bool:
        if not self.selection.interviewers and record.role == "interviewer":
            cause = "of interviewers and bystanders"
        elif record.is_heading:
            cause = "of titles and headings"
        elif _proportion(record, self.inputs) < self.selection.min_proportion:
            cause = "under the TwitterAAE proportion"
        elif "generation_format" in record.fields and record.column("status") != "ok":
            cause = f"generated as {record.column('status')}"
        else:
            return True
        self.left_out[cause] += 1
        return False

    def _described(self, record: Record) -> Record:
        if self._unmet or self._interviewers:
            names = {value_key(record.speaker), value_key(name_key(record.speaker))}
            for name in names:
                self._unmet.pop(name, None)
            if not names.isdisjoint(self._interviewers):
                others = {k: v for k, v in record.fields.items() if k.lower() != "role"}
                record = replace(record, fields={**others, "role": "interviewer"})
        about = self._metadata.about(record)
        if record.about:
            about = {**record.about, **about}
        return replace(record, about=about) if about else record

    def unselected(self) -> Iterator[Record]:
        """Every record with its saved tags, but with no metadata."""
        account = Account(self.account.keep)
        keep = account.keep or 0
        if self.inputs.rows:
            own = FileAccount(IN_MEMORY)
            records = self._with_saved_tags(IN_MEMORY, self._in_memory, is_repeatable=True)
            yield from own.counting(records, self._described, keep)
            account.add(own)
        for path, read in self.source.each():
            own = FileAccount(str(path))
            records = self._with_saved_tags(path, read, is_repeatable=path.is_file())
            yield from own.counting(records, self._described, keep)
            file = self.source.current
            assert file is not None
            own.format, own.layout = file.format, file.remarks.layout
            own.passed_over, own.bad_records = file.remarks.passed_over, file.remarks.bad_records
            account.add(own)
        account.passed_over["broken file(s)"] = len(self.broken)
        account.passed_over["file(s) of other kinds"] = len(self.passed_over)
        self.account = account

    def _in_memory(self) -> Iterator[Record]:
        for number, row in enumerate(self.inputs.rows, 1):
            yield row if isinstance(row, Record) else self._of_row(row, number)

    def _of_row(self, row: Mapping[str, Any], number: int) -> Record:
        column = self.selection.text_column or "text"
        is_missing = row.get(column, "") is None
        return Record("" if is_missing else text_of(row, column, IN_MEMORY, number), row)

    def _with_saved_tags(
        self, name: object, read: Reread, *, is_repeatable: bool
    ) -> Iterator[Record]:
        """What old tags cover follows from their whole file, so such a file is read twice."""
        if not self._with_tags:
            yield from read()
            return
        parsed, assumed = _parsed(name, read()), None
        while (record := next(parsed, None)) is not None:
            if _is_unstated(record):
                if assumed is None and is_repeatable:
                    assumed = self._assume(name, _parsed(name, read()))
                elif assumed is None:
                    parsed, rest = tee(parsed)
                    assumed = self._assume(name, chain([record], rest))
                record = replace(record, covers=assumed)
            yield record

    def _assume(self, name: object, records: Iterable[Record]) -> frozenset[str]:
        found: set[str] = set()
        texts = 0

        def noting() -> Iterator[Record]:
            nonlocal texts
            for record in filter(_is_unstated, records):
                texts += 1
                found.update(record.mentions)
                yield record

        assumed = assumed_covers(noting(), self._usual)
        if texts >= _ENOUGH_TO_EXPECT_MOST and len(assumed - found) > len(assumed) / 2:
            warn(
                f"{name}: the saved tags do not say what was looked for, and hold no instance of "
                f"{len(assumed - found)} features. If those were not looked for, their zeros are "
                "false: give the --model or --features that made the tags, or --retag."
            )
        return assumed


def with_progress(
    records: Iterable[Record], readers: Sequence[CorpusReader], what: str, *, hidden: bool = False
) -> Iterator[Record]:
    """Nobody knows how many texts there are, so the time left is judged by the files' bytes."""
    sizes = [reader.source.size for reader in readers]
    if not sizes or None in sizes:
        yield from progress(records, what, "texts", disable=hidden)
        return
    style = "{desc}: {percentage:3.0f}%|{bar}| {n_fmt}B of {total_fmt}B{postfix}, {remaining} left"
    total = sum(size or 0 for size in sizes)
    with progress(
        None, what, "B", total=total, unit_scale=True, bar_format=style, disable=hidden
    ) as bar:
        number = 0
        for number, record in enumerate(records, 1):
            if number % _RECORDS_PER_UPDATE == 0 or len(record.text) > _LONG_TEXT:
                bar.set_postfix_str(f"{number:,} texts", refresh=False)
                bar.update(sum(reader.source.position for reader in readers) - bar.n)
            yield record
        bar.set_postfix_str(f"{number:,} texts", refresh=False)
        bar.update(sum(reader.source.position for reader in readers) - bar.n)


def share_conditions(readers: Sequence[CorpusReader]) -> None:
    """Among unlike corpora, each `where` condition applies to those that have its column,
    and each reading option to those that it means something for."""
    for reader in readers:
        reader.unused_options.intersection_update(*(other.unused_options for other in readers))
    for condition in list(readers[0].conditions):
        lacking = [r for r in readers if r.is_repeatable and not r.has_column(condition.column)]
        for reader in lacking if len(lacking) < len(readers) else ():
            reader.conditions.remove(condition)
            warn(f"{reader.inputs} lacks the column of {condition}, so all of it is counted.")


def _is_unstated(record: Record) -> bool:
    return not record.covers and has_tags(record.fields) and not states_covers(record)


def _parsed(name: object, records: Iterable[Record]) -> Iterator[Record]:
    for number, record in enumerate(records, 1):
        try:
            is_unread = has_tags(record.fields) and not record.covers
            if is_unread and (column := record.fields.get(TEXT_COLUMN)):
                record = replace(record, text=value_at(record.fields, str(column)) or record.text)
            yield parse_tags(record) if is_unread else record
        except ValueError as error:
            place = f"record {number}" + (f" ({record.place})" if record.place else "")
            raise TaggerError(f"{name}, {place}: {error}") from error


def _proportion(record: Record, name: object) -> float:
    stated = record.column("aa_proportion")
    try:
        return parse_number(stated or 1)
    except ValueError as error:
        raise TaggerError(f"{name}: aa_proportion must be a number, not {stated!r}") from error


def _with_tweets_sampled(records: Iterable[Record], selection: Selection) -> Iterator[Record]:
    """Reservoir sampling, since TwitterAAE's files hold tens of millions of rows."""
    size, rng = selection.tweets, random.Random(selection.seed)
    reservoir: list[Record] = []
    seen = 0
    for record in records:
        if size is None or not record.column("aa_proportion"):
            yield record
            continue
        seen += 1
        if len(reservoir) < size:
            reservoir.append(record)
        elif (place := rng.randrange(seen)) < size:
            reservoir[place] = record
    yield from reservoir
