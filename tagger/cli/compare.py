"""`aave-tagger compare`."""

import re
from typing import Annotated

import typer

from tagger.cli import options

_NAMED = re.compile(r"([^=/\\]+)=(.+)")


def compare(
    gold: options.Gold,
    models: Annotated[
        list[str],
        typer.Option(
            "--model",
            "-m",
            metavar="[NAME=]MODEL",
            help=f"{options.MODEL_HELP} Or a file of saved predictions. Repeat for each system.",
        ),
    ],
    output: options.ReportFolder = None,
    features: options.Features = None,
    split: options.Split = None,
    where: options.Where = None,
    interviewees: options.Interviewees = False,
    limit: options.Limit = None,
    shuffle: Annotated[
        bool, typer.Option("--shuffle", help="Ask in random order, so that recency can be tested.")
    ] = False,
    seed: options.Seed = 1,
    text_column: options.TextColumn = None,
    device: options.Device = None,
    as_json: options.AsJson = False,
    dry_run: options.DryRun = False,
) -> None:
    """Put taggers, LLMs and saved predictions side by side on the same items."""
    from tagger.cli.dry_run import print_plans
    from tagger.cli.gold import read_gold
    from tagger.cli.reporting import prepare_report, save_predictions, save_report
    from tagger.report.comparison import comparison_sections, comparison_tables
    from tagger.report.terminal import print_json, print_tables
    from tagger.studies import comparison
    from tagger.studies.systems import System

    wanted = options.comma_separated(features)
    filters = options.row_filters(split, where, interviewees)
    items = read_gold(gold, wanted, text_column, filters)
    task = comparison.make_task(gold.name, items, wanted, sample=limit, shuffle=shuffle, seed=seed)
    systems = [
        System(named[2], named[1], device=device)
        if (named := _NAMED.fullmatch(m))
        else System(m, device=device)
        for m in models
    ]
    if dry_run:
        print_plans(comparison.plan_comparison(task, systems).items(), as_json=as_json)
        return
    prepare_report(output, [gold, *(system.model for system in systems)])
    result, predictions = comparison.compare(task, systems)
    if as_json:
        print_json(result)
    else:
        print_tables(comparison_tables([result]))
    if output:
        settings = {
            "gold": str(gold),
            "where": filters,
            "limit": limit,
            "shuffle": shuffle,
            "seed": seed,
        }
        described = {system.name: system.settings() for system in systems}
        save_predictions(output, predictions)
        sections = comparison_sections([result], predictions)
        save_report(output, "Taggers compared", sections, settings | {"systems": described}, result)
