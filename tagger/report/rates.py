"""A rates report: what the terminal shows, and the page's opening and sections."""

from collections.abc import Iterator, Sequence

from tagger.features import feature_title
from tagger.report import rates_tables as tables
from tagger.report.page import Opening, Section
from tagger.report.papers import DUNLAP
from tagger.report.rates_methods import accuracy_table
from tagger.report.rates_plots import rate_plots, share_plots
from tagger.report.tables import Table, filled
from tagger.report.wording import counted, listed
from tagger.stats.regression import ALPHA, format_p
from tagger.studies.rates.analysis import Rates
from tagger.studies.rates.differences import GroupDifference
from tagger.studies.rates.rates import Group
from tagger.taggers.accuracy import Accuracy

RAW = "These rates are raw: they include the tagger's mistakes. A checked sample corrects them."
CORRECTED = "Corrected rates add the weighted mean of (checked − tagged) to the raw ones."
# More groups than this get a line each, in place of a line for each of their features.
_FEW_GROUPS = 4
_SHOWN_FEATURES = 6
_SHOWN_DIFFERENCES = 30
_FINDINGS = 5


def _with_overall(rates: Rates) -> list[Group]:
    return rates.groups if rates.groups == [rates.overall] else [rates.overall, *rates.groups]


def _has_profiles(rates: Rates) -> bool:
    return bool(rates.groups[0].group and rates.groups[0].words)


def _is_crowded(rates: Rates) -> bool:
    is_by_speaker = all(group.units == 1 for group in rates.groups)
    return _has_profiles(rates) and (is_by_speaker or len(rates.groups) > _FEW_GROUPS)


def _by_count(rates: Rates) -> list[str]:
    features = rates.overall.features
    return sorted((n for n in features if features[n].count), key=lambda n: -features[n].count)


def _notes(rates: Rates) -> list[str]:
    left_out = [f"Left out: {n:,} texts {cause}." for cause, n in rates.left_out.items()]
    return [CORRECTED if rates.corrected else RAW, *left_out]


def _main_differences(rates: Rates) -> list[GroupDifference]:
    """Density and shares, and the rates per 100 words that differ; corrected if they can be."""
    best: dict[object, GroupDifference] = {}
    for found in sorted(rates.differences, key=lambda found: found.corrected):
        best[str(found.first), str(found.second), found.measure, found.feature] = found
    return [
        found
        for found in best.values()
        if found.measure in ("density", "share")
        or (found.measure == "per_100_words" and found.p_holm < ALPHA)
    ]


def rates_summary(rates: Rates) -> list[Table | str]:
    groups = [rates.overall] if _is_crowded(rates) else _with_overall(rates)
    shown = [tables.feature_table(groups, rates.corrected)]
    if _is_crowded(rates):
        common = _by_count(rates)
        more = "The report (-o) has every feature." if common[_SHOWN_FEATURES:] else ""
        shown.append(tables.profile_table(rates, common[:_SHOWN_FEATURES], more))
    else:
        shown.append(tables.density_table(rates, groups))
    differences = _main_differences(rates)
    if len(differences) > _SHOWN_DIFFERENCES:
        differences = sorted(differences, key=lambda found: found.p)[:_SHOWN_DIFFERENCES]
    rest = len(rates.differences) - len(differences)
    more = f"The report (-o) and --json have {counted(rest, 'more test')}." if rest else ""
    shown += [
        tables.share_table(groups),
        tables.subtype_table(rates),
        tables.constraint_table(rates, by_group=False),
        tables.difference_table("differences", "density, shares and rates", differences, more),
        tables.checks_table(rates),
        tables.forecast_table(rates.forecasts),
    ]
    return [*filled(*shown), CORRECTED if rates.corrected else RAW]


