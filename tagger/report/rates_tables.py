"""Rates, shares and their differences as tables."""

from collections.abc import Iterable, Mapping, Sequence

from tagger.report.tables import MISSING, Cell, Number, Table, count, p_value
from tagger.studies.rates.analysis import Rates
from tagger.studies.rates.counter import SUBTYPE, Constraint
from tagger.studies.rates.differences import GroupDifference
from tagger.studies.rates.forecast import ASSUMED_MISTAKES, Forecast
from tagger.studies.rates.rates import Density, Group, Rate
from tagger.studies.rates.shares import CorrectedShare, Share

WHOLE = "all"
# Each measure's name, and its decimal places.
MEASURES = {
    "density": ("density per 100 words", 2),
    "share": ("share", 3),
    "per_100_words": ("per 100 words", 3),
    "per_10k": ("per 10,000 sentences", 1),
}
_SHARE_COLUMNS = ("Share with the AAE variant", "Contexts", "Variants")
_CORRECTED_SHARE_COLUMNS = ("Corrected share", "Checked tokens", "Corrected by")


def group_name(group: Mapping[str, str]) -> str:
    return ", ".join(group.values()) or WHOLE


def per_100_words(density: Density | None) -> Number:
    if density is None or density.per_word is None:
        return Number(None)
    interval = density.interval and (100 * density.interval[0], 100 * density.interval[1])
    return Number(100 * density.per_word, 2, interval)


def per_10k(rate: Rate | None) -> Number:
    return Number(rate.per_10k, 1, rate.per_10k_interval) if rate else Number(None)


def share_number(share: Share | CorrectedShare | None) -> Number:
    return Number(share.share, 3, share.interval) if share else Number(None)


def density_note(rates: Rates) -> str:
    return f"Dialect density counts {', '.join(rates.density_features)}."


def has_corrected_shares(groups: Iterable[Group]) -> bool:
    return any(share.corrected for group in groups for share in (group.contexts or {}).values())


class _GroupColumns:
    """A group's name, and where groups are crossed, a column for each of its values too."""

    def __init__(self, groups: Iterable[Mapping[str, str]]) -> None:
        by = list(dict.fromkeys(column for group in groups for column in group))
        self._crossed = by if len(by) > 1 else []
        self.columns = ["Group", *self._crossed]

    def cells(self, group: Mapping[str, str]) -> list[Cell]:
        return [group_name(group), *(group.get(column, WHOLE) for column in self._crossed)]


def feature_table(groups: Sequence[Group], corrected: bool) -> Table:
    labels = _GroupColumns(group.group for group in groups if group.features)
    columns = [*labels.columns, "Feature", "Instances", "Per 10,000 sentences", "Per 100 words"]
    rows: list[list[Cell]] = []
    for group in groups:
        for name, rate in group.features.items():
            by_word = Number(rate.per_100_words, 3, rate.per_100_words_interval)
            row = [*labels.cells(group.group), name, count(rate.count), per_10k(rate), by_word]
            if corrected:
                row += [*_corrected_cells(rate.corrected), count(rate.checked_tags)]
            rows.append(row)
    if corrected:
        columns += [
            "Corrected per 10,000",
            "If unsure absent",
            "If unsure present",
            "Corrected per 100 words",
            "Checked tags",
        ]
    note = "Per 10,000 counts sentences with the feature; per 100 words counts instances. " + (
        "Corrected rates allow for the mistakes that were found in a checked sample, and the "
        "unsure columns are per 10,000 sentences. The other figures are raw."
        if corrected
        else "The rates are raw: they include the tagger's mistakes."
    )
    return Table("rates", "Rates of AAE features", columns, rows, note)


def _corrected_cells(rate: Rate | None) -> list[Number]:
    if rate is None:
        return [Number(None)] * 4
    low, high = rate.per_10k_unsure_range or (None, None)
    by_word = Number(rate.per_100_words, 3, rate.per_100_words_interval)
    return [per_10k(rate), Number(low, 1), Number(high, 1), by_word]


def density_table(rates: Rates, groups: Sequence[Group]) -> Table:
    groups = [group for group in groups if group.words]
    labels, corrected = _GroupColumns(group.group for group in groups), rates.corrected
    columns = ["Sentences", "Words", "Resampled by", "How many", "Features per 100 words"]
    rows: list[list[Cell]] = [
        [
            *labels.cells(g.group),
            count(g.sentences),
            count(g.words),
            f"stretch of one {g.unit}" if g.units == 1 and g.density.interval else g.unit,
            count(g.units),
            per_100_words(g.density),
            *((per_100_words(g.corrected_density), count(g.checked_texts)) if corrected else ()),
        ]
        for g in groups
    ]
    columns = [*labels.columns, *columns, *["Corrected", "Checked texts"] * corrected]
    return Table("density", "Dialect density", columns, rows, density_note(rates))


def profile_table(rates: Rates, features: Sequence[str], more: str = "") -> Table:
    """A line for each group."""
    groups = [*rates.groups, rates.overall]
    labels, variables = _GroupColumns(g.group for g in groups), list(rates.overall.contexts or ())
    corrected = any(group.corrected_density for group in groups)
    rows: list[list[Cell]] = [
        [
            *labels.cells(g.group),
            count(g.words),
            per_100_words(g.density),
            *[per_100_words(g.corrected_density)] * corrected,
            *(Number(g.features[n].per_100_words if n in g.features else None) for n in features),
            *(Number((g.contexts or {})[name].share) for name in variables),
        ]
        for g in groups
    ]
    columns = [*labels.columns, "Words", "Density", *["Corrected density"] * corrected, *features]
    return Table(
        "features-by-group",
        f"Features by {', '.join(rates.groups[0].group)}, in instances per 100 words",
        [*columns, *(f"{name} share" for name in variables)],
        rows,
        f"The features' figures are raw. {density_note(rates)} {more}".strip(),
    )


