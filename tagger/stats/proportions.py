"""95% intervals and tests for proportions, which take every observation as independent."""

import math
from dataclasses import dataclass
from typing import Literal

from scipy import stats
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.proportion import confint_proportions_2indep, proportion_confint

from tagger.stats.intervals import Interval

_MIN_EXPECTED = 5


@dataclass(frozen=True)
class Difference:
    """Model minus people, with Newcombe's interval. Sentences are taken as independent."""

    difference: float
    interval: Interval
    p: float
    test: Literal["chi-squared", "fisher"]


def two_proportions(model: tuple[int, int], people: tuple[int, int], scale: int = 1) -> Difference:
    """Each side is (hits, total)."""
    table = [[hits, total - hits] for hits, total in (model, people)]
    is_sparse = stats.contingency.expected_freq(table).min() < _MIN_EXPECTED
    test = (
        stats.fisher_exact(table) if is_sparse else stats.chi2_contingency(table, correction=False)
    )
    low, high = confint_proportions_2indep(*model, *people, method="newcomb")
    return Difference(
        scale * (model[0] / model[1] - people[0] / people[1]),
        (scale * float(low), scale * float(high)),
        float(test.pvalue),
        "fisher" if is_sparse else "chi-squared",
    )


def wilson_interval(hits: int, total: int) -> Interval:
    low, high = proportion_confint(hits, total, method="wilson")
    return float(low), float(high)


def exact_interval(hits: float, misses: float) -> Interval:
    """Clopper and Pearson's. Corrected counts need not be whole."""
    low = float(stats.beta.ppf(0.025, hits, misses + 1)) if hits else 0.0
    high = float(stats.beta.ppf(0.975, hits + 1, misses)) if misses else 1.0
    return low, high


def paired_interval(only_first: int, only_second: int, items: int) -> Interval:
    """Bonett and Price's, for first minus second. It holds up with few items that differ."""
    first, second = (only_first + 1) / (items + 2), (only_second + 1) / (items + 2)
    gap = first - second
    reach = stats.norm.isf(0.025) * math.sqrt((first + second - gap**2) / (items + 2))
    return float(max(-1, gap - reach)), float(min(1, gap + reach))


def mcnemar_p(only_first: int, only_second: int) -> float:
    """The exact test, on the items that only one of two sides has right."""
    return float(mcnemar([[0, only_first], [only_second, 0]], exact=True).pvalue)
