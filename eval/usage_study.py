"""People's speech and tweets against LLM-written AAE, as the docs' Markdown.

python eval/usage_study.py DATA

The LLM-written texts are AAVENUE's translations, and a small local model's tweets.
"""

from collections.abc import Iterator
from pathlib import Path

from coraal_tags import tagged_coraal

import tagger
from tagger.cli.running import run_script
from tagger.corpus.data import Data
from tagger.features import feature_title
from tagger.report.tables import Number, count
from tagger.training.card import markdown_table
from tagger.workflows.generate import generate

GENERATION = Path(__file__).parent.parent / "examples" / "generate.yaml"
TRANSLATED_COLUMNS = {
    "boolq": "aave passage",
    "copa": "Translated Premise",
    "multirc": "Translated Paragraph",
    "sst2": "Translated",
    "wsc": "Translated Passage",
}
SHOWN = ("aint", "habitual_be", "negative_concord", "null_copula", "perfective_done")


def main(data: Path, tagged: Path | None = None, folder: Path = Path("runs/usage")) -> None:
    """`--tagged` is CORAAL as `tag` wrote it. `--folder` gets the texts and the two reports."""
    generated = {"AAVENUE": folder / "aavenue.jsonl", "SmolLM2": folder / "smollm2.jsonl"}
    people: dict[str, Data] = {
        "CORAAL": tagged_coraal(data, tagged),
        "Tweets": f"{data / 'tweet-pairs.csv'}#aae",
    }
    tagger.tag_files(_untrained_translations(data), generated["AAVENUE"])
    if not generated["SmolLM2"].exists():
        generate(GENERATION, generated["SmolLM2"], ["count=16"])
    corpora = {}
    for name, human in people.items():
        report = tagger.usage(human, generated)
        report.save(folder / name.lower())
        found = report.to_dict()["corpora"]
        corpora[name] = found.pop("human")
    rows = [
        [
            name,
            count(own["sentences"]),
            *(count(own["features"][feature]["per_10k"]) for feature in SHOWN),
            Number(own["sentiment"]["mean"]),
        ]
        for name, own in (corpora | found).items()
    ]
    print(markdown_table(["", "Sentences", *map(feature_title, SHOWN), "Mean sentiment"], rows))


def _untrained_translations(data: Path) -> Iterator[dict[str, str]]:
    """Each translation once, unless a shipped model was trained on its first sentence."""
    labels = [data / "labels" / name for name in ("train.jsonl", "wide-train.jsonl")]
    trained = tuple(
        " ".join(item.text.split()) for item in tagger.read(labels, where={"source": "generated"})
    )
    for task, column in TRANSLATED_COLUMNS.items():
        rows = tagger.read(data / "aavenue" / f"{task}.csv", text_column=column)
        for number, text in enumerate(dict.fromkeys(row.text for row in rows)):
            if not " ".join(text.split()).startswith(trained):
                yield {"document": f"{task}:{number}", "text": text}


if __name__ == "__main__":
    run_script(main)
