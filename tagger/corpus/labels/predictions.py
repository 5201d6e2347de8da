"""Sentence-level predictions: our logs, and any table with text, gold and prediction."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, fields, replace
from functools import lru_cache, partial
from itertools import compress, groupby
from pathlib import Path
from typing import Any

from tagger.corpus.data import Data, GivenRow, Inputs
from tagger.corpus.formats.jsonl import text_of, write_objects
from tagger.corpus.formats.rows import JSONL_SUFFIXES
from tagger.corpus.formats.tables import TABLE_SUFFIXES, column_key
from tagger.corpus.labels.answers import feature_in_name, parse_yes_no
from tagger.corpus.labels.row_files import parsed_files
from tagger.corpus.reader import CorpusReader
from tagger.corpus.selection import Selection
from tagger.errors import TaggerError
from tagger.records import Record, Result

FORMAT_VERSION = 1

_ANSWERS = ("gold", "prediction")
_NO_ANSWER = ("", "none", "null", "na", "n/a", "nan")
# How Porwal et al.'s files name their two tasks.
_TASK_WORDS = {"be": "habitual_be", "negation": "negative_concord"}


@dataclass(frozen=True)
class Prediction:
    """One answer. Rows stand in the order in which the system saw them."""

    system: str
    feature: str | None
    text: str
    gold: bool
    prediction: bool | None
    informal: bool | None = None
    fold: str | None = None
    run: str | None = None
    batch: str | None = None
    position: int | None = None
    batch_size: int | None = None
    example_order: str | None = None
    # "random" only where the items are known to have been shuffled, and "unknown" where the
    # rows have been taken out of their order, or some between them left out.
    item_order: str = "given"
    # Which order experiment the row belongs to, if any.
    experiment: str | None = None
    probability: float | None = None
    stop: str | None = None
    reply: str | None = None

    @property
    def run_key(self) -> tuple[object, ...]:
        """The same for all the rows of one pass over the items."""
        condition = self.experiment, self.example_order, self.batch_size
        return self.system, self.feature, *condition, self.run


def predictions_of(
    system: str, feature: str, items: Sequence[Record], results: Sequence[Result], **same: Any
) -> Iterator[Prediction]:
    """A row for each item whose label is sure. `same` holds fields that all rows share."""
    for item, result in zip(items, results, strict=True):
        gold = item.has(feature)
        if gold is not None:
            carried = {key: item.fields[key] for key in ("informal", "fold") if key in item.fields}
            carried["probability"] = (result.scores or {}).get(feature)
            details = _optional_fields({**carried, **(result.replies or {}).get(feature, {})})
            yield Prediction(
                system, feature, item.text, gold, result.has(feature), **details | same
            )


def write_predictions(path: Path, predictions: Iterable[Prediction]) -> None:
    write_objects(path, ({"log_format": FORMAT_VERSION, **asdict(row)} for row in predictions))


def is_predictions_file(name: str) -> bool:
    return name.lower().endswith((*TABLE_SUFFIXES, *JSONL_SUFFIXES, ".parquet"))


def read_predictions(
    data: Data | Inputs,
    selection: Selection | None = None,
    *,
    informal_column: str | None = None,
    feature: str | None = None,
) -> list[Prediction]:
    """`feature` is for rows that name none; failing that, the file's name may.

    Where rows are left out from among others, the order of those others becomes unknown.
    """
    reader = CorpusReader(data, selection or Selection())
    text_column = reader.selection.text_column or "text"
    parse = partial(_parse, text_column, informal_column, feature)
    records: list[Record] = []
    rows: list[Prediction] = []
    for pairs, is_whole in parsed_files(reader, [text_column, *_ANSWERS], parse):
        records += [record for record, _ in pairs]
        rows += [row if is_whole else replace(row, item_order="unknown") for _, row in pairs]
    if not rows:
        raise TaggerError(f"{reader.inputs}: no prediction is there")
    return _kept(rows, [is_match for _, is_match in reader.matches(records.__iter__)])


def _kept(rows: Sequence[Prediction], is_kept: Sequence[bool]) -> list[Prediction]:
    """A run keeps its order if what is left of it is one stretch, in the file and in each batch."""
    runs: defaultdict[object, list[int]] = defaultdict(list)
    batches: defaultdict[object, list[int]] = defaultdict(list)
    for index, row in enumerate(rows):
        runs[row.run_key].append(index)
        batches[row.run_key, row.fold, row.batch].append(index)
    as_asked = (sorted(own, key=lambda i: rows[i].position or 0) for own in batches.values())
    broken = {
        rows[indices[0]].run_key
        for indices in (*runs.values(), *as_asked)
        if sum(kept for kept, _ in groupby(indices, is_kept.__getitem__)) > 1
    }
    return [
        replace(row, item_order="unknown") if row.run_key in broken else row
        for row in compress(rows, is_kept)
    ]


def _parse(
    text_column: str,
    informal_column: str | None,
    feature: str | None,
    path: Path,
    number: int,
    row: GivenRow,
) -> tuple[Record, Prediction]:
    given = row.fields if isinstance(row, Record) else row
    cells = {column_key(key): value for key, value in given.items()}
    text = text_of(cells, text_column, str(path), number)
    for column in filter(None, (*_ANSWERS, informal_column)):
        if column_key(column) not in cells:
            raise ValueError(f"no column {column!r}; found: {', '.join(cells)}")
    if str(cells.get("log_format", FORMAT_VERSION)) != str(FORMAT_VERSION):
        raise ValueError(f"log format {cells['log_format']!r} needs a newer aave-tagger")
    informal = cells.get(column_key(informal_column or "informal"))
    return Record(text, cells), Prediction(
        system=str(cells.get("system") or path.stem),
        feature=cells.get("feature") or feature or _feature_of_file(path),
        text=text,
        gold=parse_yes_no(cells["gold"], "gold"),
        prediction=_yes_no_or_none(cells["prediction"], "prediction"),
        **_optional_fields(cells | {"informal": informal}),
    )


def _yes_no_or_none(cell: object, column: str) -> bool | None:
    return None if str(cell).strip().lower() in _NO_ANSWER else parse_yes_no(cell, column)


def _optional_fields(record: Mapping[str, Any]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name in (field.name for field in fields(Prediction)[5:]):
        value = record.get(name)
        if value is None or value == "":
            continue
        if name == "informal":
            found[name] = _yes_no_or_none(value, name)
        elif name in ("position", "batch_size", "probability"):
            try:
                found[name] = float(value) if name == "probability" else int(float(value))
            except (ValueError, TypeError, OverflowError) as error:
                raise ValueError(f"{name} must be a number, not {value!r}") from error
        else:
            found[name] = value if name == "reply" else str(value).strip()
    return found


@lru_cache(maxsize=64)
def _feature_of_file(path: Path) -> str | None:
    with suppress(ValueError):
        return feature_in_name(path)
    return next(
        (_TASK_WORDS[w] for w in column_key(path.stem).split("_") if w in _TASK_WORDS), None
    )
