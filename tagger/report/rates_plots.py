"""Rates and shares as plots. Raw and corrected figures always share a scale."""

from collections.abc import Iterator, Mapping, Sequence

from tagger.features import feature_title
from tagger.report.page import Plot
from tagger.report.plots import heat_map, interval_plot
from tagger.report.rates_tables import (
    density_note,
    group_name,
    per_10k,
    per_100_words,
    share_number,
)
from tagger.report.tables import Number
from tagger.studies.rates.analysis import Rates
from tagger.studies.rates.counter import Constraint
from tagger.studies.rates.rates import Group, Rate
from tagger.studies.rates.shares import MIN_CHECKED, Share

# Beyond these, a plot is too tall or too crowded to read, and the tables serve.
_MAX_ROWS = 150
_MAX_SHARE_ROWS = 40
_MAX_SERIES = 6
_MAX_PANELS = 6


def _series(raw: Sequence[Number], corrected: Sequence[Number]) -> dict[str, Sequence[Number]]:
    is_corrected = any(number.value is not None for number in corrected)
    return {"Raw": raw, "Corrected": corrected} if is_corrected else {"Raw": raw}


def _share_series(shares: Sequence[Share | None]) -> dict[str, Sequence[Number]]:
    return _series(
        [share_number(share) for share in shares],
        [share_number(share.corrected if share else None) for share in shares],
    )


def _rate_series(feature: str, groups: Sequence[Group]) -> dict[str, Sequence[Number]]:
    def by_word(rate: Rate | None) -> Number:
        return Number(rate.per_100_words, 3, rate.per_100_words_interval) if rate else Number(None)

    rates = [group.features.get(feature) for group in groups]
    return _series(list(map(by_word, rates)), [by_word(r.corrected if r else None) for r in rates])


def rate_plots(rates: Rates) -> Iterator[Plot]:
    features = rates.overall.features
    own = features.values()
    series = _series([per_10k(rate) for rate in own], [per_10k(rate.corrected) for rate in own])
    yield Plot(
        "rates",
        "Sentences with each feature, per 10,000 sentences of the whole corpus.",
        interval_plot(list(features), {"Per 10,000 sentences": series}),
        "Feature rates",
    )
    groups = [group for group in rates.groups if group.words]
    if not 1 < len(groups) <= _MAX_ROWS:
        return
    by, names = ", ".join(groups[0].group), [group_name(group.group) for group in groups]
    series = _series(
        [per_100_words(group.density) for group in groups],
        [per_100_words(group.corrected_density) for group in groups],
    )
    yield Plot(
        "density",
        density_note(rates),
        interval_plot(names, {"Features per 100 words": series}),
        f"Dialect density by {by}",
    )
    if len(features) <= _MAX_PANELS and len(groups) <= _MAX_SHARE_ROWS:
        panels = {
            f"{feature_title(name)}, per 100 words": _rate_series(name, groups) for name in features
        }
        yield Plot(
            "rates-by-group",
            "Instances of each feature per 100 words.",
            interval_plot(names, panels),
            f"Feature rates by {by}",
        )
    columns = {
        name: [g.features[name].per_100_words if name in g.features else None for g in groups]
        for name, rate in features.items()
        if rate.count
    }
    if len(columns) > 1:
        yield Plot(
            "features-by-group",
            "Raw instances per 100 words, of the features that occur.",
            heat_map(names, columns),
            f"Features by {by}",
        )


def share_plots(rates: Rates) -> Iterator[Plot]:
    groups = rates.groups if len(rates.groups) <= _MAX_SHARE_ROWS else [rates.overall]
    variables = [name for name, share in (rates.overall.contexts or {}).items() if share.tokens]
    if not variables:
        return
    panels = {
        feature_title(name): _share_series([(g.contexts or {}).get(name) for g in groups])
        for name in variables
    }
    yield Plot(
        "shares",
        "The AAE variant's share of each variable's possible contexts.",
        interval_plot([group_name(group.group) for group in groups], panels, is_score=True),
        f"Shares by {', '.join(groups[0].group)}" if groups[0].group else "Shares",
    )
    for name in variables:
        if constraints := [c for c in rates.constraints if c.variable == name]:
            yield _constraint_plot(name, constraints)


def _constraint_plot(variable: str, constraints: Sequence[Constraint]) -> Plot:
    """A panel for the raw shares and one for any corrected ones, with a series for each group."""
    by_group: dict[str, dict[str, Constraint]] = {}
    for found in constraints:
        name = group_name(found.group) if found.group else ""
        by_group.setdefault(name, {})[f"{found.predictor}: {found.level}"] = found
    whole = by_group.pop("")
    shown: Mapping[str, Mapping[str, Constraint]] = (
        dict(sorted(by_group.items())) if 1 < len(by_group) <= _MAX_SERIES else {"": whole}
    )
    cells = {name: [own.get(level) for level in whole] for name, own in shown.items()}
    panels = {"Raw share": {name: list(map(share_number, own)) for name, own in cells.items()}}
    caption = "The AAE variant's share of the possible contexts with each level of a predictor."
    if any(cell and cell.corrected for own in cells.values() for cell in own):
        panels["Corrected share"] = {
            name: [share_number(cell.corrected if cell else None) for cell in own]
            for name, own in cells.items()
        }
        caption += (
            f" A corrected share needs {MIN_CHECKED} checked tokens, or all that there are, and "
            "leaves out what the tagger missed."
        )
    return Plot(
        f"constraints-{variable}",
        caption,
        interval_plot(list(whole), panels, is_score=True),
        f"{feature_title(variable)}, by constraint",
    )
