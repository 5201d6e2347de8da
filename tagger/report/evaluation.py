"""An evaluation as tables."""

from collections.abc import Iterator

from tagger.features import feature_title
from tagger.report.page import Opening
from tagger.report.tables import Cell, Number, Table, count
from tagger.report.wording import counted
from tagger.scoring.counts import Disagreement
from tagger.scoring.evaluation import POOLED, Evaluation, Level, Scores
from tagger.scoring.scores import Score, WindowScore

_UNITS = {
    "anchor": "A tag is right if it is on a word that is labelled with its feature.",
    "window": "Each text counts once for each feature, as having it or not.",
}


def evaluation_opening(evaluation: Evaluation, system: str, labels: str) -> Opening:
    unit, level = (
        ("anchor", evaluation.anchor) if evaluation.anchor else ("window", evaluation.window)
    )
    micro = level.plain.micro
    findings = [
        f"By {unit}, over all the features, F1 is {Number(micro.f1, 2, micro.f1_interval)}, "
        f"with precision {Number(micro.precision)} and recall {Number(micro.recall)}."
    ]
    if weighted := level.weighted and level.weighted.micro:
        findings.append(
            "With the labels' sampling weights, which estimate running text, F1 is "
            f"{Number(weighted.f1, 2, weighted.f1_interval)}."
        )
    f1s = {name: s.f1 for name, s in level.plain.features.items() if s.support and s.f1 is not None}
    if len(f1s) > 1:
        lowest = min(f1s, key=f1s.__getitem__)
        findings.append(
            f"The lowest F1 is {f1s[lowest]:.2f}, on {feature_title(lowest)} "
            f"({counted(round(level.plain.features[lowest].support), 'label')})."
        )
    return Opening(
        f"This report scores {system} against the {counted(evaluation.texts, 'labelled text')} of "
        f"{labels}, on grammatical features of African American English (AAE).",
        findings,
    )


def evaluation_tables(evaluation: Evaluation, group: str = "") -> Iterator[Table]:
    size = f"{evaluation.texts:,} texts"
    if evaluation.unit != "text":
        size += f", {evaluation.speakers:,} {evaluation.unit}s"
    if evaluation.anchor:
        yield _table(evaluation.anchor, "anchor", group, size, evaluation.calibration_error)
    yield _table(evaluation.window, "window", group, size, None)


def _table(
    level: Level, unit: str, group: str, size: str, calibration_error: float | None
) -> Table:
    columns = ["Feature", "Precision", "Recall", "F1 [95%]", "Support"]
    rows: list[list[Cell]] = [
        [name, *_cells(found), count(found.support)] for name, found in _rows(level.plain)
    ]
    notes = [_UNITS[unit], f"Macro-F1 is {Number(level.plain.macro_f1, 3)}."]
    if level.weighted:
        columns += ["Weighted P", "Weighted R", "Weighted F1 [95%]"]
        for row, (_, found) in zip(rows, _rows(level.weighted), strict=True):
            row += _cells(found)
        notes.append("Weighted scores use the labels' sampling weights.")
    elif unit == "window":
        columns += ["Class-weighted F1 [95%]"]
        for row, (_, found) in zip(rows, _rows(level.plain), strict=True):
            row.append(class_weighted(found) if isinstance(found, WindowScore) else "")
    aucs = [getattr(found, "auc", None) for _, found in _rows(level.plain)]
    if any(auc is not None for auc in aucs):
        columns += ["AUC"]
        for row, auc in zip(rows, aucs, strict=True):
            row.append(Number(auc, 3))
    if unusable := level.plain.unusable:
        notes.append(f"{unusable:,} unusable replies are left out.")
    if calibration_error is not None:
        notes.append(f"The calibration error is {calibration_error:.3f}.")
    return Table(
        f"{unit} {group}".strip(),
        f"A tagger's scores by {unit}: {group or 'all'} ({size})",
        columns,
        rows,
        " ".join(notes),
    )


def _rows(scores: Scores) -> list[tuple[str, Score]]:
    rows = list(scores.features.items())
    return rows if len(rows) == 1 else [*rows, (POOLED, scores.micro)]


def _cells(found: Score) -> list[Cell]:
    return [
        Number(found.precision, 3),
        Number(found.recall, 3),
        Number(found.f1, 3, found.f1_interval),
    ]


def class_weighted(found: WindowScore, digits: int = 3) -> Number:
    return Number(found.class_weighted_f1, digits, found.class_weighted_f1_interval)


def disagreement_record(found: Disagreement) -> dict[str, object]:
    record = {"kind": found.kind, "feature": found.feature, "id": found.item.fields.get("id")}
    return record | {"text": found.item.text} | (found.span.to_json() if found.span else {})


def disagreement_line(found: Disagreement) -> str:
    text, span = found.item.text, found.span
    if span:
        text = f"{text[: span.start]}«{text[span.start : span.end]}»{text[span.end :]}"
    place = f" ({found.item.fields['id']})" if "id" in found.item.fields else ""
    return f"{found.kind.replace('_', ' ')}, {found.feature}{place}: {text}"
