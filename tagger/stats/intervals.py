"""95% intervals from the values that a figure took in each resample.

scipy is imported where it is needed, since scoring a tagger must work without it.
"""

from dataclasses import dataclass

import numpy as np

from tagger.stats.resampling import Array

Interval = tuple[float, float]

_TAIL = 0.025
_FEW_UNITS = 10


def percentile_interval(values: Array, tail: float = _TAIL) -> Interval | None:
    defined = values[~np.isnan(values)]
    if not len(defined):
        return None
    low, high = np.quantile(defined, [tail, 1 - tail])
    return float(low), float(high)


def hull(*intervals: Interval | None) -> Interval:
    """The narrowest interval that holds all of these."""
    lows, highs = zip(*filter(None, intervals), strict=True)
    return float(min(lows)), float(max(highs))


@dataclass(frozen=True)
class Spread:
    """A bootstrap standard error, for t intervals and tests."""

    error: float
    units: int

    @classmethod
    def of(cls, values: Array, units: int) -> "Spread":
        return cls(float(np.nanstd(values) * np.sqrt(units / (units - 1))), units)

    def with_independent(self, other: "Spread") -> "Spread":
        """Of the difference between two figures."""
        return Spread(float(np.hypot(self.error, other.error)), min(self.units, other.units))

    def widen(self, interval: Interval, centre: float) -> Interval:
        """At least the t interval round `centre`."""
        from scipy import stats

        reach = float(stats.t.isf(_TAIL, self.units - 1)) * self.error
        return hull(interval, (centre - reach, centre + reach))

    def p(self, difference: float) -> float:
        from scipy import stats

        if not self.error:
            return float(difference == 0)
        return float(2 * stats.t.sf(abs(difference) / self.error, self.units - 1))


def expanded_interval(values: Array, units: int, ceiling: float = np.inf) -> Interval | None:
    """Hesterberg's expanded percentiles, for a figure from 0 to `ceiling`."""
    from scipy import stats

    if np.isnan(values).all():
        return None
    tail = stats.norm.sf(Spread(np.sqrt(units / (units - 1)), units).widen((0, 0), 0)[1])
    interval = percentile_interval(values, tail)
    assert interval is not None
    if units < _FEW_UNITS:  # no resample lies beyond the speakers themselves, but the truth may
        interval = Spread.of(values, units).widen(interval, float(np.nanmean(values)))
    return max(0.0, interval[0]), min(ceiling, interval[1])


def expanded_difference_interval(values: Array, units: int) -> Interval | None:
    """The same for a difference between two shares, which runs from −1 to 1."""
    shifted = expanded_interval(values + 1, units, ceiling=2) if units > 1 else None
    return shifted and (shifted[0] - 1, shifted[1] - 1)
