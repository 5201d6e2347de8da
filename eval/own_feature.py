"""A feature of one's own, learnt from 110 labelled rows, as the docs' Markdown.

    python eval/own_feature.py DATA [--model M] [--split dev] [--set KEY=VALUE]

The feature is *ain't* for *didn't* under a name that no model knows, and the config is the one in
docs/how-to/training.md. Cross-validation leaves the weights alone and takes three times as long,
so it is off unless you add `--set new_feature_folds=3`.
"""

import csv
import json
import random
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import tagger
from tagger import Record, Span, Tagger
from tagger.cli.options import Overrides
from tagger.cli.running import run_script
from tagger.grammar.words import WORD, fold
from tagger.report.tables import Number
from tagger.training.card import markdown_table

LABELLED_AS, OWN_NAME = "aint_for_didnt", "past_aint"
CUES = ["ain't", "aint"]
POSITIVES, NEGATIVES = 29, 81


def main(
    data: Path,
    model: str = "default",
    split: str = "test",
    seed: int = 1,
    overrides: Overrides = None,
) -> None:
    """`--seed` draws the 110 rows."""
    rows = _draw_rows(list(tagger.read(data / "labels/wide-train.jsonl")), seed)
    gold = [_renamed(item) for item in tagger.read(data / f"labels/wide-{split}.jsonl")]
    start = tagger.load(model)
    with tempfile.TemporaryDirectory() as folder:
        adapted = tagger.load(_train(model, rows, Path(folder), overrides or []))
        cued = [item for item in gold if _has_cue(item.text)]
        others = f"The other {len(start.features)} features"
        before = _scored(gold, start, start.features)
        scores = {
            f"The new feature, on the {len(cued)} texts with a cue word": _scored(
                cued, adapted, [OWN_NAME]
            ),
            f"The new feature, on all {len(gold):,} texts": _scored(gold, adapted, [OWN_NAME]),
            f"{others}, before": before,
            f"{others}, after": _scored(gold, adapted, start.features),
        }
    header = [f"Starting from `{before['tagged_by'][0]}`", "Precision", "Recall", "F1", "Instances"]
    print(markdown_table(header, [[title, *_cells(s)] for title, s in scores.items()]))


def _has_cue(text: str) -> bool:
    return any(fold(word) in CUES for word in WORD.findall(text))


def _draw_rows(items: Sequence[Record], seed: int) -> list[Record]:
    """As someone would who searched for the cue words and labelled the clear cases."""
    clear = [
        item
        for item in items
        if _has_cue(item.text) and all(span.feature != LABELLED_AS for span in item.unsure)
    ]
    rng = random.Random(seed)
    positives = rng.sample([item for item in clear if item.has(LABELLED_AS)], POSITIVES)
    return positives + rng.sample([item for item in clear if not item.has(LABELLED_AS)], NEGATIVES)


def _train(model: str, rows: Sequence[Record], folder: Path, overrides: Sequence[str]) -> Path:
    labels, config, output = folder / "mine.csv", folder / "mine.yaml", folder / "model"
    with labels.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(
            [("text", "label"), *((row.text, int(bool(row.has(LABELLED_AS)))) for row in rows)]
        )
    source = {"path": labels.name, "feature": OWN_NAME, "cues": CUES}
    config.write_text(json.dumps({"train": [source], "new_feature_folds": 0}), encoding="utf-8")
    tagger.train(config, output, model=model, overrides=overrides)
    return output


def _renamed(item: Record) -> Record:
    def renamed(spans: Sequence[Span]) -> tuple[Span, ...]:
        return tuple(replace(s, feature=OWN_NAME) if s.feature == LABELLED_AS else s for s in spans)

    covers = item.covers | {OWN_NAME}
    return replace(item, spans=renamed(item.spans), unsure=renamed(item.unsure), covers=covers)


def _scored(items: Sequence[Record], model: Tagger, features: Sequence[str]) -> dict[str, Any]:
    return tagger.evaluate(items, model=model, features=features, by=[]).to_dict()


def _cells(report: Mapping[str, Any]) -> list[object]:
    score = report["overall"]["anchor"]["plain"]["micro"]
    f1 = Number(score["f1"], 3, score["f1_interval"])
    precision, recall = Number(score["precision"], 3), Number(score["recall"], 3)
    return [precision, recall, f1, f"{score['support']:,.0f}"]


if __name__ == "__main__":
    run_script(main)
