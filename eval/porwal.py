"""Porwal et al.'s (2025) published figures beside what their released predictions give.

python eval/porwal.py DATA/porwal
"""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import tagger
from tagger.cli.running import run_script
from tagger.report.tables import Cell, Number, Table, count
from tagger.report.terminal import print_lines, print_tables

# β, p (0 for "<.001"), gold β and pseudo-R², as published.
FORMALITY = {
    "formality_negation_gpt_zero": (0.17, 0.78, 5.39, 0.54),
    "formality_negation_gpt_few": (0.89, 0.02, 3.67, 0.26),
    "formality_be_gpt_zero": (0.10, 0.53, 1.42, 0.09),
    "formality_be_gpt_few": (0.95, 0.0, 1.77, 0.17),
}
# β, gold β and pseudo-R², where published.
RECENCY = {
    "negation_llama_zero": (-4.88, 2.17, 0.28),
    "negation_gpt_zero": (-8.34, None, None),
    "negation_gpt_few": (-12.36, None, None),
}
WEIGHTED_F1 = {
    "negation_gpt_zero": 0.95,
    "negation_gpt_few": 0.82,
    "negation_llama_zero": 0.76,
    "negation_llama_few": 0.59,
    "be_gpt_zero": 0.67,
    "be_gpt_few": 0.74,
    "be_llama_zero": 0.41,
    "be_llama_few": 0.53,
}
_LAST_DIGIT = 0.0101  # the paper sometimes cuts off rather than rounds

# File, figure, published value, and ours.
Figure = tuple[str, str, float, float | None]
# What `tagger.bias` finds in each file.
Analyses = Mapping[str, Mapping[str, Any]]


def main(folder: Path) -> None:
    files = {path.stem: tagger.bias(path).to_dict() for path in sorted(folder.glob("*.csv"))}
    figures = list(_figures(folder, files))
    rows: list[list[Cell]] = [
        [f, name, Number(theirs), Number(ours, 3)] for f, name, theirs, ours in figures
    ]
    print_tables(
        [
            Table(
                "figures", "Published and recomputed", ["File", "Figure", "Published", "Here"], rows
            ),
            _recency_table(
                {name: files[name] for name in files if not name.startswith("formality")}
            ),
            _flag_table({name: files[name] for name in FORMALITY if name.endswith("zero")}),
        ]
    )
    print_lines(["Published figures that the released files do not give:"])
    print_lines(
        f"- {file}, {name}: {theirs} published, "
        + ("no file released" if ours is None else f"{ours:.2f} here")
        for file, name, theirs, ours in figures
        if ours is None or abs(ours - theirs) > _LAST_DIGIT
    )


def _figures(folder: Path, files: Analyses) -> Iterator[Figure]:
    for file, published in FORMALITY.items():
        fit = files[file]["formality"]
        found = fit["beta"], fit["p"], fit["controls"]["gold"], fit["pseudo_r2"]
        names = "formality β", "formality p", "gold β", "pseudo-R²"
        yield from ((file, *figure) for figure in zip(names, published, found, strict=True))
    for file, stated in RECENCY.items():
        recency = files[file]["recency_published"]
        ours = recency["beta"], recency["controls"]["gold"], recency["pseudo_r2"]
        for name, theirs, value in zip(
            ("recency β", "gold β", "pseudo-R²"), stated, ours, strict=True
        ):
            if theirs is not None:
                yield file, name, theirs, value
    for file, f1 in WEIGHTED_F1.items():
        here = (
            _weighted_f1(folder / f"{file}.csv", files[file]["feature"]) if file in files else None
        )
        yield file, "weighted F1", f1, here


def _weighted_f1(path: Path, feature: str) -> float:
    """The file holds both the labels and the predictions."""
    scores = tagger.evaluate(path, model=path, features=[feature]).to_dict()["overall"]
    return float(scores["window"]["plain"]["micro"]["class_weighted_f1"])


def _recency_table(files: Analyses) -> Table:
    rows: list[list[Cell]] = []
    for name, found in files.items():
        published, lag = found["recency_published"], found["recency_lag"]
        rows.append(
            [
                name,
                Number(published["beta"]),
                Number(published["shuffled_median"], 2, published["shuffled_interval"]),
                Number(lag["beta"]),
                Number(lag["p"], is_p=True),
                count(found["unusable"]),
            ]
        )
    columns = ["File", "Published-style β", "Shuffled β [95%]", "Lag β", "Lag p", "Unusable"]
    return Table("recency", "Recency", columns, rows, "No file's order is known to be random.")


def _flag_table(files: Analyses) -> Table:
    rows: list[list[Cell]] = [
        [name, count(agreed["rows"]), Number(agreed["share"]), Number(agreed["kappa"])]
        for name, found in files.items()
        if (agreed := found["formality"]["agreement"])
    ]
    return Table(
        "flag", "Our informal flag against theirs", ["File", "Rows", "Agreement", "κ"], rows
    )


if __name__ == "__main__":
    run_script(main)
