"""`tagger.evaluate`."""

from collections.abc import Iterable
from typing import Any

from tagger.corpus.data import Data, Inputs
from tagger.corpus.selection import Selection
from tagger.corpus.where import column_values
from tagger.report.evaluation import (
    disagreement_line,
    disagreement_record,
    evaluation_opening,
    evaluation_tables,
)
from tagger.report.plans import dry_run_report
from tagger.report.result import Report
from tagger.report.tables import Table
from tagger.scoring import evaluation
from tagger.scoring.counts import disagreements
from tagger.studies.comparison import Task, plan_comparison, seen_by, shared_features
from tagger.studies.systems import System
from tagger.support.arguments import names_in
from tagger.support.progress import collected_warnings
from tagger.taggers.loading import ModelLike
from tagger.workflows.gold import read_gold


def evaluate(
    data: Data,
    *,
    model: ModelLike = "default",
    features: Iterable[str] | None = None,
    split: str | None = None,
    interviewees: bool = False,
    unseen: bool = False,
    by: Iterable[str] | None = None,
    errors: bool = False,
    device: str | None = None,
    dry_run: bool = False,
    **selection: Any,
) -> Report:
    """Score a tagger against labelled texts: precision, recall and F1, with intervals.

    Args:
        data: Label files, records or a DataFrame.
        model: A name that `tagger.load` takes, or any object with the `Tagger` protocol.
        features: Names of features or sets, if not all that both model and labels have.
        split: Keep only the rows with this value in their `split` column.
        interviewees: Keep only the texts of named speakers who are not interviewers.
        unseen: Leave out the texts that the model is known to have been trained on.
        by: Columns whose values are also scored apart. The default is `source`, if it varies.
        errors: Also list where the tagger and the labels disagree.
        device: Where a torch model runs, such as `cuda`.
        dry_run: Only report what an LLM would be asked.
        **selection: The options of `tagger.read`.

    Example:
        >>> scores = tagger.evaluate("labels.jsonl", model="rules", split="test")
        >>> scores.to_dict()["overall"]["anchor"]["plain"]["micro"]["f1"]
    """
    inputs, chosen, wanted = Inputs.of(data), Selection.of(selection), names_in(features)
    system = System.of(model, device=device)
    with collected_warnings() as warnings:
        items = read_gold(
            inputs, chosen, [system], wanted, split=split, interviewees=interviewees, unseen=unseen
        )
        if by is None and len({item.column("source") for item in items}) > 1:
            by = ["source"]
        keys = {column: column_values(items, column, inputs) for column in names_in(by) or ()}
        task = Task(str(inputs), items, wanted)
        if dry_run:
            return dry_run_report(plan_comparison(task, [system]).items())
        scored = shared_features(task, [system])
        results = system.run(task.texts, scored).results
        seen = seen_by(system, items)
    overall = evaluation.evaluate(items, results, scored)
    groups = {c: evaluation.evaluate_groups(items, results, scored, keys[c]) for c in keys}
    content = {
        "model": system.model.name,
        "gold": str(inputs),
        "overall": overall,
        "by": groups,
        "seen": seen,
    }
    summary: list[Table | str] = [*evaluation_tables(overall)]
    for column, by_value in groups.items():
        for value, found in by_value.items():
            summary += evaluation_tables(found, f"{column} = {value or '(none)'}")
    if errors:
        listed = list(disagreements(items, results, scored))
        content["errors"] = list(map(disagreement_record, listed))
        summary += map(disagreement_line, listed)
    filters = {"split": split, "interviewees": interviewees, "unseen": unseen}
    return Report(
        "A tagger scored against labels",
        content,
        summary,
        settings={"gold": str(inputs), "model": system.model.settings(), **filters}
        | chosen.settings(),
        models=[system.model.id],
        features=scored,
        warnings=warnings,
        inputs=inputs.paths,
        opening=evaluation_opening(overall, system.name, str(inputs)),
    )
