"""`aave-tagger benchmark`: the same task in two dialects."""

from pathlib import Path
from typing import Annotated, Any

import typer

from tagger.cli import options
from tagger.cli.reporting import present
from tagger.cli.running import new_app
from tagger.cli.selection import counts_corpus
from tagger.errors import TaggerError
from tagger.support.arguments import names_in

app = new_app("Measure how a model does on the same task in mainstream English and in AAE.")

Items = Annotated[Path, typer.Argument(help="A file of this benchmark's, or one of AAVENUE's.")]
TaskName = Annotated[
    str | None, typer.Option("--task", help="boolq, multirc, sst2, copa, wsc, or a YAML file.")
]
ItemsOut = Annotated[Path | None, typer.Option("--output", "-o", help="The .jsonl file to write.")]
PromptFile = Annotated[Path | None, typer.Option("--prompts", help="Your own prompts (YAML).")]
Human = Annotated[
    list[Path] | None,
    typer.Option(
        help="People's AAE to compare with, in place of the shipped rates. "
        "The options for reading a corpus, such as --where and --sheet, apply to it."
    ),
]


@app.command()
def translate(
    source: Annotated[
        Path | None, typer.Argument(help="A GLUE or SuperGLUE file; the hub's, if not given.")
    ] = None,
    task: TaskName = None,
    output: ItemsOut = None,
    llm: Annotated[Path | None, typer.Option(help="The LLM's YAML file; else rules do it.")] = None,
    features: options.Features = None,
    rate: options.RewriteRate = options.DEFAULT_RATE,
    limit: options.Limit = None,
    seed: options.SeedOption = 1,
    prompts: PromptFile = None,
    dry_run: options.DryRunFlag = False,
) -> None:
    """Translate a task into AAE, field by field. Run it again to resume."""
    from tagger.workflows import benchmark

    if llm and (features or rate != options.DEFAULT_RATE):
        raise TaggerError("--features and --rate are for the rules; leave out either them or --llm")
    present(
        lambda: benchmark.translate(
            source,
            output,
            features=names_in(features),
            task=task,
            llm=llm,
            rate=rate,
            limit=limit,
            seed=seed,
            prompts=prompts,
            dry_run=dry_run,
        )
    )


@app.command()
@counts_corpus
def judge(
    file: Items,
    task: TaskName = None,
    output: options.ReportFolder = None,
    llm: Annotated[Path | None, typer.Option(help="The judge: an LLM's YAML file.")] = None,
    against: Annotated[
        str | None, typer.Option(help="Another translation of the items: a file, or `rules`.")
    ] = None,
    bartscore: Annotated[
        str | None, typer.Option(metavar="MODEL", help="Such as facebook/bart-large-cnn.")
    ] = None,
    sheet_to: Annotated[
        Path | None, typer.Option(help="Write a blind rating sheet here (.csv or .xlsx).")
    ] = None,
    sheet_size: Annotated[int, typer.Option(min=1, help="Items on that sheet.")] = 50,
    ratings: Annotated[
        list[Path] | None, typer.Option(help="One rater's filled sheet; may be repeated.")
    ] = None,
    model: options.ModelOption = "default",
    human: Human = None,
    limit: options.Limit = None,
    seed: options.SeedOption = 1,
    prompts: PromptFile = None,
    device: Annotated[str | None, typer.Option(help="Where BARTScore runs, such as cuda.")] = None,
    as_json: options.AsJson = False,
    dry_run: options.DryRunFlag = False,
    **selection: Any,
) -> None:
    """Check translations by BLEU and their features, and by an LLM, BARTScore or people."""
    from tagger.workflows import benchmark

    present(
        lambda: benchmark.judge(
            file,
            human=human or (),
            task=task,
            llm=llm,
            against=against,
            bartscore=bartscore,
            sheet_to=sheet_to,
            sheet_size=sheet_size,
            ratings=ratings,
            model=model,
            limit=limit,
            seed=seed,
            prompts=prompts,
            device=device,
            dry_run=dry_run,
            **selection,
        ),
        as_json=as_json,
        folder=output,
    )


@app.command()
def run(
    file: Items,
    llm: Annotated[Path, typer.Option(help="The model to test: an LLM's YAML file.")],
    task: TaskName = None,
    output: ItemsOut = None,
    limit: options.Limit = None,
    seed: options.SeedOption = 1,
    dry_run: options.DryRunFlag = False,
) -> None:
    """Have an LLM answer both versions of each item. Run it again to resume."""
    from tagger.workflows import benchmark

    present(
        lambda: benchmark.run(
            file, output, llm=llm, task=task, limit=limit, seed=seed, dry_run=dry_run
        )
    )


@app.command()
@counts_corpus
def score(
    file: Items,
    task: TaskName = None,
    output: options.ReportFolder = None,
    model: options.ModelOption = "default",
    human: Human = None,
    as_json: options.AsJson = False,
    **selection: Any,
) -> None:
    """Report the accuracy in each dialect, and the gap overall and by feature."""
    from tagger.workflows import benchmark

    present(
        lambda: benchmark.score(file, task=task, model=model, human=human or (), **selection),
        as_json=as_json,
        folder=output,
    )


@app.command()
@counts_corpus
def report(
    files: Annotated[list[Path], typer.Argument(help="Answered items, of any tasks and models.")],
    task: TaskName = None,
    output: options.ReportFolder = None,
    model: options.ModelOption = "default",
    human: Human = None,
    as_json: options.AsJson = False,
    **selection: Any,
) -> None:
    """Score several files into one report."""
    from tagger.workflows import benchmark

    present(
        lambda: benchmark.score(files, task=task, model=model, human=human or (), **selection),
        as_json=as_json,
        folder=output,
    )


@app.command("all")
def everything(
    config: Annotated[Path, typer.Argument(help="A benchmark config (YAML).")],
    output: options.ReportFolder = None,
    overrides: options.Overrides = None,
    as_json: options.AsJson = False,
    dry_run: options.DryRunFlag = False,
) -> None:
    """Translate, judge, run and score. Run it again to resume."""
    from tagger.workflows import benchmark

    present(
        lambda: benchmark.run_all(config, output, overrides or (), dry_run=dry_run),
        as_json=as_json,
        folder=output,
    )
