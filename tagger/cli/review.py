"""`aave-tagger review`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from tagger.cli import options
from tagger.cli.selection import reads_corpus
from tagger.support.arguments import names_in


@reads_corpus
def review(
    tagged: Annotated[Path, typer.Argument(help="What `tag` wrote, or a sample from `rates`.")],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="The label file; else beside the sample or TAGGED."),
    ] = None,
    sample: Annotated[
        Path | None, typer.Option(help="Only the texts or tokens that `rates` drew.")
    ] = None,
    features: options.Features = None,
    reviewer: Annotated[str, typer.Option(help="Your name, kept with your decisions.")] = "",
    against: Annotated[
        Path | None, typer.Option(help="Another reviewer's file, to show your agreement.")
    ] = None,
    settle: Annotated[
        list[Path] | None,
        typer.Option(help="Give it twice, with two reviewers' files, to make a final one."),
    ] = None,
    media: Annotated[
        list[Path] | None,
        typer.Option(help="A recording, or a folder of recordings; may be repeated."),
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 0,
    browser: Annotated[bool, typer.Option(help="Open the page.")] = True,
    **selection: Any,
) -> None:
    """Check tags by keyboard or mouse, on a page that only this machine can open."""
    from tagger.workflows import review as workflow

    workflow.review(
        tagged,
        output,
        sample=sample,
        features=names_in(features),
        reviewer=reviewer,
        against=against,
        settle=settle or (),
        media=media or (),
        port=port,
        browser=browser,
        **selection,
    )
