"""`tagger.train`, and cross-validation of the same settings."""

import json
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from statistics import fmean, stdev
from typing import Any

from tagger.corpus.data import IN_MEMORY, Data, Inputs
from tagger.corpus.labels.predictions import write_predictions
from tagger.errors import TaggerError
from tagger.report.evaluation import evaluation_opening, evaluation_tables
from tagger.report.result import PREDICTIONS, Report
from tagger.report.training import (
    MEASURES,
    seeds_summary,
    training_opening,
    training_summary,
    write_curve,
)
from tagger.scoring.evaluation import evaluate
from tagger.support.atomic import write_text
from tagger.support.config import read_config, settings_of
from tagger.support.progress import collected_warnings
from tagger.support.textfile import YAML_SUFFIXES
from tagger.taggers.neural.kind import TrainedModel
from tagger.taggers.neural.model_folder import MANIFEST, Manifest
from tagger.training.adapting import usual_covers
from tagger.training.config import TrainingConfig
from tagger.training.examples import Example, read_examples

_SEEDS = "seeds.json"


def train(
    data: Data,
    output: str | PathLike[str] | None = None,
    *,
    dev: Data | None = None,
    model: str | PathLike[str] | None = None,
    resume: bool = False,
    overwrite: bool = False,
    overrides: Sequence[str] = (),
    **settings: Any,
) -> Report:
    """Fine-tune an encoder, or adapt a tagger, on labelled texts.

    Args:
        data: A training config (YAML), or the labels themselves: files, records or a DataFrame.
        output: The model folder to write, which `tagger.load` then takes. A config may name it.
        dev: Labels on which the epoch, the calibration and the thresholds are chosen.
        model: What to start from: `default` (unless a config says otherwise), `large`, a model
            folder, or any Hugging Face encoder.
        resume: Go on from the last checkpoint.
        overwrite: Replace a model that is in the output folder.
        overrides: Changes to a config file as `key=value`, with dots for nested keys.
        **settings: Any other key of a training config, such as `epochs` or `lora`.

    Example:
        >>> tagger.train("mine.jsonl", "runs/mine", dev="mine-dev.jsonl", epochs=3)
        >>> model = tagger.load("runs/mine")
    """
    inputs, held_out = Inputs.of(data), None if dev is None else Inputs.of(dev)
    given = {"encoder": model, "output": output, **settings}
    given = {key: value for key, value in given.items() if value is not None}
    if held_out:
        given["dev"] = _sources(held_out)
    given = json.loads(json.dumps(given, default=str))
    if len(inputs.paths) == 1 and inputs.paths[0].suffix.lower() in YAML_SUFFIXES:
        changes = [f"{key}={json.dumps(value)}" for key, value in given.items()]
        config = read_config(inputs.paths[0], TrainingConfig, [*overrides, *changes])
    else:
        values = {"encoder": "default", "train": _sources(inputs), **given}
        config = settings_of(TrainingConfig, values)
    with collected_warnings() as warnings:
        examples = read_examples(config.train, usual_covers(config), inputs.rows or None)
        dev_examples = read_examples(config.dev, given=(held_out and held_out.rows) or None)
        runs = _runs(config)
        manifests = [_run(run, examples, dev_examples, resume, overwrite) for run in runs]
    about: dict[str, Any] = {
        "settings": config.model_dump(mode="json"),
        "models": [TrainedModel(str(run.output)).id for run in runs],
        "features": manifests[0].features,
        "warnings": warnings,
    }
    if config.seeds:
        found = _compare_seeds(config.output, runs, manifests)
        return Report("A tagger trained with several seeds", found, seeds_summary(found), **about)
    (manifest,) = manifests
    return Report(
        "A trained tagger",
        {"output": str(config.output), "thresholds": manifest.thresholds, **manifest.training},
        training_summary(manifest, config.output),
        opening=training_opening(manifest),
        **about,
    )


def _runs(config: TrainingConfig) -> list[TrainingConfig]:
    if not config.seeds:
        return [config]
    if (config.output / MANIFEST).is_file():
        raise TaggerError(f"{config.output}: a model is here; `seeds` need a folder of their own")
    return [
        config.model_copy(update={"seed": n, "seeds": None, "output": config.output / f"seed-{n}"})
        for n in config.seeds
    ]


def _run(
    config: TrainingConfig, train: list[Example], dev: list[Example], resume: bool, overwrite: bool
) -> Manifest:
    # Imported last, so that a mistake in the config or labels is reported without the wait.
    from tagger.training.history import read_history
    from tagger.training.loop import Trainer
    from tagger.training.processes import is_main_process

    trainer = Trainer(config, train, dev)
    trainer.run(resume=resume, overwrite=overwrite)
    trainer.warn_of_failures()
    manifest = Manifest.read(config.output)
    if is_main_process():
        write_curve(config.output, read_history(config.output), manifest.training["epoch"])
    return manifest


def _compare_seeds(
    folder: Path, runs: Sequence[TrainingConfig], manifests: Sequence[Manifest]
) -> dict[str, Any]:
    from tagger.training.processes import is_main_process

    rows = [
        {"seed": run.seed, "output": str(run.output), "epoch": manifest.training["epoch"]}
        | manifest.training["dev_scores"]
        for run, manifest in zip(runs, manifests, strict=True)
    ]
    scores = {k: [row[k] for row in rows] for k in MEASURES if all(k in row for row in rows)}
    found = {
        "runs": rows,
        "mean": {key: fmean(values) for key, values in scores.items()},
        "sd": {key: stdev(values) for key, values in scores.items()},
    }
    if is_main_process():
        write_text(folder / _SEEDS, json.dumps(found, indent=2) + "\n")
    return found


def crossval(
    config: Path, output: Path | None = None, folds: int = 10, overrides: Sequence[str] = ()
) -> Report:
    settings = read_config(config, TrainingConfig, overrides)
    folder = output or Path(f"{settings.output}-crossval")
    with collected_warnings() as warnings:
        examples = read_examples(settings.train, usual_covers(settings))
        from tagger.training.crossval import cross_validate

        found = cross_validate(settings, examples, folds, folder)
    write_predictions(folder / PREDICTIONS, found.predictions(config.stem))
    scores = evaluate(found.items, found.results, found.features)
    return Report(
        "A training config, cross-validated",
        {"config": str(config), "folds": folds, "overall": scores},
        list(evaluation_tables(scores, f"{folds} folds pooled")),
        features=found.features,
        warnings=warnings,
        opening=evaluation_opening(scores, f"{config.name} in {folds} folds", "its training data"),
    )


def _sources(inputs: Inputs) -> list[str]:
    return [str(path.resolve()) for path in inputs.paths] or [IN_MEMORY]
