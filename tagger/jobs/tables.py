"""Tagged records as a table: a row per text, or a concordance with a row per tag."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from tagger.corpus.tables import column_key

Record = Mapping[str, Any]

CONCORDANCE_COLUMNS = ("left", "anchor", "right", "feature", "score", "speaker", "time")
_CONTEXT_CHARACTERS = 200
_NOT_IN_CONCORDANCE = ("spans", "lines", "start_time")


def feature_counts(record: Record, features: Sequence[str]) -> dict[str, int | None]:
    """`n_FEATURE` columns. An LLM's yes counts as one, and its unusable reply as nothing known."""
    counts = Counter(span["feature"] for span in record["spans"])
    answers = record.get("answers") if "replies" in record else None
    if answers is None:
        return {f"n_{name}": counts[name] for name in features}
    return {f"n_{n}": None if answers.get(n) is None else int(answers[n]) for n in features}


def text_rows(records: Iterable[Record], features: Sequence[str]) -> Iterator[Record]:
    return ({**record, **feature_counts(record, features)} for record in records)


def concordance_rows(tagged: Iterable[tuple[str, Record]]) -> Iterator[Record]:
    """The record's other fields follow, with `input_` before a name that is one of ours."""
    for text, record in tagged:
        others = {
            f"input_{key}" if key in CONCORDANCE_COLUMNS and key != "speaker" else key: value
            for key, value in record.items()
            if key not in _NOT_IN_CONCORDANCE and value != text
        }
        for span in record["spans"]:
            start, end = span["start"], span["end"]
            cells = (
                text[max(0, start - _CONTEXT_CHARACTERS) : start].strip(),
                text[start:end],
                text[end : end + _CONTEXT_CHARACTERS].strip(),
                span["feature"],
                span["score"],
                next(
                    (value for key, value in record.items() if column_key(key) == "speaker"), None
                ),
                record.get("start_time"),
            )
            yield dict(zip(CONCORDANCE_COLUMNS, cells, strict=True)) | others
