"""A trained model as ONNX, which tags without torch."""

import logging
import shutil
import warnings
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from tokenizers import Tokenizer

from tagger.errors import TaggerError
from tagger.features import example_texts
from tagger.support.atomic import replacing_folder
from tagger.taggers.neural.encoder import TorchNetwork
from tagger.taggers.neural.model_folder import (
    CARD,
    ONNX_WEIGHTS,
    SCREEN_WEIGHTS,
    TOKENIZER,
    Manifest,
    Screen,
    refuse_to_replace,
)
from tagger.taggers.neural.onnx import OnnxNetwork
from tagger.taggers.neural.scorers import Network, WordScorer
from tagger.taggers.neural.seen import read_seen, write_seen
from tagger.taggers.neural.trained import read_slicer
from tagger.training.card import model_card
from tagger.training.quantise import quantise
from tagger.training.restore import find_weights, note_weights

# Mean change in the scores that matter, past which an export is not the same model.
_MAX_MEAN_DIFFERENCE = 0.05
# With these, training can start from the export.
_SETTINGS_FILES = ("config.json", "tokenizer_config.json")


class _LogitsOnly(torch.nn.Module):
    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model

    def forward(self, input_ids: torch.Tensor) -> torch.Tensor:
        return self.model(input_ids=input_ids).logits


def export(
    folder: Path,
    output: Path,
    *,
    screen: Path | None = None,
    doubt: tuple[float, float] = (0.03, 0.97),
    threshold: float | None = None,
    int8: bool = True,
    overwrite: bool = False,
) -> float:
    """Write the exported folder; return the largest change of a score on the built-in examples.

    With `screen`, that smaller model reads every text first, and the main one only the words
    with a score inside `doubt`.
    """
    manifest = Manifest.read(folder)
    parts = {ONNX_WEIGHTS: folder}
    if screen:
        manifest = _with_screen(folder, screen, doubt)
        parts[SCREEN_WEIGHTS] = screen
    # An adapter is merged into its base, so the export needs no other weights.
    manifest = replace(manifest, base=None)
    if threshold is not None:
        manifest = replace(manifest, thresholds=dict.fromkeys(manifest.features, threshold))
    for part in parts.values():
        if not any(part.glob("*.safetensors")):
            raise TaggerError(f"{part}: no torch weights; give the folder that training wrote")
        if part.resolve().is_relative_to(output.resolve()):
            raise TaggerError(f"{output}: the export needs a folder of its own")
    refuse_to_replace(output, overwrite=overwrite)
    with replacing_folder(output) as draft:
        Tokenizer.from_file(str(folder / TOKENIZER)).save(str(draft / TOKENIZER), pretty=False)
        for name in _SETTINGS_FILES:
            shutil.copyfile(folder / name, draft / name)
        write_seen(draft, (digest for part in parts.values() for digest in read_seen(part)))
        (draft / CARD).write_text(model_card(manifest), encoding="utf-8")
        manifest.save(draft)
        return max(_export_weights(part, draft / name, int8=int8) for name, part in parts.items())


def _with_screen(folder: Path, screen: Path, doubt: tuple[float, float]) -> Manifest:
    main, small = Manifest.read(folder), Manifest.read(screen)
    if _reading(folder, main) != _reading(screen, small):
        raise TaggerError(
            f"{screen}: a screen needs the same features, tokenizer, focus and mend_spelling "
            f"as {folder}"
        )
    if not 0 <= doubt[0] < doubt[1] <= 1:
        raise TaggerError("--doubt takes two scores from 0 to 1, the lower one first")
    training = main.training | {"screen": small.training}
    return replace(main, screen=Screen(small.scale, small.shift, *doubt), training=training)


def _reading(folder: Path, manifest: Manifest) -> tuple[object, ...]:
    vocabulary = Tokenizer.from_file(str(folder / TOKENIZER)).get_vocab()
    return manifest.features, manifest.focus, manifest.mend_spelling, vocabulary


def _export_weights(folder: Path, path: Path, *, int8: bool) -> float:
    network = TorchNetwork(folder)
    graph = _trace(network.model)
    places = find_weights(graph, network.model.state_dict())
    graph = quantise(graph) if int8 else graph
    note_weights(graph, places)
    onnx.save(graph, path)
    return _check_agreement(folder, network, OnnxNetwork(path))


def _trace(model: Any) -> onnx.ModelProto:
    """Batches are never padded, so the graph needs no attention mask."""
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    model.set_attn_implementation("eager")
    any_size = torch.export.Dim.DYNAMIC
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            _LogitsOnly(model).eval(),
            (torch.full((3, 13), 5),),
            input_names=["input_ids"],
            output_names=["logits"],
            dynamic_shapes=({0: any_size, 1: any_size},),
            opset_version=20,
            dynamo=True,
            verbose=False,
        )
    graph = program.model_proto
    # The exporter notes source paths and stack traces, which do not belong in a shared file.
    body = graph.graph
    for part in (body, *body.node, *body.value_info, *body.input, *body.output, *body.initializer):
        part.ClearField("metadata_props")
    return graph


def _check_agreement(folder: Path, original: Network, exported: Network) -> float:
    manifest = Manifest.read(folder)
    slicer = read_slicer(folder, manifest)
    texts = example_texts()
    texts += manifest.focus.cues if manifest.focus else ()
    slices = [piece for text in texts for piece in slicer.slices(text)]
    before, after = (
        WordScorer(network, manifest.scale, manifest.shift).score(slices)
        for network in (original, exported)
    )
    change = np.abs(before - after)
    matters = np.maximum(before, after) > 0.1
    if (
        not np.isfinite(change).all()
        or change[matters].sum() > _MAX_MEAN_DIFFERENCE * matters.sum()
    ):
        raise TaggerError(f"{folder}: the export's scores are not the model's; try --no-int8")
    return float(change.max())
