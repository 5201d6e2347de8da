"""`aave-tagger bias`."""

from pathlib import Path
from typing import Annotated, Any

import typer

import tagger
from tagger.cli import options
from tagger.cli.reporting import present
from tagger.cli.selection import reads_corpus


@reads_corpus
def bias(
    predictions: Annotated[
        Path, typer.Argument(help="A prediction log, or a table with text, gold and prediction.")
    ],
    output: options.ReportFolder = None,
    system: Annotated[str | None, typer.Option(help="Only this system of a log.")] = None,
    feature: Annotated[
        str | None,
        typer.Option(
            "--feature",
            "--features",
            help="The one feature that was asked about, or only this one of a log.",
        ),
    ] = None,
    window: Annotated[int, typer.Option(min=1, help="Earlier answers in the lag model.")] = 5,
    shuffles: Annotated[
        int, typer.Option(min=40, help="Shuffles in the test of the published recency coefficient.")
    ] = 200,
    random_order: Annotated[
        bool, typer.Option("--random-order", help="State that the rows were asked in random order.")
    ] = False,
    informal_column: Annotated[
        str | None, typer.Option(help="Your own 0/1 column, if not `informal`.")
    ] = None,
    computed_flag: Annotated[
        bool,
        typer.Option("--computed-flag", help="Compute the informal flag even if one is given."),
    ] = False,
    model: Annotated[
        str, typer.Option("--model", "-m", help="The tagger that finds the other features.")
    ] = "default",
    as_json: options.AsJson = False,
    **selection: Any,
) -> None:
    """Test predictions for recency, formality and other-feature bias."""
    present(
        lambda: tagger.bias(
            predictions,
            system=system,
            feature=feature,
            window=window,
            shuffles=shuffles,
            random_order=random_order,
            informal_column=informal_column,
            computed_flag=computed_flag,
            model=model,
            **selection,
        ),
        as_json=as_json,
        folder=output,
        inputs=[predictions],
    )
