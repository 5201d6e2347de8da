"""`aave-tagger usage` and `generate`."""

from pathlib import Path
from typing import Annotated, Any

import typer

import tagger
from tagger.cli import options
from tagger.cli.reporting import present
from tagger.cli.selection import counts_corpus
from tagger.support.arguments import paths_by_name


@counts_corpus
def usage(
    human: Annotated[
        list[str], typer.Option(metavar="INPUT[#COLUMN]", help="People's texts; may be repeated.")
    ],
    generated: Annotated[
        list[str],
        typer.Option(metavar="NAME=INPUT[#COLUMN]", help="A model's texts; may be repeated."),
    ],
    output: options.ReportFolder = None,
    model: options.ModelOption = "default",
    features: options.Features = None,
    retag: options.Retag = False,
    themes: Annotated[Path | None, typer.Option(help="Your own theme word lists (YAML).")] = None,
    device: options.Device = None,
    as_json: options.AsJson = False,
    **selection: Any,
) -> None:
    """Compare how LLMs write AAE with how people speak and write it."""
    advice = "expected NAME=INPUT, such as gpt=tweets.jsonl"
    corpora = paths_by_name(generated, "--generated", advice)
    present(
        lambda: tagger.usage(
            human,
            corpora,
            model=model,
            features=features,
            retag=retag,
            themes=themes,
            device=device,
            **selection,
        ),
        as_json=as_json,
        folder=output,
        inputs=human,
    )


def generate(
    config: Annotated[Path, typer.Argument(help="A generation config (YAML).")],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="The .jsonl file to write.")
    ] = None,
    overrides: options.Overrides = None,
    as_json: options.AsJson = False,
    dry_run: options.DryRunFlag = False,
) -> None:
    """Ask an LLM for interviews or tweets. Run it again to resume."""
    from tagger.workflows import generate as workflow

    present(
        lambda: workflow.generate(config, output, overrides or (), dry_run=dry_run), as_json=as_json
    )
