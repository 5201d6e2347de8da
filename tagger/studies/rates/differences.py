"""Differences between groups, with intervals and tests that resample speakers."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations, islice
from typing import Literal, NamedTuple

import numpy as np

from tagger.stats.holm import holm
from tagger.stats.intervals import Interval, Spread
from tagger.studies.rates.estimates import Draws, Resampled
from tagger.studies.rates.grouping import UNKNOWN, GroupKey
from tagger.studies.rates.tally import Tally
from tagger.support.progress import warn

MAX_PAIRS = 300


class Compared(NamedTuple):
    """`density` is per 100 words, and has no one feature."""

    measure: Literal["density", "share", "per_100_words", "per_10k"]
    feature: str | None
    corrected: bool


@dataclass(frozen=True)
class GroupDifference:
    """The first group's figure minus the second's."""

    first: Mapping[str, str]
    second: Mapping[str, str]
    measure: str
    feature: str | None
    corrected: bool
    first_value: float
    second_value: float
    difference: float
    interval: Interval
    p: float
    # Corrected for every test of this measure: each feature, in each pair of groups.
    p_holm: float
    # Whether the groups share speakers, who are then resampled with their part of both.
    paired: bool


def group_differences(
    columns: Sequence[str],
    groups: Mapping[GroupKey, Tally],
    figures: Callable[[Resampled], Mapping[Compared, Draws]],
) -> list[GroupDifference]:
    """Between each two groups that differ in just one column, and have several speakers each."""
    keys = [key for key, tally in groups.items() if tally.units > 1 and UNKNOWN not in key]
    pairs = list(islice(_pairs(keys), MAX_PAIRS + 1))
    if len(pairs) > MAX_PAIRS:
        warn(f"There are over {MAX_PAIRS} pairs of groups, so none is tested. Use fewer groups.")
        return []
    rows = {key: groups[key].named_rows() for pair in pairs for key in pair}
    everyone = list(dict.fromkeys(unit for own in rows.values() for unit in own))

    @cache
    def figures_of(key: GroupKey, is_paired: bool) -> Mapping[Compared, Draws]:
        # Rows in the same order are drawn alike, so each resample has the same speakers in both.
        aligned = (rows[key].get(unit, Counter()) for unit in everyone)
        return figures(Resampled(list(aligned) if is_paired else groups[key].rows()))

    found = []
    for pair in pairs:
        is_paired = not rows[pair[0]].keys().isdisjoint(rows[pair[1]])
        first, second = (figures_of(key, is_paired) for key in pair)
        names = [dict(zip(columns, key, strict=True)) for key in pair]
        for compared in first:
            if compared in second and _can_test(first[compared], second[compared]):
                found.append(
                    _difference(names, compared, first[compared], second[compared], is_paired)
                )
    return _with_holm(found)


def _pairs(keys: Sequence[GroupKey]) -> Iterator[tuple[GroupKey, GroupKey]]:
    alike: dict[tuple[int, GroupKey], list[GroupKey]] = defaultdict(list)
    for column in range(len(keys[0]) if keys else 0):
        for key in keys:
            alike[column, key[:column] + key[column + 1 :]].append(key)
    for members in alike.values():
        yield from combinations(members, 2)


def _can_test(first: Draws, second: Draws) -> bool:
    """Shares that were corrected for different mistakes would differ by that alone.

    A feature that neither group has is no hypothesis, and would only make Holm stricter.
    """
    is_defined = all(draws.units > 1 and draws.value is not None for draws in (first, second))
    is_alike = first.corrected_by == second.corrected_by
    return is_defined and is_alike and bool(first.value or second.value)


def _independent_variance(draws: Draws) -> float:
    """Agresti and Caffo's, as if every word, sentence or token stood alone."""
    share = (min(draws.hits, draws.total) + 1) / (draws.total + 2)
    return draws.scale**2 * share * (1 - share) / (draws.total + 2)


def _difference(
    names: Sequence[Mapping[str, str]],
    compared: Compared,
    first: Draws,
    second: Draws,
    is_paired: bool,
) -> GroupDifference:
    """A t test on the bootstrap's standard error, with the smaller group's degrees of freedom.

    Speakers who have no instance show no spread at all, so the error is never taken to be less
    than that of independent observations.
    """
    if is_paired:
        spread = Spread.of((first.values - second.values)[1:], min(first.units, second.units))
    else:
        one, other = (Spread.of(draws.values[1:], draws.units) for draws in (first, second))
        spread = one.with_independent(other)
    variance = max(spread.error**2, _independent_variance(first) + _independent_variance(second))
    allowance = first.allowance_variance + second.allowance_variance
    spread = replace(spread, error=float(np.sqrt(variance + allowance)))
    values = float(first.values[0]), float(second.values[0])
    difference = values[0] - values[1]
    low, high = spread.widen((difference, difference), difference)
    if compared.measure == "share":
        low, high = max(-1.0, low), min(1.0, high)
    p = spread.p(difference)
    return GroupDifference(
        names[0], names[1], *compared, *values, difference, (low, high), p, p, is_paired
    )


def _with_holm(found: Sequence[GroupDifference]) -> list[GroupDifference]:
    families: dict[tuple[str, bool], dict[int, float | None]] = defaultdict(dict)
    for number, test in enumerate(found):
        families[test.measure, test.corrected][number] = test.p
    adjusted = {number: p for family in families.values() for number, p in holm(family).items()}
    return [replace(test, p_holm=adjusted[number]) for number, test in enumerate(found)]
