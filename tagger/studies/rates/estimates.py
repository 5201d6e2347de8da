"""Rates and their intervals from a group's counts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from tagger.stats.intervals import Interval, expanded_interval
from tagger.stats.resampling import Array, Sums, defined, ratio
from tagger.studies.rates.tally import (
    Bound,
    CheckedTags,
    Correction,
    Counts,
    Found,
    Measure,
    Read,
    TaggedWeight,
    Total,
)

PER_10K, PER_100 = 10_000, 100
# The upper 95% limit of a Poisson count of 0. Resampling zeros would claim certainty.
_NONE_SEEN_LIMIT = 3.69
_BOUNDS: tuple[Bound, ...] = ("middle", "low", "high")


@dataclass(frozen=True)
class Estimate:
    count: float
    rate: float | None
    interval: Interval | None
    # With every unsure instance taken as absent, and as present.
    unsure_range: Interval | None = None


@dataclass(frozen=True)
class Draws:
    """A figure as it is (first) and in each resample (the rest)."""

    values: Array
    units: int
    # The tagger's count and its denominator, and what their ratio is multiplied by.
    hits: float
    total: float
    scale: float
    # The same with an allowance for mistakes that are too rare to have turned up in a sample.
    lower: Array | None = None
    upper: Array | None = None
    # The kinds of sample that corrected a share.
    corrected_by: Sequence[str] = ()

    @property
    def value(self) -> float | None:
        return defined(self.values[0])

    def interval(self, ceiling: float = np.inf) -> Interval | None:
        if self.units < 2:
            return None
        if self.lower is None or self.upper is None:
            return expanded_interval(self.values[1:], self.units, ceiling)
        low, high = (
            expanded_interval(v[1:], self.units, ceiling) for v in (self.lower, self.upper)
        )
        return (low[0], high[1]) if low and high else None

    @property
    def allowance_variance(self) -> float:
        ends = (end for end in (self.lower, self.upper) if end is not None)
        return sum(float(np.nanvar(end - self.values)) for end in ends)


def unseen_mistakes(weight: float, draws: int, seed: int = 0) -> Array:
    """A rare mistake among heavily weighted items is often not in the sample at all, and then no
    resample has it. Half an event at a typical item's weight (a Jeffreys prior) allows for that."""
    return max(0.0, weight) * np.random.default_rng(seed).gamma(0.5, size=draws)


class Resampled(Sums):
    """A group's sums, from a row of counts for each of its speakers."""

    def __init__(self, rows: Sequence[Counts]) -> None:
        keys = list(dict.fromkeys(key for row in rows for key in row))
        super().__init__(np.array([[row[key] for key in keys] for row in rows], dtype=float), keys)

    def denominator(self, feature: str, measure: Measure) -> Array:
        """The sentences or words that were read for the feature."""
        total = Total.SENTENCES if measure == "sentences" else Total.WORDS
        read = (key for key in self._sums if isinstance(key, Read) and key.total == total)
        return self.of(*(key for key in read if feature in key.features))


def _scale(measure: Measure) -> int:
    return PER_10K if measure == "sentences" else PER_100


def _ceiling(measure: Measure) -> float:
    return PER_10K if measure == "sentences" else np.inf


def _sum(features: Sequence[str], of: Callable[[str], Array]) -> Array:
    total: Array = np.sum([of(name) for name in features], axis=0)
    return total


def raw_rates(sums: Resampled, features: Sequence[str], measure: Measure) -> Array:
    """Of the features together: sentences per 10,000 sentences, or instances per 100 words."""
    return _scale(measure) * _sum(
        features, lambda name: ratio(sums[Found(name, measure)], sums.denominator(name, measure))
    )


def _size(sums: Resampled, features: Sequence[str], measure: Measure) -> Array:
    size: Array = np.min([sums.denominator(name, measure) for name in features], axis=0)
    return size


def raw_draws(sums: Resampled, features: Sequence[str], measure: Measure) -> Draws:
    return Draws(
        raw_rates(sums, features, measure),
        sums.units_with([Total.TEXTS]),
        hits=sum(sums.total(Found(name, measure)) for name in features),
        total=_size(sums, features, measure)[0],
        scale=_scale(measure),
    )


