"""Precision and recall of the contexts that are counted, with the default tagger, as Markdown.

python eval/contexts.py DATA

context-labels.jsonl is model-labelled. Its windows are `random.Random(0).sample(windows, 500)`
of the interviewees' windows in DATA/labels/test.jsonl, which are denser in AAE features than
running speech is.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import tagger
from tagger import Record, TaggerError
from tagger.cli.running import run_script
from tagger.corpus.formats.jsonl import read_objects
from tagger.report.tables import Cell, Number, count
from tagger.studies.contexts import VARIANTS, find_contexts
from tagger.training.card import markdown_table

LABELS = Path(__file__).with_name("context-labels.jsonl")


class Token(NamedTuple):
    window: str
    variable: str
    variant: str
    start: int


def main(data: Path) -> None:
    records = [record for _, record in read_objects(LABELS)]
    gold = {Token(r["id"], **context) for r in records for context in r["contexts"]}
    windows = _windows(data / "labels" / "test.jsonl", [record["id"] for record in records])
    found = set(_found(windows))
    rows = [
        [
            f"`{variable}`",
            *_scores(variable, [aae], gold, found),
            *_scores(variable, others, gold, found),
        ]
        for variable, (aae, *others) in VARIANTS.items()
    ]
    header = [
        "Variable",
        "AAE tokens",
        "Precision",
        "Recall",
        "Other tokens",
        "Precision",
        "Recall",
    ]
    print(markdown_table(header, rows))


def _windows(path: Path, ids: Sequence[str]) -> list[Record]:
    by_id = {item.place: item for item in tagger.read(path)}
    if missing := [name for name in ids if name not in by_id]:
        raise TaggerError(f"{path}: lacks {len(missing)} labelled windows, such as {missing[0]}")
    return [by_id[name] for name in ids]


def _found(windows: Sequence[Record]) -> Iterator[Token]:
    """A word that the test set calls unsure is neither a hit nor a miss."""
    results = tagger.load().tag(window.text for window in windows)
    for window, contexts in zip(windows, find_contexts(results, VARIANTS), strict=True):
        unsure = {(span.feature, span.start) for span in window.unsure}
        for c in contexts:
            if (c.variable, c.start) not in unsure:
                yield Token(window.place, c.variable, c.variant, c.start)


def _scores(
    variable: str, variants: Sequence[str], gold: set[Token], found: set[Token]
) -> list[Cell]:
    wanted, got = (
        {token for token in tokens if token.variable == variable and token.variant in variants}
        for tokens in (gold, found)
    )
    hits = len(wanted & got)
    return [
        count(len(wanted)),
        Number(hits / len(got) if got else None),
        Number(hits / len(wanted) if wanted else None),
    ]


if __name__ == "__main__":
    run_script(main)
