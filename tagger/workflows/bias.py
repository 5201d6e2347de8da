"""`tagger.bias`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tagger.corpus.data import Data, Inputs
from tagger.corpus.labels.predictions import Prediction, read_predictions
from tagger.corpus.selection import Selection
from tagger.errors import TaggerError, choices_hint
from tagger.report.bias import bias_listing, bias_opening, bias_sections
from tagger.report.comparison import mistakes_section
from tagger.report.result import Report
from tagger.studies.bias.analysis import SHUFFLES, analyse_all
from tagger.support.progress import collected_warnings
from tagger.taggers.loading import ModelLike, find_model


def bias(
    data: Data,
    *,
    system: str | None = None,
    feature: str | None = None,
    window: int = 5,
    shuffles: int = SHUFFLES,
    random_order: bool = False,
    informal_column: str | None = None,
    computed_flag: bool = False,
    model: ModelLike = "default",
    **selection: Any,
) -> Report:
    """Test a system's predictions for recency, formality and other-feature bias.

    Args:
        data: A prediction log that `compare` saved, or a table or DataFrame with the columns
            `text`, `gold` and `prediction`, in the order in which the system answered.
        system: Test only this system of a log.
        feature: The feature that was asked about, or the only one of a log to test.
        window: How many earlier answers the lag model takes.
        shuffles: How many shuffles the published recency coefficient is compared with.
        random_order: State that the rows were asked in random order.
        informal_column: Your own 0/1 column for informal style, if not `informal`.
        computed_flag: Compute the informal flag even if a column gives one.
        model: The tagger that finds the other features in each text.
        **selection: The options of `tagger.read`. Recency is not tested where they leave out
            rows from between others.

    Example:
        >>> tagger.bias("runs/compare/predictions.jsonl", system="gpt").save("runs/bias")
    """
    inputs, chosen, found = Inputs.of(data), Selection.of(selection), find_model(model)
    chosen.refuse_idle_columns()
    with collected_warnings() as warnings:
        rows = read_predictions(inputs, chosen, informal_column=informal_column, feature=feature)
        rows = _only(_only(rows, "system", system, inputs), "feature", feature, inputs)
        if random_order:
            rows = [
                r if r.item_order == "unknown" else replace(r, item_order="random") for r in rows
            ]
        analyses = analyse_all(
            rows, found.load(), window=window, shuffles=shuffles, computed_flag=computed_flag
        )
    settings = {
        "predictions": str(inputs),
        "window": window,
        "shuffles": shuffles,
        "random_order": random_order,
        "informal_column": informal_column,
        "computed_flag": computed_flag,
        "model": found.name,
        **chosen.settings(),
    }
    return Report(
        "Biases in predictions",
        {**vars(analyses[0]), "analyses": analyses},
        bias_listing(analyses),
        lambda: [*bias_sections(analyses), mistakes_section(rows)],
        settings,
        [found.id],
        list(dict.fromkeys(row.feature for row in rows if row.feature)),
        warnings,
        inputs=inputs.paths,
        opening=bias_opening(analyses),
    )


def _only(
    rows: Sequence[Prediction], what: str, wanted: str | None, name: object
) -> list[Prediction]:
    found = list(dict.fromkeys(str(getattr(row, what)) for row in rows))
    if wanted is not None and wanted not in found:
        raise TaggerError(f"{name}: no {what} {wanted!r}. {choices_hint(wanted, found)}")
    return [row for row in rows if wanted in (None, getattr(row, what))]