def raw_estimate(sums: Resampled, features: Sequence[str], measure: Measure) -> Estimate:
    draws = raw_draws(sums, features, measure)
    interval = draws.interval(_ceiling(measure))
    if interval and not draws.hits:
        interval = 0.0, float(draws.scale * min(1, _NONE_SEEN_LIMIT / draws.total))
    return Estimate(draws.hits, draws.value, interval)


def frame_size(sums: Resampled) -> Array:
    """How many texts the sample stands for. One with no one-word text is taken to have been
    drawn from the longer ones, and says nothing about the rest."""
    return sums[Total.TEXTS if sums.total(Total.CHECKED_SHORT) else Total.LONGER_TEXTS]


def _is_stratified_by(sums: Resampled, feature: str) -> bool:
    """Whether the sample's weights give the number of tagged texts, as they do by design."""
    tagged, weight = sums[Found(feature, "texts")][0], sums[TaggedWeight(feature)][0]
    return bool(0 < weight < sums[Total.WEIGHT][0] and abs(weight - tagged) <= 0.02 * tagged)


def _correction_within_strata(sums: Resampled, feature: str, measure: Measure) -> Array:
    """The same correction, from tagged and untagged texts apart.

    The design fixed how many of each were checked. Resampling speakers would let that vary, and
    so widen the interval by noise that the estimate does not have.
    """
    tagged, weight = sums[Found(feature, "texts")], sums[TaggedWeight(feature)]
    found = Found(feature, measure)
    own, total = sums[Correction(found, "tagged")], sums[Correction(found, "middle")]
    others = (frame_size(sums) - tagged) * ratio(total - own, sums[Total.WEIGHT] - weight)
    return tagged * ratio(own, weight) + others


def text_spread(sums: Resampled) -> Array:
    """What the checked texts' weights are multiplied by, to add up to the group's texts."""
    return ratio(frame_size(sums), sums[Total.WEIGHT])


def typical_text_weight(sums: Resampled) -> float:
    return float(ratio(sums[Total.SQUARED_WEIGHT], sums[Total.WEIGHT])[0] * text_spread(sums)[0])


def _corrected_counts(
    sums: Resampled, features: Sequence[str], measure: Measure, bound: Bound
) -> Array:
    found = {name: Found(name, measure) for name in features}
    changes = _sum(features, lambda name: sums[Correction(found[name], bound)])
    return _sum(features, lambda name: sums[found[name]]) + text_spread(sums) * changes


def _as_rates(sums: Resampled, features: Sequence[str], measure: Measure, counts: Array) -> Array:
    return _scale(measure) * ratio(np.maximum(0, counts), _size(sums, features, measure))


def corrected_draws(sums: Resampled, features: Sequence[str], measure: Measure) -> Draws:
    """The difference estimator: the tagged count plus the weighted mean of (checked − tagged).

    A speaker is resampled together with their checked texts, so the draws cover both the
    speakers' variation and the sample's.
    """
    counts = _corrected_counts(sums, features, measure, "middle")
    if len(features) == 1 and _is_stratified_by(sums, features[0]):
        within = sums[Found(features[0], measure)] + _correction_within_strata(
            sums, features[0], measure
        )
        counts = within - within[0] + counts[0]
    checked = sum(sums.total(CheckedTags(name)) for name in features)
    tag_weight = sum(sums[TaggedWeight(name)][0] for name in features) / max(1, checked)
    false_tags = unseen_mistakes(tag_weight * text_spread(sums)[0] - 1, len(counts), seed=1)
    misses = unseen_mistakes(typical_text_weight(sums), len(counts))
    values, lower, upper = (
        _as_rates(sums, features, measure, c)
        for c in (counts, counts - false_tags, counts + misses)
    )
    return replace(raw_draws(sums, features, measure), values=values, lower=lower, upper=upper)


def corrected_estimate(sums: Resampled, features: Sequence[str], measure: Measure) -> Estimate:
    draws = corrected_draws(sums, features, measure)
    middle, low, high = (_corrected_counts(sums, features, measure, bound) for bound in _BOUNDS)
    unsure = [float(_as_rates(sums, features, measure, counts)[0]) for counts in (low, high)]
    return Estimate(
        count=round(max(0.0, float(middle[0])), 1),
        rate=draws.value,
        interval=draws.interval(_ceiling(measure)),
        unsure_range=(unsure[0], unsure[1]) if draws.total else None,
    )
