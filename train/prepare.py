"""Gather what the recipes read into data/. See docs/shipped-model.md.

    python train/prepare.py CORAAL_FOLDER [--extra FOLDER] [--nltk FOLDER]

The extra folder holds the sources that are not CORAAL: labels/*.jsonl, tweet-pairs.csv and
human/. --nltk is the `corpora` folder of NLTK's data, for mainstream prose.
Without them, the recipes train on CORAAL and the written examples alone.
"""

import random
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any

import prose
import typer

from tagger.cli.corpus import annotate
from tagger.cli.running import run_script
from tagger.corpus.inputs import list_files, read_windows
from tagger.corpus.jsonl import read_objects, write_objects
from tagger.corpus.labels import label_record, read_labels
from tagger.corpus.tables import Table
from tagger.corpus.where import keep_where
from tagger.progress import note
from tagger.records import Labelled
from tagger.taggers.rules import habitual_be_verdicts
from tagger.training.rewriting import Rewriter

HERE = Path(__file__).parent
DATA = HERE.parent / "data"
_SHARED_WORDS = 5
_REWRITTEN_PROSE = 36_000


def prepare(
    coraal: Path,
    extra: Annotated[Path | None, typer.Option(help="The other sources.")] = None,
    nltk: Annotated[Path | None, typer.Option(help="NLTK's `corpora` folder.")] = None,
) -> None:
    annotate(HERE / "labels", coraal, DATA / "labels", allow_misfits=False)
    splits = {row["file"]: row["split"] for _, row in Table(HERE / "splits.tsv", ["file"])}
    files = [file for file in list_files([coraal]) if file.stem in splits]
    held_out = [w.text for w in read_windows(f for f in files if splits[f.stem] != "train")]
    # The doubted windows keep the teacher's scores too, as a second opinion.
    joined = [DATA / "labels" / f"{name}.jsonl" for name in ("train", "train-hard", "dev", "test")]
    labelled = {item.text for path in joined for item in read_labels(path)}
    training = read_windows(file for file in files if splits[file.stem] == "train")
    _save("unlabelled/coraal", (w.fields for w in training if w.text not in labelled))

    written = [item for path in sorted(HERE.glob("written/*.tsv")) for item in read_labels(path)]
    _save("labels/written", map(label_record, written))
    mainstream = keep_where(written, {"kind": "mainstream", "split": "train"}, "written")
    _save("labels/rewritten", map(label_record, _rewritten(item.text for item in mainstream)))
    training_texts = keep_where(written, {"split": "train"}, "written")
    _save("unlabelled/written", ({"text": item.text} for item in training_texts))
    if extra:
        _prepare_extra(extra, held_out)
    if nltk:
        _prepare_prose(nltk, extra)


def _prepare_prose(corpora: Path, extra: Path | None) -> None:
    # MultiRC took some of its paragraphs from MASC, and AAVENUE's sentences are a test set.
    tested = extra.glob("aavenue/*.csv") if extra else ()
    seen = {phrase for path in tested for phrase in _phrases(path.read_text(encoding="utf-8"))}
    texts = [text for text in prose.sentences(corpora) if seen.isdisjoint(_phrases(text))]
    random.Random(1).shuffle(texts)
    _save("unlabelled/prose", ({"text": text} for text in texts))
    kept = set(texts)
    stripped = dict.fromkeys(new for text, new in prose.stripped(corpora) if text in kept)
    _save("unlabelled/prose-stripped", ({"text": text} for text in stripped))
    _save("labels/prose-rewritten", map(label_record, _rewritten(texts[:_REWRITTEN_PROSE], 0.45)))


def _prepare_extra(extra: Path, held_out: list[str]) -> None:
    for split in ("train", "dev", "test"):
        records = (record for _, record in read_objects(extra / "labels" / f"{split}.jsonl"))
        _save(f"labels/{split}-web", (r for r in records if r["source"] != "coraal"))
    _save("labels/habitual_be", _habitual_be(extra / "human" / "habitual_be.csv"))
    # People's MAE versions of tweets still hold some features, so a teacher labels them.
    pairs = Table(extra / "tweet-pairs.csv", ["mae"])
    casual = [row["mae"] for _, row in pairs if row["split"] == "train"]
    rewritten = [item.text for item in _rewritten(casual)]
    # The contrast sets have no split, and some of their pairs start from dev and test files.
    seen = {phrase for text in held_out for phrase in _phrases(text)}
    contrasts = [item.text for item in read_labels(extra / "human" / "contrast_sets.tsv")]
    contrasts = [text for text in contrasts if _phrases(text) and seen.isdisjoint(_phrases(text))]
    _save("unlabelled/other", ({"text": text} for text in casual + rewritten + contrasts))


def _habitual_be(path: Path) -> Iterator[dict[str, Any]]:
    """Previlon et al.'s training sentences, but for *be* after a modal, which we do not count."""
    for item in keep_where(read_labels(path), {"split": "train"}, path):
        is_habitual = item.has("habitual_be")
        if not (
            is_habitual and any(found[0] for found in habitual_be_verdicts(item.text).values())
        ):
            yield {"text": item.text, "label": is_habitual}


def _rewritten(texts: Iterable[str], rate: float = 0.7) -> Iterator[Labelled]:
    return (item for item in Rewriter(rate=rate).rewrite(texts) if item.spans)


def _phrases(text: str) -> set[tuple[str, ...]]:
    words = re.findall(r"[a-z']+", text.lower())
    return {tuple(words[i : i + _SHARED_WORDS]) for i in range(len(words) - _SHARED_WORDS + 1)}


def _save(name: str, records: Iterable[Mapping[str, Any]]) -> None:
    path = DATA / f"{name}.jsonl"
    note(f"{path}: {write_objects(path, records):,} texts")


if __name__ == "__main__":
    run_script(prepare)
