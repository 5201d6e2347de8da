"""Labelled texts: anchors in `spans` or marked text, or sentence-level answers in a table."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from tagger.corpus.data import Data, GivenRow, Inputs
from tagger.corpus.formats.jsonl import text_of
from tagger.corpus.formats.tables import column_key
from tagger.corpus.labels.answers import LABEL_COLUMNS, parse_answers, parse_yes_no
from tagger.corpus.labels.row_files import parsed_files
from tagger.corpus.labels.stored import (
    as_label,
    assumed_covers,
    awaits_checking,
    check_version,
    parse_tags,
    states_covers,
)
from tagger.corpus.reader import CorpusReader
from tagger.corpus.selection import Selection
from tagger.errors import TaggerError
from tagger.features import feature_sets
from tagger.records import Record
from tagger.support.progress import warn

_TEXT_COLUMNS = ("text", "marked", "example", "sentence")


def read_labels(
    data: Data | Inputs,
    selection: Selection | None = None,
    *,
    feature: str | None = None,
    usual: Iterable[str] | None = None,
) -> list[Record]:
    """`feature` names what a sentence-level `label` column is about; the file's name can too.

    `usual` are the features that anchors cover where they do not say, if not the standard ones.
    """
    reader = CorpusReader(data, selection or Selection())
    column = reader.selection.text_column
    columns = [column] if column else _TEXT_COLUMNS
    parse = partial(_parsed, [column_key(column) for column in columns], feature)
    files = parsed_files(reader, columns, parse)
    if not (records := [record for pairs, _ in files for record in _covered(pairs, usual)]):
        raise TaggerError(f"{reader.inputs}: no labelled text is there")
    selected = list(reader.selected(records.__iter__))
    _warn_of_unread_answers(selected, reader.inputs)
    return selected


def is_from_checking(record: Record) -> bool:
    """Whether it is a row of a sample or of a review, which keeps its corpus's columns."""
    return "checked" in record.fields or "reviewer" in record.fields


def _warn_of_unread_answers(records: Sequence[Record], inputs: Inputs) -> None:
    """Tagging a labelled table adds `spans`, which would then pass for its labels."""
    anchored = [r for r in records if r.answers is None and not is_from_checking(r)]
    for column in LABEL_COLUMNS:
        if count := sum(column in record.fields for record in anchored):
            warn(
                f"{inputs}: the column `{column}` is ignored in {count:,} row(s), whose anchors "
                f"are read as the labels instead. If a tagger added the anchors, remove the "
                f"column `spans` to use `{column}`."
            )


def _parsed(
    text_keys: Sequence[str], feature: str | None, path: Path, number: int, row: GivenRow
) -> tuple[Record, bool]:
    """The record, and whether it says what it covers."""
    if isinstance(row, Record) and (row.covers or row.mentions):
        return _own_record(row), True
    given = {**row.fields, text_keys[0]: row.text} if isinstance(row, Record) else row
    fields = {column_key(key): value for key, value in given.items()}
    text_key = next((key for key in text_keys if key in fields), text_keys[0])
    record = _parse(Record(text_of(fields, text_key, str(path), number), fields), path, feature)
    return as_label(record), states_covers(record) or awaits_checking(record)


def _own_record(record: Record) -> Record:
    """A tagger's scores are not training targets."""
    spans = tuple(replace(span, score=1.0) for span in record.spans)
    return replace(record, spans=spans, model=None) if record.model else record


def _parse(record: Record, path: Path, feature: str | None) -> Record:
    if informal := record.column("informal"):
        parse_yes_no(informal, "informal")
    if "spans" in record.fields or "marked" in record.fields:
        return parse_tags(record, as_labels=True)
    check_version(record.fields)
    answers = parse_answers(record.fields, path, feature)
    return replace(record, answers=answers, covers=frozenset(answers))


def _covered(pairs: Sequence[tuple[Record, bool]], usual: Iterable[str] | None) -> list[Record]:
    assumed = assumed_covers((record for record, is_stated in pairs if not is_stated), usual)
    # A review that names no features showed its reviewer all of the standard ones.
    reviewed = assumed | frozenset(feature_sets()["standard"])
    return [
        record
        if is_stated
        else replace(record, covers=reviewed if "reviewer" in record.fields else assumed)
        for record, is_stated in pairs
    ]
