"""`aave-tagger survival`."""

from pathlib import Path
from typing import Annotated, Any

import typer

import tagger
from tagger.cli import options
from tagger.cli.reporting import present
from tagger.cli.selection import counts_corpus
from tagger.support.arguments import paths_by_name


@counts_corpus
def survival(
    inputs: Annotated[
        list[Path],
        typer.Argument(help="A table with a column for each version, or the reference's files."),
    ],
    version: Annotated[
        list[str],
        typer.Option(
            "--version",
            metavar="COLUMN|NAME=PATH",
            help="A version's column, or its name and its file or folder; may be repeated.",
        ),
    ],
    reference: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="The reference's column, if not `text`.")
    ] = None,
    output: options.ReportFolder = None,
    by: Annotated[
        list[str] | None,
        typer.Option(metavar="COLUMN", help="Such as speaker, file or gender; may be repeated."),
    ] = None,
    model: options.ModelOption = "default",
    features: options.Features = None,
    retag: options.Retag = False,
    device: options.Device = None,
    as_json: options.AsJson = False,
    **selection: Any,
) -> None:
    """Measure which features a recogniser, a transcriber or a rewriter erases."""
    advice = "give every version as NAME=PATH, or every one as a column"
    are_files = any("=" in value for value in version)
    files = paths_by_name(version, "--version", advice) if are_files else {}
    present(
        lambda: tagger.survival(
            inputs,
            files or version,
            reference=reference,
            by=by,
            model=model,
            features=features,
            retag=retag,
            device=device,
            **selection,
        ),
        as_json=as_json,
        folder=output,
        inputs=[*inputs, *(path for paths in files.values() for path in paths)],
    )
