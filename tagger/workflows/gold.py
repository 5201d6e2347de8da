"""The labels that `evaluate` and `compare` score on."""

from collections.abc import Iterable, Sequence

from tagger.corpus.data import Inputs
from tagger.corpus.labels.reader import is_from_checking, read_labels
from tagger.corpus.selection import Selection
from tagger.corpus.where import keep_where
from tagger.errors import TaggerError
from tagger.features import expand_features
from tagger.records import Record
from tagger.studies.comparison import unseen_by
from tagger.studies.systems import System
from tagger.support.progress import some_of, warn


def read_gold(
    inputs: Inputs,
    selection: Selection,
    systems: Sequence[System],
    features: Iterable[str] | None,
    *,
    split: str | None,
    interviewees: bool,
    unseen: bool,
) -> list[Record]:
    named = expand_features(features or ())
    items = read_labels(inputs, selection, feature=named[0] if len(named) == 1 else None)
    if split:
        items = keep_where(items, {"split": split}, inputs)
    if interviewees and not (items := [item for item in items if item.role == "interviewee"]):
        raise TaggerError(f"{inputs}: no row names a speaker who is not an interviewer")
    if unseen:
        items = unseen_by(systems, items, inputs)
    if {"train"} < {item.column("split") for item in items}:
        warn(f"{inputs}: training rows are included, which flatters a trained model; see --split.")
    if partly := sum(not item.covers for item in items):
        warn(f"{inputs}: {partly:,} text(s) are partly checked, which hides misses.")
    taggers = {item.column("tagged_by") for item in items if not is_from_checking(item)}
    if names := sorted(filter(None, taggers)):
        warn(
            f"{inputs}: the labels are the output of {some_of(names)}. Unless you have corrected "
            "them, the scores measure agreement with that tagger, and not accuracy."
        )
    return items
