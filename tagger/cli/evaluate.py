"""`aave-tagger evaluate`."""

from typing import Annotated

import typer

from tagger.cli import options


def evaluate(
    gold: options.Gold,
    model: options.Model = "default",
    features: options.Features = None,
    split: options.Split = None,
    where: options.Where = None,
    interviewees: options.Interviewees = False,
    by: Annotated[
        list[str] | None,
        typer.Option(metavar="COLUMN", help="Also score each value apart; the default is source."),
    ] = None,
    errors: Annotated[
        bool, typer.Option("--errors", help="List where the tagger and the labels disagree.")
    ] = False,
    text_column: options.TextColumn = None,
    device: options.Device = None,
    as_json: options.AsJson = False,
    dry_run: options.DryRun = False,
) -> None:
    """Score a tagger against labelled texts."""
    from tagger.cli.gold import read_gold
    from tagger.corpus.where import column_values
    from tagger.report.evaluation import disagreement_line, disagreement_record, evaluation_tables
    from tagger.report.terminal import print_json, print_lines, print_tables
    from tagger.scoring import evaluation
    from tagger.scoring.counts import disagreements
    from tagger.studies.comparison import Task, plan_comparison, shared_features
    from tagger.studies.systems import System, run_tagger

    wanted = options.comma_separated(features)
    items = read_gold(gold, wanted, text_column, options.row_filters(split, where, interviewees))
    if by is None:
        by = ["source"] if len({str(item.fields.get("source")) for item in items}) > 1 else []
    by = [column for value in by for column in value.split(",")]
    keys = {column: column_values(items, column, gold) for column in by}
    task, system = Task(str(gold), items, wanted), System(model, device=device)
    if dry_run:
        from tagger.cli.dry_run import print_plans

        print_plans(plan_comparison(task, [system]).items(), as_json=as_json)
        return
    scored = shared_features(task, [system])
    results = run_tagger(system.tagger(scored), system.name, task.texts).results
    overall = evaluation.evaluate(items, results, scored)
    groups = {c: evaluation.evaluate_groups(items, results, scored, keys[c]) for c in keys}
    listed = list(disagreements(items, results, scored)) if errors else []
    if as_json:
        content = {"model": model, "gold": str(gold), "overall": overall, "by": groups}
        print_json(content | ({"errors": [*map(disagreement_record, listed)]} if errors else {}))
        return
    print_tables(evaluation_tables(overall, "all"))
    for column, by_value in groups.items():
        for value, found in by_value.items():
            print_tables(evaluation_tables(found, f"{column} = {value or '(none)'}"))
    print_lines(map(disagreement_line, listed))
