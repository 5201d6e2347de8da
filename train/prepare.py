"""Gather what the recipe reads into data/. See docs/concepts/shipped-model.md.

    python train/prepare.py CORAAL_FOLDER [--extra FOLDER]

The extra folder holds the sources that are not CORAAL: labels/, unlabelled/ and human/.
Without it, the recipe trains on CORAAL and the written examples alone.
"""

import io
import json
import shutil
import subprocess
import tarfile
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import onnx
import typer
from onnx.numpy_helper import from_array, to_array

from tagger.cli.running import run_script
from tagger.corpus.formats.jsonl import read_objects, write_objects
from tagger.corpus.formats.tables import TableReader
from tagger.corpus.inputs import read_windows
from tagger.corpus.labels.reader import read_labels
from tagger.corpus.labels.stored import to_row
from tagger.corpus.listing import list_files
from tagger.corpus.where import keep_where
from tagger.features import feature_sets
from tagger.support.progress import note
from tagger.taggers.compact import CompactConfig
from tagger.taggers.neural.model_folder import MANIFEST, ONNX_WEIGHTS, SCREEN_WEIGHTS, Manifest
from tagger.taggers.rules.rule_tagger import habitual_be_verdicts
from tagger.training.restore import note_weights
from tagger.workflows.labelling import annotate

HERE = Path(__file__).parent
DATA = HERE.parent / "data"
_FIRST_MODEL = "8baa208:tagger/assets/model"
_FIRST_SOURCES = (
    "The starting weights, which had learnt twenty features from the same CORAAL files, tweets, "
    "AAVENUE sentences and made-up examples, from contrast sets (Masis et al. 2022), and from "
    "sentences of the Brown Corpus, MASC and WordNet"
)
# GUM's edited genres. Its speech, like the podcasts, holds a few real features.
_EDITED = ("GUM_academic", "GUM_bio", "GUM_news", "GUM_textbook", "GUM_voyage", "GUM_whow")


def prepare(
    coraal: Path, extra: Annotated[Path | None, typer.Option(help="The other sources.")] = None
) -> None:
    annotate(HERE / "labels", coraal, DATA / "labels")
    splits = {row["file"]: row["split"] for _, row in TableReader(HERE / "splits.tsv", ["file"])}
    training = read_windows(f for f in list_files([coraal]) if splits.get(f.stem) == "train")
    _save("unlabelled/coraal", (window.fields for window in training))

    written = [item for path in sorted(HERE.glob("written/*.tsv")) for item in read_labels(path)]
    everything = frozenset(feature_sets()["all"])
    written = [
        replace(item, covers=everything) if item.fields["kind"] == "mainstream" else item
        for item in written
    ]
    _save("labels/written", map(to_row, written))
    if extra:
        _prepare_extra(extra)
    _prepare_starts()


def _prepare_starts() -> None:
    """The small models start from the two stages of the first default model, in git's history."""
    main, screen = HERE.parent / "runs" / "first", HERE.parent / "runs" / "first-screen"
    archive = subprocess.run(["git", "archive", _FIRST_MODEL], check=True, capture_output=True)
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(main, filter="data")
    manifest = Manifest.read(main)
    texts = sum(source["texts"] for source in manifest.training["sources"])
    summary = {"sources": [{"file": "default-1", "about": _FIRST_SOURCES, "texts": texts}]}
    replace(manifest, training=manifest.training | summary).save(main)
    shutil.copytree(
        main, screen, dirs_exist_ok=True, ignore=shutil.ignore_patterns(MANIFEST, "*.onnx")
    )
    settings = CompactConfig(id2label=dict(enumerate(manifest.features)))
    settings.save_pretrained(screen)
    onnx.save(_with_convolutions(onnx.load(main / SCREEN_WEIGHTS), settings), screen / ONNX_WEIGHTS)
    replace(manifest, screen=None, training=manifest.training["screen"] | summary).save(screen)


def _with_convolutions(graph: onnx.ModelProto, settings: CompactConfig) -> onnx.ModelProto:
    """The export split each convolution into its taps, which training needs as one weight."""
    taps = [to_array(t) for t in graph.graph.initializer if t.name.startswith("getitem")]
    places = json.loads(graph.metadata_props.pop().value)
    for layer, weight in enumerate(np.reshape(taps, (-1, settings.kernel_size, len(taps[0])))):
        name = f"encoder.layers.{layer}.convolution.weight"
        graph.graph.initializer.append(from_array(weight.T[:, None], name))
        places[name] = name, False
    note_weights(graph, places)
    return graph


def _prepare_extra(extra: Path) -> None:
    for name in ("train", "dev", "wide-train", "wide-dev"):
        records = (record for _, record in read_objects(extra / "labels" / f"{name}.jsonl"))
        _save(f"labels/{name}-other", (r for r in records if r["source"] != "coraal"))
    _save("labels/habitual_be", _habitual_be(extra / "human" / "habitual_be.csv"))
    unlabelled = {
        path.stem: [record for _, record in read_objects(path) if record["split"] == "train"]
        for path in sorted(extra.glob("unlabelled/*.jsonl"))
    }
    for name, texts in unlabelled.items():
        _save(f"unlabelled/{name}", texts)
    by_id = {record["id"]: record["text"] for texts in unlabelled.values() for record in texts}
    labels = (record for _, record in read_objects(HERE / "labels-by-id.jsonl"))
    _save("labels/train-extended-other", (r | {"text": by_id[r["id"]]} for r in labels))
    edited = (r for r in unlabelled["mainstream"] if r["id"].startswith(_EDITED))
    _save("labels/edited", (r | {"spans": [], "covers": ["all"]} for r in edited))


def _habitual_be(path: Path) -> Iterator[dict[str, Any]]:
    """Previlon et al.'s training sentences, but for *be* after a modal, which we do not count."""
    for item in keep_where(read_labels(path), {"split": "train"}, path):
        is_habitual = item.has("habitual_be")
        if not (
            is_habitual and any(found[0] for found in habitual_be_verdicts(item.text).values())
        ):
            yield {"text": item.text, "label": is_habitual}


def _save(name: str, records: Iterable[Mapping[str, Any]]) -> None:
    path = DATA / f"{name}.jsonl"
    note(f"{path}: {write_objects(path, records):,} texts")


if __name__ == "__main__":
    run_script(prepare)