def rates_opening(rates: Rates) -> Opening:
    whole = rates.overall
    by = f", by {listed(rates.groups[0].group)}" if rates.groups[0].group else ""
    purpose = (
        "This report counts grammatical features of African American English (AAE) in "
        f"{counted(whole.words or 0, 'word')}{by}."
    )
    findings = [*_overall_findings(rates), *_difference_findings(rates)]
    return Opening(purpose, findings, [f"{DUNLAP}, for the rates per 10,000 sentences"])


def _overall_findings(rates: Rates) -> Iterator[str]:
    whole = rates.overall
    density = tables.per_100_words(whole.corrected_density or whole.density)
    kind = "corrected" if whole.corrected_density else "raw"
    yield f"The {kind} dialect density is {density} features per 100 words."
    if common := _by_count(rates)[:3]:
        counts = (f"{feature_title(n)} ({whole.features[n].count:,.0f})" for n in common)
        yield f"The tagger found most instances of {listed(counts)}."
    shares = [
        f"{tables.share_number(s.corrected or s)} for {feature_title(name)} "
        f"({'corrected' if s.corrected else 'raw'})"
        for name, s in (whole.contexts or {}).items()
        if s.tokens
    ]
    if shares:
        yield f"The AAE variant's share of its possible contexts is {listed(shares)}."


def _difference_findings(rates: Rates) -> Iterator[str]:
    clear = [found for found in _main_differences(rates) if found.p_holm < ALPHA]
    clear.sort(key=lambda found: (list(tables.MEASURES).index(found.measure), found.p))
    for found in clear[:_FINDINGS]:
        measure, digits = tables.MEASURES[found.measure]
        sides = (found.first_value, found.first), (found.second_value, found.second)
        high, low = (
            f"{value:,.{digits}f} in {tables.group_name(group)}"
            for value, group in sorted(sides, key=lambda side: -side[0])
        )
        what = feature_title(found.feature) if found.feature else "All features"
        kind = "corrected" if found.corrected else "raw"
        yield f"{what}, {kind} {measure}: {high}, against {low} (Holm {format_p(found.p_holm)})."
    if clear[_FINDINGS:]:
        yield f"The tables have {counted(len(clear) - _FINDINGS, 'more such difference')}."
    elif rates.differences and not clear:
        yield "No two groups can be told apart in density, a share or a rate per 100 words."


def _differences(rates: Rates, name: str, of: str, measures: Sequence[str]) -> Table:
    found = [found for found in rates.differences if found.measure in measures]
    return tables.difference_table(f"{name}-differences", of, found)


def rates_sections(rates: Rates, accuracy: Accuracy | None) -> list[Section]:
    groups, is_crowded = _with_overall(rates), _is_crowded(rates)
    long = [tables.feature_table(groups, rates.corrected), tables.density_table(rates, groups)]
    wide = (
        [tables.profile_table(rates, list(rates.overall.features))] if _has_profiles(rates) else []
    )
    shown, folded = (wide, long) if is_crowded else (long, wide)
    sections = [Section("Rates", _notes(rates), list(rate_plots(rates)), shown, folded)]
    if rates.overall.contexts:
        own = filled(
            tables.share_table(groups), tables.subtype_table(rates), tables.checks_table(rates)
        )
        constraints = filled(tables.constraint_table(rates))
        sections.append(Section("Shares", (), list(share_plots(rates)), own, constraints))
    if rates.differences:
        main = filled(
            _differences(rates, "density", "dialect density", ["density"]),
            _differences(rates, "share", "shares of possible contexts", ["share"]),
        )
        by_feature = _differences(rates, "rate", "rates", ["per_100_words", "per_10k"])
        sections.append(Section("Differences", tables=main, details=filled(by_feature)))
    if rates.forecasts:
        sections.append(Section("The sample", tables=[tables.forecast_table(rates.forecasts)]))
    measured = filled(accuracy_table(rates, accuracy)) if accuracy else []
    return [*sections, Section("Methods", [rates.methods], details=measured)]
