"""A tagger as an ordinary token classifier, on which transformers' own pipeline is right.

The pipeline takes a softmax and keeps each token's top class unless that is `O`. So `O` gets the
logit 0, and each feature its log-odds less those of its threshold.
"""

import json
from collections.abc import Iterable
from dataclasses import replace
from math import exp
from pathlib import Path
from typing import Any

import torch
from tokenizers import Regex, Tokenizer, normalizers, pre_tokenizers
from transformers import AutoTokenizer

from tagger.errors import TaggerError
from tagger.grammar.words import APOSTROPHES
from tagger.support.atomic import replacing_folder, write_text
from tagger.support.pretrained import loading
from tagger.taggers.neural.kind import TrainedModel
from tagger.taggers.neural.model_folder import CARD, TOKENIZER, Manifest, refuse_to_replace
from tagger.training.card import pipeline_card
from tagger.training.model import find_head, full_weights, set_head

_NO_FEATURE = "O"
# In config.json: the id of the tagger. It also tells an earlier export from a stranger's model.
_ORIGIN = "aave_tagger_model"
# Only a cascade's main model is exported, and without the screen it has more false alarms. So its
# thresholds rise by this much in log-odds, the most that still finds 90% of the tags on dev.
_MARGIN_WITHOUT_SCREEN = 1.0


def export_for_pipeline(
    model: TrainedModel,
    output: Path,
    *,
    features: Iterable[str] | None = None,
    threshold: float | None = None,
    overwrite: bool = False,
) -> None:
    folder, manifest = model.folder, Manifest.read(model.folder)
    if manifest.focus:
        raise TaggerError(
            f"{model.name}: this model reads only round its cue words (`focus`), "
            "and the pipeline would show it whole texts"
        )
    _check_output(folder, output, overwrite=overwrite)
    thresholds = {name: threshold or _threshold(manifest, name) for name in model.select(features)}
    manifest = replace(manifest, thresholds=thresholds)
    network = full_weights(folder)
    _add_no_feature(network, manifest)
    setattr(network.config, _ORIGIN, model.id)
    with replacing_folder(output) as draft:
        network.save_pretrained(draft)
        _save_tokenizer(folder, draft)
        write_text(draft / CARD, pipeline_card(manifest, network.config.model_type))
        for file in draft.glob("*.safetensors"):  # the library makes them private to their owner
            file.chmod((draft / CARD).stat().st_mode)


def _threshold(manifest: Manifest, feature: str) -> float:
    tuned = manifest.thresholds[feature]
    if manifest.screen is None:
        return tuned
    return round(tuned / (tuned + (1 - tuned) * exp(-_MARGIN_WITHOUT_SCREEN)), 3)


def _check_output(folder: Path, output: Path, *, overwrite: bool) -> None:
    if folder.resolve().is_relative_to(output.resolve()):
        raise TaggerError(f"{output}: the export needs a folder of its own")
    settings = output / "config.json"
    if not settings.is_file() or _ORIGIN.encode() not in settings.read_bytes():
        refuse_to_replace(output, overwrite=overwrite)
    elif not overwrite:
        raise TaggerError(f"{output}: an export is here already; add --overwrite to replace it")


@torch.no_grad()
def _add_no_feature(network: Any, manifest: Manifest) -> None:
    old = find_head(network)[1]
    rows = [manifest.features.index(name) for name in manifest.thresholds]
    cuts = torch.tensor(list(manifest.thresholds.values())).logit(eps=1e-6)
    head = torch.nn.Linear(old.in_features, 1 + len(rows))
    head.weight[0], head.bias[0] = 0, 0
    head.weight[1:] = manifest.scale * old.weight[rows]
    head.bias[1:] = manifest.scale * old.bias[rows] + manifest.shift - cuts
    set_head(network, head, [_NO_FEATURE, *manifest.thresholds])


def _save_tokenizer(folder: Path, output: Path) -> None:
    """With what `tag` does to a text first, as far as a tokenizer can do it."""
    with loading(folder, "tokenizer"):
        original = AutoTokenizer.from_pretrained(folder)
    backend = Tokenizer.from_file(str(folder / TOKENIZER))
    backend.no_padding()
    backend.no_truncation()
    steps = [normalizers.Replace(Regex(f"[{APOSTROPHES}]"), "'"), normalizers.NFKC()]
    own = [] if backend.normalizer is None else [backend.normalizer]
    backend.normalizer = normalizers.Sequence([*steps, *own])
    if isinstance(backend.pre_tokenizer, pre_tokenizers.ByteLevel):
        backend.pre_tokenizer.add_prefix_space = True  # the first word was trained with its space
    backend.save(str(output / TOKENIZER), pretty=False)
    settings = {
        # A model's own class would build its normaliser afresh.
        "tokenizer_class": "PreTrainedTokenizerFast",
        "model_input_names": ["input_ids", "attention_mask"],
        "model_max_length": original.model_max_length,
        **original.special_tokens_map,
    }
    write_text(output / "tokenizer_config.json", json.dumps(settings, indent=2) + "\n")
