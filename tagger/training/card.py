"""The model card that goes into every model folder."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import yaml

from tagger.taggers.neural.model_folder import Manifest

_LIMITS = (
    "These features belong to a rule-governed dialect, and many occur in other Englishes too. "
    "The model describes text. It does not infer anyone's race or identity, and it does not "
    "score correctness. Check a sample of its tags before you publish counts."
)
# The Hub refuses a card whose `license` is not on its list.
_HUB_LICENCES = re.compile(
    r"mit|apache-2\.0|bsd-[23]-clause|a?gpl-3\.0|cc0-1\.0|cc-by(-nc)?(-sa|-nd)?-4\.0"
)
_EXAMPLE = "She be working nights."
_WITH_TAGGER = f"""```python
import tagger  # from the package aave-tagger

model = tagger.load("MODEL")
for result in model.tag(["{_EXAMPLE}"]):
    print(result.spans)
```

`MODEL` is this folder or its hub id, and `aave-tagger tag INPUT --model MODEL` does the same \
for files. The model has one sigmoid per feature, so transformers' token-classification pipeline, \
which takes a softmax, would tag every word. `aave-tagger export MODEL --transformers -o FOLDER` \
writes a model for that pipeline."""
_WITH_PIPELINE = f"""from transformers import pipeline

find = pipeline("token-classification", model="MODEL")
print(find("{_EXAMPLE}"))
```

`MODEL` is this folder or its hub id. Give it a sentence or two at a time: it was trained on short \
texts, and the pipeline cuts a long one off.

A token gets its top feature, or nothing. A word that anchors two features therefore shows one, \
and only a word's first sub-word was trained, so ignore a tag on any other or on punctuation. To \
count features, use aave-tagger with the model that this one was exported from."""


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    cells = [[str(cell).replace("|", "\\|") for cell in line] for line in lines]
    return "\n".join(f"| {' | '.join(line)} |" for line in cells)


def model_card(manifest: Manifest) -> str:
    """Without a library's name, the Hub would offer the pipeline that its config suggests."""
    metadata: dict[str, Any] = {"library_name": "aave-tagger", "inference": False}
    if manifest.base and "/" in manifest.training["encoder"]:
        metadata["base_model_relation"] = "adapter"
    closing = "`tagger.json` holds the training settings."
    return _card(manifest, metadata, _WITH_TAGGER, closing)


def pipeline_card(manifest: Manifest, model_type: str) -> str:
    metadata = {"library_name": "transformers", "pipeline_tag": "token-classification"}
    own_class = "import tagger.taggers.compact\n" if model_type == "aave-compact" else ""
    closing = "Any scores above are those of aave-tagger, which gives a word all of its features."
    usage = f"```python\n{own_class}{_WITH_PIPELINE}"
    return _card(replace(manifest, screen=None), metadata, usage, closing)


def _metadata(training: dict[str, Any]) -> dict[str, Any]:
    stated = re.split("[,;(]", training["licence"])[0].strip().lower().replace(" ", "-")
    unlisted = "unknown" if stated == "not-stated" else "other"
    metadata: dict[str, Any] = {
        "language": "en",
        "license": stated if _HUB_LICENCES.fullmatch(stated) else unlisted,
    }
    if "/" in training["encoder"]:  # a folder is known by its last name alone
        metadata["base_model"] = training["encoder"]
    metrics = [
        {"type": name, "value": round(value, 4)}
        for name, value in training["dev_scores"].items()
        if name != "support"
    ]
    if not metrics:
        return metadata
    files = ", ".join(source["file"] for source in training["dev_sources"])
    result = {
        "task": {"type": "token-classification", "name": "Anchor words of grammatical features"},
        "dataset": {"type": "dev", "name": f"The dev labels, which were tuned on: {files}"},
        "metrics": metrics,
    }
    return metadata | {
        "metrics": [metric["type"] for metric in metrics],
        "model-index": [{"name": "aave-tagger", "results": [result]}],
    }


def _card(manifest: Manifest, metadata: dict[str, Any], usage: str, closing: str) -> str:
    training = manifest.training
    parts = [
        f"---\n{yaml.safe_dump(metadata | _metadata(training), sort_keys=False)}---",
        "# A tagger of grammatical features",
        f"`{training['encoder']}`, trained with aave-tagger to mark the anchor word of each of "
        f"{len(manifest.thresholds)} feature(s).",
        f"Licence: {training['licence']}.",
        "## Use and limits",
        usage,
        _LIMITS,
        *(f"**It failed to learn `{name}`.** Do not count it." for name in manifest.unlearnt),
        "## Training data",
        _sources([*training["sources"], *training.get("screen", {}).get("sources", [])]),
    ]
    if manifest.screen:
        parts.append(
            "The model is a two-stage cascade. A small model scores every word, and the main "
            f"model rescores those from {manifest.screen.low} to {manifest.screen.high} in "
            "context. The table covers both, and the dev scores below are the main model's."
        )
    if training["dev_scores"]:
        rows = [
            (name, *_score_cells(training["dev_scores_by_feature"][name]), threshold)
            for name, threshold in manifest.thresholds.items()
        ]
        rows.append(("all", *_score_cells(training["dev_scores"]), ""))
        parts += [
            "## Scores on dev",
            f"The epoch ({training['epoch']}), the calibration and the thresholds were chosen on "
            "these texts, so the scores flatter the model a little. The last column has the "
            "thresholds in use, which `export` or `calibrate` may have replaced since.",
            _sources(training["dev_sources"]),
            markdown_table(["Feature", "Precision", "Recall", "F1", "Support", "Threshold"], rows),
        ]
    else:
        parts.append("No dev labels were given: this is the last epoch, with untuned thresholds.")
    checked = training.get("new_features", {})
    if new := [(name, *_score_cells(s)) for name, s in checked.items() if "folds" in s]:
        header = ["Feature", "Precision", "Recall", "F1", "Support"]
        parts += ["## New features, cross-validated", markdown_table(header, new)]
    parts.append(closing)
    return "\n\n".join(parts) + "\n"


def _sources(sources: Iterable[dict[str, Any]]) -> str:
    """A row for each kind of text, with the files that held it."""
    kinds: dict[str, dict[str, int]] = {}
    for source in sources:
        files = kinds.setdefault(source["about"], {})
        files[source["file"]] = max(source["texts"], files.get(source["file"], 0))
    rows = [
        (about or "Not described", ", ".join(f"`{name}` ({n:,})" for name, n in files.items()))
        for about, files in kinds.items()
    ]
    return markdown_table(["What it is", "Files (texts)"], rows)


def _score_cells(scores: dict[str, float]) -> list[str]:
    rates = [
        f"{scores[k]:.2f}" if scores["support"] and k in scores else "–"
        for k in ("precision", "recall", "f1")
    ]
    return [*rates, str(scores["support"])]