def _share_cells(share: Share, corrected: bool) -> list[Cell]:
    variants = ", ".join(f"{variant} {n:,}" for variant, n in share.variants.items())
    cells: list[Cell] = [share_number(share), count(share.tokens), variants]
    if corrected:
        by = " and ".join(share.corrected.by) if share.corrected else MISSING
        cells += [share_number(share.corrected), count(share.checked_tokens), by]
    return cells


def share_table(groups: Sequence[Group]) -> Table:
    labels, corrected = _GroupColumns(g.group for g in groups), has_corrected_shares(groups)
    rows = [
        [*labels.cells(group.group), variable, *_share_cells(share, corrected)]
        for group in groups
        for variable, share in (group.contexts or {}).items()
    ]
    columns = [*labels.columns, "Variable", *_SHARE_COLUMNS, *_CORRECTED_SHARE_COLUMNS * corrected]
    note = (
        "The first share is raw. Checked tokens correct it for tokens that are wrong or do not "
        "count, and checked texts for the tagger's misses."
        if corrected
        else "These shares are raw: they include the tagger's and the parser's mistakes."
    )
    return Table("shares", "Shares of possible contexts", columns, rows, note)


def subtype_table(rates: Rates) -> Table:
    subtypes = [c for c in rates.constraints if c.predictor == SUBTYPE]
    return _breakdown("subtypes", "subtype", subtypes, {"Subtype": "level"})


def constraint_table(rates: Rates, *, by_group: bool = True) -> Table:
    constraints = [
        c for c in rates.constraints if c.predictor != SUBTYPE and (by_group or not c.group)
    ]
    named = {"Predictor": "predictor", "Level": "level"}
    return _breakdown("constraints", "linguistic constraint", constraints, named)


def _breakdown(
    name: str, by: str, constraints: Sequence[Constraint], named: Mapping[str, str]
) -> Table:
    """`named` has the headings of the columns that name a row, and the fields that fill them."""
    labels = _GroupColumns(c.group for c in constraints)
    corrected = any(c.corrected for c in constraints)
    rows = [
        [
            c.variable,
            *(getattr(c, field) for field in named.values()),
            *labels.cells(c.group),
            *_share_cells(c, corrected),
        ]
        for c in constraints
    ]
    columns = ["Variable", *named, *labels.columns, *_SHARE_COLUMNS]
    note = (
        "The first share is raw. The corrected one leaves out what the tagger missed, which "
        f"checked texts are too few to show for a single {by}."
        if corrected
        else "These shares are raw."
    )
    title = f"Shares of possible contexts, by {by}"
    return Table(name, title, [*columns, *_CORRECTED_SHARE_COLUMNS * corrected], rows, note)


def difference_table(
    name: str, of: str, differences: Sequence[GroupDifference], more: str = ""
) -> Table:
    rows: list[list[Cell]] = []
    for found in differences:
        measure, digits = MEASURES[found.measure]
        rows.append(
            [
                group_name(found.first),
                group_name(found.second),
                found.feature or WHOLE,
                f"{'corrected' if found.corrected else 'raw'} {measure}",
                Number(found.first_value, digits),
                Number(found.second_value, digits),
                Number(found.difference, digits, found.interval),
                p_value(found.p),
                p_value(found.p_holm),
            ]
        )
    columns = ["First group", "Second group", "Feature", "Measure", "First", "Second"]
    note = (
        "The first group's figure minus the second's. Holm p allows for all the features and "
        f"pairs of groups that were tested on that measure; the intervals do not. {more}"
    )
    title = f"Differences between groups in {of}"
    return Table(name, title, [*columns, "Difference", "p", "Holm p"], rows, note.strip())


def checks_table(rates: Rates) -> Table:
    rows: list[list[Cell]] = [
        [variable, *map(count, vars(checks).values())]
        for variable, checks in rates.checked_tokens.items()
    ]
    columns = ["Variable", "Checked", "Excluded", "Variant recoded", "Predictors recoded", "Unsure"]
    note = "Excluded tokens were outside the envelope. Unsure ones keep the variant that was found."
    return Table("checked-tokens", "What became of the checked tokens", columns, rows, note)


def forecast_table(forecasts: Sequence[Forecast]) -> Table:
    rows: list[list[Cell]] = [
        [
            f.feature,
            MEASURES[f.measure][0],
            count(f.found),
            count(f.sampled),
            *(Number(figure, 3) for figure in (f.raw, f.checking_margin, f.margin)),
        ]
        for f in forecasts
    ]
    columns = ["Feature", "Measure", "Found", "In the sample", "Raw", "± checking", "± in all"]
    note = (
        f"Margins are half-widths of 95% intervals, if {ASSUMED_MISTAKES:.0%} of what was found is "
        "wrong and as much again was missed. The margin from checking halves with four times the "
        "sample. The rest is the speakers' variation, which no checking reduces."
    )
    return Table(
        "forecast", "The precision to expect once the sample is checked", columns, rows, note
    )
