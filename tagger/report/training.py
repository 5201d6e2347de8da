"""What a training run ends with."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from tagger.report.page import Opening
from tagger.report.plots import curve_plot, rendered
from tagger.report.tables import Cell, Number, Table, count
from tagger.scoring.evaluation import POOLED
from tagger.support.atomic import write_text
from tagger.taggers.neural.model_folder import Manifest

CURVE = "learning-curve.svg"
MEASURES = ("precision", "recall", "f1")
_TITLES = ("Precision", "Recall", "F1")
_TUNED = "The epoch and thresholds were chosen on these texts, which flatters them a little."
# Per panel, each series' keys in the history.
_CURVES = {
    "Loss": {"training": "loss", "training, by epoch": "train_loss", "dev": "dev_loss"},
    "F1 on dev": {"dev": "dev_f1"},
}


def training_opening(manifest: Manifest) -> Opening:
    dev = manifest.training["dev_scores"]
    return Opening(
        "This report describes a tagger that was trained to find grammatical features of African "
        "American English (AAE).",
        [
            f"Its F1 on the dev labels is {Number(dev.get('f1'))}, and was tuned on them."
            if dev
            else "It has no score, since there were no dev labels."
        ],
    )


def training_summary(manifest: Manifest, folder: Path) -> list[Table | str]:
    training, parts = manifest.training, list[Table | str]()
    if training["dev_scores"]:
        scores = {**training["dev_scores_by_feature"], POOLED: training["dev_scores"]}
        parts.append(_score_table("dev scores", "Scores on the dev labels", scores, _TUNED))
    if new := {name: s for name, s in training["new_features"].items() if "folds" in s}:
        title = f"New features, cross-validated in {next(iter(new.values()))['folds']} folds"
        note = "Each text was scored by a run that lacked its fold. The kept model saw them all."
        parts.append(_score_table("new features", title, new, note))
    if not training["dev_scores"]:
        parts.append("With no dev labels, the last epoch is kept and no threshold is tuned.")
    return [*parts, f"Epoch {training['epoch']} was kept, in {folder}, with {CURVE}."]


def _score_table(name: str, title: str, scores: Mapping[str, Any], note: str) -> Table:
    rows: list[list[Cell]] = [
        [feature, *(Number(s.get(key), 3) for key in MEASURES), count(s["support"])]
        for feature, s in scores.items()
    ]
    return Table(name, title, ["Feature", *_TITLES, "Support"], rows, note)


def seeds_summary(found: Mapping[str, Any]) -> list[Table | str]:
    rows: list[list[Cell]] = [
        [str(run["seed"]), *(Number(run.get(key), 3) for key in MEASURES), count(run["epoch"])]
        for run in found["runs"]
    ]
    rows += [
        [title, *(Number(found[row].get(key), 3) for key in MEASURES), ""]
        for title, row in (("Mean", "mean"), ("Standard deviation", "sd"))
    ]
    columns = ["Seed", *_TITLES, "Epoch kept"]
    table = Table("seeds", "Micro-averaged scores on the dev labels", columns, rows, _TUNED)
    return [table, f"The models are in {', '.join(run['output'] for run in found['runs'])}."]


def write_curve(folder: Path, history: Sequence[Mapping[str, float]], kept: int) -> None:
    panels: dict[str, dict[str, list[tuple[float, float]]]] = {}
    for measure, series in _CURVES.items():
        for name, key in series.items():
            if points := [(entry["epoch"], entry[key]) for entry in history if key in entry]:
                panels.setdefault(measure, {})[name] = points
    files = rendered(curve_plot(panels, kept), "Learning curve", ["svg"])
    write_text(folder / CURVE, files["svg"].decode())
