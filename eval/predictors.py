"""How many exported tokens are valid, and how often each of their predictors is right, as Markdown.

python eval/predictors.py DATA

predictor-labels.jsonl is model-labelled: a model read each token with the codes that the
finder gave it, and corrected them. The finder was developed on training files only.

Its tokens were drawn from 6,000 random windows of the test files' interviewees, at random
within each variable. Only their windows are tagged here, and a token that is no longer found
is left out. A label without `predictors` is not a valid token. The columns that hold a word
of the corpus are stored as that word's CRC-32.
"""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import tagger
from tagger.cli.running import run_script
from tagger.corpus.formats.jsonl import read_objects
from tagger.report.tables import Cell, Number, count
from tagger.studies.contexts import PREDICTORS, VARIANTS, Context, find_contexts
from tagger.training.card import markdown_table

LABELS = Path(__file__).with_name("predictor-labels.jsonl")
WORD_COLUMNS = ("subject", "following", "lemma")

Label = Mapping[str, Any]


def stand_off(predictor: str, value: str) -> str:
    return f"{zlib.crc32(value.encode()):08x}" if value and predictor in WORD_COLUMNS else value


def main(data: Path) -> None:
    labels = [label for _, label in read_objects(LABELS)]
    pairs = list(_found_again(labels, _texts(data / "coraal", labels)))
    groups = [[pair for pair in pairs if pair[1].variable == name] for name in VARIANTS] + [pairs]
    valid = [
        [(label, token) for label, token in group if "predictors" in label] for group in groups
    ]
    rows: list[list[Cell]] = [
        ["Tokens", *(count(len(group)) for group in groups)],
        ["Valid", *(_share(["predictors" in label for label, _ in group]) for group in groups)],
    ]
    measures: dict[str, Sequence[str]] = {f"`{name}`": [name] for name in PREDICTORS}
    measures["Every predictor"] = PREDICTORS
    for measure, predictors in measures.items():
        rows.append([measure, *(_accuracy(group, predictors) for group in valid)])
    print(markdown_table(["", *(f"`{name}`" for name in VARIANTS), "All"], rows))


def _texts(corpus: Path, labels: Sequence[Label]) -> dict[str, str]:
    wanted = {label["id"] for label in labels}
    files = {name.partition(":")[0] for name in wanted}
    paths = sorted(path for path in corpus.rglob("*.txt") if path.stem in files)
    texts = {window.place: window.text for window in tagger.read(paths) if window.place in wanted}
    if missing := sorted(wanted - set(texts)):
        raise tagger.TaggerError(
            f"{corpus}: lacks {len(missing)} labelled windows, such as {missing[0]}"
        )
    return texts


def _found_again(
    labels: Sequence[Label], texts: Mapping[str, str]
) -> Iterator[tuple[Label, Context]]:
    found = find_contexts(tagger.load().tag(texts.values()), VARIANTS)
    tokens = {
        (name, token.variable, token.variant, token.start): token
        for name, contexts in zip(texts, found, strict=True)
        for token in contexts
    }
    for label in labels:
        if token := tokens.get((label["id"], label["variable"], label["variant"], label["start"])):
            yield label, token


def _accuracy(pairs: Sequence[tuple[Label, Context]], predictors: Sequence[str]) -> Number:
    """A column that is rightly empty is no hit, or it would be right for every other variable."""
    codes = (
        [(label["predictors"].get(p, ""), stand_off(p, getattr(token, p))) for p in predictors]
        for label, token in pairs
    )
    return _share([all(a == b for a, b in own) for own in codes if any(map(any, own))])


def _share(hits: Sequence[bool]) -> Number:
    return Number(sum(hits) / len(hits) if hits else None)


if __name__ == "__main__":
    run_script(main)
