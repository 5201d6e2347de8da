"""The plain transformers pipeline on `export --transformers`, against `tag`, as the docs' Markdown.

    python eval/pipeline_export.py DATA [--model M] [--split dev]

The texts are the random samples of running text among the wide labels. No label is used.
"""

import tempfile
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from transformers import pipeline

import tagger
from tagger.cli.running import run_script
from tagger.grammar.words import WORD
from tagger.taggers.neural.kind import TrainedModel
from tagger.training.card import markdown_table
from tagger.training.for_pipeline import export_for_pipeline


def main(data: Path, model: str = "default", split: str = "test") -> None:
    sample = tagger.read(data / f"labels/wide-{split}.jsonl", where={"stratum": "uniform"})
    items = sorted(sample, key=lambda item: len(item.text))  # so that batches have little padding
    texts = [item.text for item in items]
    with tempfile.TemporaryDirectory() as folder:
        export_for_pipeline(TrainedModel(model), Path(folder) / "export")
        find = pipeline("token-classification", model=f"{folder}/export")
        piped = find(texts, batch_size=32)

    by_source: dict[str, Counter[str]] = {}
    for item, result, tokens in zip(items, tagger.load(model).tag(texts), piped, strict=True):
        by_source.setdefault(item.column("source"), Counter()).update(_compare(result, tokens))
    by_source = dict(sorted(by_source.items())) | {"all": sum(by_source.values(), Counter())}
    header = [
        "Source",
        "Texts",
        "Words with one feature",
        "Found",
        "Added",
        "Of which on inner sub-words or punctuation",
    ]
    print(markdown_table(header, [_row(name, counts) for name, counts in by_source.items()]))


def _compare(result: tagger.Result, tokens: list[dict[str, Any]]) -> dict[str, int]:
    tagged = {(span.start, span.feature) for span in result.spans}
    piped = {(token["start"], token["entity"]) for token in tokens}
    features_at = Counter(start for start, _ in tagged)
    single = {tag for tag in tagged if features_at[tag[0]] == 1}
    word_starts = {word.start() for word in WORD.finditer(result.text)}
    return {
        "texts": 1,
        "single": len(single),
        "found": len(single & piped),
        "added": len(piped - tagged),
        "stray": sum(start not in word_starts for start, _ in piped - tagged),
    }


def _row(name: str, counts: Mapping[str, int]) -> list[str]:
    """Shares are of the words with one feature, and a handful of those gives no share."""
    single = counts["single"]
    cells = [
        f"{counts[key]} ({counts[key] / single:.1%})" if single >= 20 else str(counts[key])
        for key in ("found", "added", "stray")
    ]
    return [name, f"{counts['texts']:,}", f"{single:,}", *cells]


if __name__ == "__main__":
    run_script(main)
