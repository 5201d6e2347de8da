"""`tagger.usage`."""

from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from tagger.corpus.data import Data, Inputs
from tagger.corpus.reader import CorpusReader, share_conditions
from tagger.corpus.selection import Selection
from tagger.errors import TaggerError
from tagger.report import usage as report
from tagger.report.result import Report
from tagger.studies.tagged_corpus import Tagging
from tagger.studies.usage.analysis import HUMAN, analyse_usage
from tagger.support.progress import collected_warnings
from tagger.taggers.loading import ModelLike


def usage(
    human: Data,
    generated: Mapping[str, Data],
    *,
    model: ModelLike = "default",
    features: Iterable[str] | None = None,
    retag: bool = False,
    themes: str | PathLike[str] | None = None,
    device: str | None = None,
    **selection: Any,
) -> Report:
    """Compare how LLMs write AAE with how people speak and write it.

    Args:
        human: People's texts, raw or tagged: files, folders, records or a DataFrame. A path may
            end in `#COLUMN` to name its text column.
        generated: Each model's texts, by its name, in the same forms.
        model: Tags whatever has no tags yet: a name that `tagger.load` takes, or any object
            with the `Tagger` protocol.
        features: Names of features or sets, if not all that were looked for.
        retag: Tag again what already has tags.
        themes: A YAML file of your own theme word lists.
        device: Where a torch model runs, such as `cuda`.
        **selection: The options of `tagger.rates`. A `where` condition applies to each corpus
            that has its column.

    Example:
        >>> tagger.usage("data/coraal", {"gpt": "interviews.jsonl"}).save("runs/usage")
    """
    if not generated or HUMAN in generated:
        raise TaggerError(f"give at least one generated corpus, and call none of them {HUMAN!r}")
    chosen, tagging = Selection.of(selection), Tagging(model, features, device=device, retag=retag)
    with collected_warnings() as warnings:
        sources = {
            name: _readers(Inputs.of(data), tagging, chosen)
            for name, data in {HUMAN: human, **generated}.items()
        }
        share_conditions([reader for readers in sources.values() for reader in readers])
        found, samples = analyse_usage(
            tagging, sources, Path(themes) if themes else None, chosen.seed
        )
    named = {name: [str(reader.inputs) for reader in own] for name, own in sources.items()}
    settings = {
        "human": named.pop(HUMAN),
        "generated": named,
        **tagging.settings(),
        "themes": themes and str(themes),
        **chosen.settings(),
    }
    opening = report.usage_opening(found)
    tables = [
        report.corpora_table(found),
        *report.density_tables(found),
        report.sentiment_table(found),
    ]
    return Report(
        "How LLMs use AAE",
        found,
        [*tables, *opening.findings],
        lambda: report.usage_sections(found, samples),
        settings,
        tagging.models,
        list(found.corpora[HUMAN].features),
        warnings,
        inputs=[path for own in sources.values() for reader in own for path in reader.inputs.paths],
        opening=opening,
    )


def _readers(inputs: Inputs, tagging: Tagging, selection: Selection) -> list[CorpusReader]:
    readers = [] if inputs.paths else [tagging.reader(inputs, selection)]
    for path in inputs.paths:
        file, _, column = (str(path), "", "") if path.exists() else str(path).partition("#")
        readers.append(tagging.reader(file, selection.with_text_in(column)))
    return readers
