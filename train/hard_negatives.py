"""The texts without a feature that are worth most to the small models. A step of build.sh.

    python train/hard_negatives.py SOFT_LABELS... -m runs/first-screen -o OUTPUT

Most texts are plain, so an epoch draws few of them. These are the ones on which the teacher
hesitated, or in which a small model sees a feature that the teacher does not.
"""

from pathlib import Path
from typing import Annotated

import typer

from tagger.cli.running import run_script
from tagger.corpus.formats.jsonl import write_objects
from tagger.corpus.labels.reader import read_labels
from tagger.corpus.labels.stored import to_row
from tagger.support.progress import note, progress
from tagger.taggers.neural.trained import load_trained
from tagger.training.examples import is_positive

_DOUBTED_FROM = 0.05


def mine(
    soft_labels: list[Path],
    model: Annotated[Path, typer.Option("--model", "-m", help="The small model.")],
    output: Annotated[Path, typer.Option("--output", "-o")],
) -> None:
    plain = [item for item in read_labels(soft_labels) if not is_positive(item)]
    results = load_trained(model, threshold=_DOUBTED_FROM).tag(item.text for item in plain)
    pairs = progress(zip(plain, results, strict=True), "Tagging", "texts", total=len(plain))
    hard = (to_row(item) for item, result in pairs if item.spans or result.spans)
    note(f"{output}: {write_objects(output, hard):,} of {len(plain):,} texts")


if __name__ == "__main__":
    run_script(mine)
