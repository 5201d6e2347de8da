"""The options that every command which reads a corpus has. They are the fields of `Selection`."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from tagger.cli import options
from tagger.corpus.formats.registry import FORMATS

Command = Callable[..., None]


def _reading(
    text_column: Annotated[
        str | None,
        typer.Option(help="The column or field that holds the text, such as body or post.body."),
    ] = None,
    format: Annotated[
        str | None, typer.Option("--format", help=f"Read the input as: {', '.join(FORMATS)}.")
    ] = None,
    tiers: Annotated[
        list[str] | None,
        typer.Option("--tier", metavar="NAME", help="A Praat or ELAN tier; may be repeated."),
    ] = None,
    sheet: Annotated[str | None, typer.Option(help="The sheet of an xlsx file to read.")] = None,
    skip_bad: Annotated[
        bool, typer.Option("--skip-bad", help="Skip broken files, and list them.")
    ] = False,
    skip_bad_records: Annotated[
        bool,
        typer.Option("--skip-bad-records", help="Skip broken rows and lines, and list them."),
    ] = False,
    speakers: Annotated[
        list[str] | None,
        typer.Option(
            "--speaker",
            metavar="NAME",
            help="A speaker's name that was not recognised as one, or the speaker of a file that "
            "names none. "
            "May be repeated. To keep one speaker's texts, use --where speaker=NAME.",
        ),
    ] = None,
    interviewer: Annotated[
        list[str] | None,
        typer.Option(
            "--interviewer", metavar="NAME", help="This speaker is an interviewer; may be repeated."
        ),
    ] = None,
    where: Annotated[
        list[str] | None,
        typer.Option(
            metavar="COLUMN=VALUE",
            help="Only texts with this value; < and > compare numbers. May be repeated.",
        ),
    ] = None,
    metadata: Annotated[
        list[Path] | None,
        typer.Option("--metadata", help="A table about speakers or files; may be repeated."),
    ] = None,
) -> None: ...


def _counting(
    interviewers: Annotated[
        bool, typer.Option("--interviewers", help="Count interviewers and bystanders too.")
    ] = False,
    min_proportion: Annotated[
        float,
        typer.Option(min=0, max=1, help="TwitterAAE: the lowest AAE topic proportion to keep."),
    ] = 0.8,
    tweets: Annotated[
        int | None, typer.Option("--tweets", min=1, help="TwitterAAE: draw this many tweets.")
    ] = None,
    seed: options.SeedOption = 1,
) -> None: ...


def reads_corpus(command: Command) -> Command:
    """Turns the command's `**selection` into the reading options."""
    return _with_options(command, _reading)


def counts_corpus(command: Command) -> Command:
    """The same, with the options that say whose texts a study counts."""
    return _with_options(command, _reading, _counting)


def _with_options(command: Any, *groups: Command) -> Command:
    """A command keeps its own option of the same name, such as `seed`."""
    *own, _ = inspect.signature(command).parameters.values()
    shared = (option for group in groups for option in inspect.signature(group).parameters.values())
    added = [option for option in shared if option.name not in {one.name for one in own}]
    command.__signature__ = inspect.Signature([*own, *added])
    command.__annotations__ |= {option.name: option.annotation for option in added}
    command_with_options: Command = command
    return command_with_options
