"""`tagger.rates`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from tagger.corpus.data import Data, Inputs
from tagger.corpus.selection import Selection
from tagger.errors import TaggerError
from tagger.report.rates import rates_opening, rates_sections, rates_summary
from tagger.report.rates_methods import methods
from tagger.report.result import Report
from tagger.report.token_file import TokenFile
from tagger.studies.rates.analysis import Samples, analyse_rates, grouping_for
from tagger.studies.rates.checked import CheckedSample
from tagger.studies.rates.checked_tokens import CheckedTokens
from tagger.studies.rates.forecast import Forecast, forecast_rates, forecast_shares
from tagger.studies.rates.rates import Group
from tagger.studies.rates.sample_file import check_sample_path
from tagger.studies.rates.sampling import SampleDrawer, write_sample
from tagger.studies.rates.shares import MIN_CHECKED
from tagger.studies.rates.token_sample import is_token_sample
from tagger.studies.rates.token_sampling import TokenDrawer
from tagger.studies.tagged_corpus import Tagging
from tagger.support.arguments import names_in
from tagger.support.atomic import write_text
from tagger.support.extras import require_extras
from tagger.support.progress import collected_warnings, note
from tagger.taggers.loading import ModelLike


def rates(
    data: Data,
    *,
    by: Iterable[str] | None = None,
    model: ModelLike = "default",
    features: Iterable[str] | None = None,
    retag: bool = False,
    contexts: bool = False,
    sample_to: str | PathLike[str] | None = None,
    token_sample_to: str | PathLike[str] | None = None,
    sample_size: int = 500,
    checked: Data | None = None,
    device: str | None = None,
    **selection: Any,
) -> Report:
    """Count features as rates and as shares, correct them by a sample, and compare groups.

    Args:
        data: Raw or tagged files, folders, records or a DataFrame.
        by: What to group by: columns such as `speaker` or `gender`, a token's predictors such
            as `following_category`, or stretches of time such as `minutes:10`. Several are crossed.
        model: Tags whatever has no tags yet: a name that `tagger.load` takes, or any object
            with the `Tagger` protocol.
        features: Names of features or sets, if not all that were looked for.
        retag: Tag again what already has tags.
        contexts: Also give each variable's share of its possible contexts, and their tokens.
            A sample of tokens, or a predictor in `by`, implies it.
        sample_to: Write a sample of texts to check to this `.jsonl`, `.csv` or `.xlsx` file.
        token_sample_to: The same, for a sample of tokens.
        sample_size: How many texts or tokens a sample has.
        checked: A checked sample of texts, one of tokens, or a list of both files.
        device: Where a torch model runs, such as `cuda`.
        **selection: The options of `tagger.read`, and four more. `interviewers` counts them
            too; `min_proportion` and `tweets` filter and sample TwitterAAE's rows; `seed` is
            for every random draw.

    Example:
        >>> found = tagger.rates("data/coraal", by="gender", features="core")
        >>> found.tables["rates"]
    """
    chosen, columns = Selection.of(selection), names_in(by) or []
    tagging = Tagging(model, features, device=device, retag=retag)
    given = Inputs([], []) if checked is None else Inputs.of(checked)
    if checked is not None and not (given.paths or given.rows):
        raise TaggerError("`checked` holds no sample")
    _check_request([Path(path) for path in (sample_to, token_sample_to) if path], sample_size)
    with collected_warnings() as warnings:
        reader = tagging.reader(data, chosen)
        samples = Samples(
            *_read_checked(given),
            text_drawer=SampleDrawer(sample_size, chosen.seed) if sample_to else None,
            token_drawer=TokenDrawer(sample_size, chosen.seed) if token_sample_to else None,
        )
        grouping = grouping_for(columns, reader)
        needs_tokens = contexts or grouping.of_tokens or samples.tokens or samples.token_drawer
        if needs_tokens:
            require_extras("shares of possible contexts", "rules", "studies")
        tokens = TokenFile() if needs_tokens else None
        found = analyse_rates(
            tagging,
            reader,
            grouping=grouping,
            samples=samples,
            tokens=tokens.add if tokens else None,
        )
        if tokens:
            tokens.warn_of_new_names()
    source = tagging.source()
    accuracy = source.accuracy() if source else None
    forecasts = list(_draw(samples, found.overall, sample_to, token_sample_to))
    found = replace(found, forecasts=forecasts, methods=methods(found, tagging.models, accuracy))
    files: dict[str, Callable[[Path], object]] = {
        "methods.txt": lambda path: write_text(path, found.methods + "\n")
    }
    if tokens:
        files["contexts.csv"] = tokens.write
    if tokens and samples.tokens:
        files["contexts-corrected.csv"] = partial(tokens.write, corrected=True)
    settings = {
        "inputs": list(map(str, reader.inputs.paths)),
        "by": columns,
        **tagging.settings(),
        "contexts": bool(tokens),
        "checked": None if checked is None else str(given),
        **chosen.settings(),
    }
    return Report(
        "Feature rates",
        found,
        rates_summary(found),
        lambda: rates_sections(found, accuracy),
        settings,
        tagging.models,
        list(found.overall.features),
        warnings,
        files,
        reader.inputs.paths,
        read=reader.summary(),
        opening=rates_opening(found),
    )


def _check_request(paths: Sequence[Path], size: int) -> None:
    for path in paths:
        check_sample_path(path)
    if len({path.resolve() for path in paths}) < len(paths):
        raise TaggerError(f"{paths[0]}: the samples of texts and of tokens need a file each")
    if paths and size < MIN_CHECKED:
        raise TaggerError(f"a sample of under {MIN_CHECKED} corrects nothing; raise its size")


def _read_checked(given: Inputs) -> tuple[CheckedSample | None, CheckedTokens | None]:
    of_tokens = [path for path in given.paths if path.is_file() and is_token_sample(path)]
    of_texts = replace(given, paths=[path for path in given.paths if path not in of_tokens])
    return (
        CheckedSample(of_texts) if of_texts.paths or of_texts.rows else None,
        CheckedTokens(of_tokens) if of_tokens else None,
    )


def _draw(
    samples: Samples,
    overall: Group,
    texts_to: str | PathLike[str] | None,
    tokens_to: str | PathLike[str] | None,
) -> Iterator[Forecast]:
    # Tokens come first: there may be none, and a failed run should leave no sample behind.
    if tokens_to and samples.token_drawer:
        rows = samples.token_drawer.draw()
        samples.token_drawer.write(Path(tokens_to), rows)
        yield from forecast_shares(rows, overall)
    if texts_to and samples.text_drawer:
        items = samples.text_drawer.draw()
        write_sample(Path(texts_to), items, list(overall.features))
        yield from forecast_rates(items, overall)
    for path in filter(None, (texts_to, tokens_to)):
        note(f"Sample: {path}. Check it with `review --sample`, or in a spreadsheet")
