"""How long `survival` takes to align a transcript, and in how much memory. Tagging is left out.

python eval/survival_speed.py DATA
"""

import resource
import time
from collections.abc import Sequence
from itertools import cycle
from pathlib import Path

import tagger
from tagger import Record
from tagger.cli.running import run_script
from tagger.features import feature_sets
from tagger.grammar.words import WORD
from tagger.studies.survival.ledger import Ledger
from tagger.studies.survival.pairing import PairedText

# An hour's interview has about 10,000 words.
SIZES = (10_000, 100_000)
VERSION = "amberscript"


def _words(records: Sequence[Record]) -> int:
    return sum(len(WORD.findall(record.text)) for record in records)


def main(data: Path) -> None:
    """Recordings are joined into one transcript until it is long enough."""
    folder = data / "versions"
    files = cycle(sorted((folder / "coraal").iterdir()))
    reference: list[Record] = []
    version: list[Record] = []
    print("| Words | CPU seconds | The process's peak MB |\n|---|---|---|")
    for size in SIZES:
        while _words(reference) < size:
            file = next(files)
            reference += tagger.read(file)
            version += tagger.read(folder / VERSION / file.name)
        text = PairedText("joined", reference, [True] * len(reference), {VERSION: version})
        start = time.process_time()
        Ledger([text], [VERSION], feature_sets()["standard"]).add(text)
        seconds = time.process_time() - start
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(f"| {_words(reference):,} | {seconds:.1f} | {peak:,.0f} |")


if __name__ == "__main__":
    run_script(main)
