"""A record's tags or labels as a row holds them: the one reader and the one writer."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from tagger.corpus.formats.tables import from_cell, number_or_nan
from tagger.corpus.labels.answers import parse_yes_no
from tagger.corpus.labels.marked import parse_marked
from tagger.corpus.labels.spans import parse_spans, span_record
from tagger.features import abbreviate_features, all_features, expand_features, feature_sets
from tagger.records import Record

FORMAT_VERSION = 1
TAG_FIELDS = ("spans", "rejected", "covers", "tagged_by")
# Names the column that was tagged, in a row whose `text` is another.
TEXT_COLUMN = "text_column"
_LLM_FIELDS = ("answers", "replies")


def check_version(row: Mapping[str, Any]) -> None:
    """A row that names no `label_format` is of version 1."""
    stated = row.get("label_format")
    if stated not in (None, "") and str(stated) not in (f"{FORMAT_VERSION}", f"{FORMAT_VERSION}.0"):
        raise ValueError(f"label format {stated!r} needs a newer aave-tagger")


def has_tags(row: Mapping[str, Any]) -> bool:
    return isinstance(from_cell(row.get("spans")), list)


def states_covers(record: Record) -> bool:
    return record.answers is not None or record.fields.get("covers") not in (None, "")


def parse_tags(record: Record, *, as_labels: bool = False) -> Record:
    """The record with what its `spans` or `marked` field says. A fault is a ValueError.

    As labels, a span's score is its `target`, and a tagger's confidence is left behind.
    """
    row, text = record.fields, record.text
    check_version(row)
    if "spans" in row:
        score_key = "target" if as_labels else "score"
        spans, unsure = parse_spans(from_cell(row["spans"]), text, score_key)
    else:
        text, spans, unsure = parse_marked(str(row["marked"]))
    answers, replies = _llm_answers(row)
    return Record(
        text,
        row,
        tuple(spans),
        tuple(unsure),
        tuple(parse_spans(from_cell(row.get("rejected") or []), text)[0]),
        answers,
        replies,
        covers=_covers(row) if answers is None else frozenset(answers),
        model=None if as_labels else row.get("tagged_by") or None,
        about=record.about,
    )


def assumed_covers(records: Iterable[Record], usual: Iterable[str] | None = None) -> frozenset[str]:
    """What a file's records cover where they do not say: `usual`, and all that they mention.

    Without `usual` it is the standard set, unless the file is only about features of its own.
    A table's `n_FEATURE` columns say what was counted, and so take the place of either.
    """
    mentioned: set[str] = set()
    columns: set[str] = set()
    for record in records:
        if not states_covers(record):
            mentioned |= record.mentions
            columns.update(record.fields)
    if counted := {name for name in all_features() if f"n_{name}" in columns}:
        usual = counted
    elif usual is None:
        is_own = mentioned and mentioned.isdisjoint(all_features())
        usual = () if is_own else feature_sets()["standard"]
    return frozenset({*usual, *mentioned})


def is_checked(record: Record) -> bool:
    return parse_yes_no(record.fields.get("checked", 1) or 0, "checked")


def awaits_checking(record: Record) -> bool:
    return "stratum" in record.fields and not is_checked(record)


def as_label(record: Record) -> Record:
    """With its weight. A sample's row holds the tagger's own tags until someone checks it."""
    if awaits_checking(record):
        record = replace(record, covers=frozenset())
        if "reviewer" not in record.fields:
            record = replace(record, spans=(), unsure=record.spans + record.unsure)
    return replace(record, weight=_weight(record.column("weight")))


def to_row(record: Record) -> dict[str, Any]:
    """Its fields, with its tags or labels in place of any that those held."""
    row = dict(record.fields)
    if "spans" in row:
        is_llms = all(name in row for name in _LLM_FIELDS)
        for name in (*TAG_FIELDS[1:], *(_LLM_FIELDS if is_llms else ())):
            row.pop(name, None)
    if record.model is None:
        row.pop("marked", None)
        row["text"] = record.text
        row["spans"] = [span_record(span) for span in record.spans]
        row["spans"] += [span_record(span) | {"unsure": True} for span in record.unsure]
        row["rejected"] = [span_record(span) for span in record.rejected]
    else:
        row["spans"] = [span.to_json() for span in record.spans]
    if record.answers is not None:
        row["answers"], row["replies"] = dict(record.answers), dict(record.replies or {})
    row["covers"] = list(abbreviate_features(record.covers))
    if record.model is not None:
        row["tagged_by"] = record.model
    return row


def _llm_answers(row: Mapping[str, Any]) -> tuple[Any, Any]:
    """A data set's own `answers`, as in question answering, come without `replies`."""
    answers, replies = (from_cell(row.get(name)) for name in _LLM_FIELDS)
    if not (isinstance(answers, dict) and isinstance(replies, dict)):
        return None, None
    if not all(answer is None or isinstance(answer, bool) for answer in answers.values()):
        raise ValueError("each of an LLM's `answers` must be true, false or null")
    return answers, replies


def _covers(row: Mapping[str, Any]) -> frozenset[str]:
    names = from_cell(row.get("covers")) or ""
    if not isinstance(names, list | str):
        raise ValueError("`covers` must be a list of features")
    return _feature_set(names if isinstance(names, str) else ",".join(map(str, names)))


@lru_cache(maxsize=256)
def _feature_set(names: str) -> frozenset[str]:
    """Cached, so that a corpus's records share one set."""
    return frozenset(expand_features(names))


def _weight(cell: str) -> float:
    weight = number_or_nan(cell or 1)
    if not 0 <= weight < math.inf:
        raise ValueError(f"weight must be a number of 0 or more, not {cell!r}")
    return weight
