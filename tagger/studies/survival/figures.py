"""Shares, gaps and paired tests from a ledger's counts, resampling speakers or documents."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from tagger.stats.holm import holm
from tagger.stats.intervals import (
    Interval,
    Spread,
    expanded_difference_interval,
    expanded_interval,
    hull,
)
from tagger.stats.permutation import swap_p
from tagger.stats.proportions import two_proportions, wilson_interval
from tagger.stats.resampling import (
    Array,
    Clusters,
    Sums,
    defined,
    ratio,
    resampled_sums,
    sum_by_cluster,
)
from tagger.studies.rates.estimates import PER_10K
from tagger.studies.survival.ledger import COUNTED, Ledger
from tagger.studies.survival.outcomes import KEPT

ALL = "all"
_INSTANCES = (*KEPT, "standardised", "lost")
_CONTROLS = ("control_unchanged", "control_changed")

Rows = NDArray[np.bool_]


@dataclass(frozen=True)
class ControlGap:
    """No tag can vouch for a control, so both sides are judged by their words alone."""

    places: int
    unchanged_share: float
    unchanged_interval: Interval | None
    # The feature's unchanged share minus the control's.
    gap: float | None
    gap_interval: Interval | None
    p: float | None
    p_holm: float | None = None


@dataclass(frozen=True)
class FeatureSurvival:
    instances: int
    kept: int
    standardised: int
    lost: int
    added: int
    # Those of the kept whose words are the same.
    unchanged: int
    # What counting the version alone would give.
    tagged_in_version: int
    kept_share: float | None
    kept_interval: Interval | None
    standardised_share: float | None
    standardised_interval: Interval | None
    lost_share: float | None
    lost_interval: Interval | None
    unchanged_share: float | None
    unchanged_interval: Interval | None
    added_per_10k_words: float | None
    added_interval: Interval | None
    control: ControlGap | None


@dataclass(frozen=True)
class VersionSurvival:
    texts: int
    words: int
    units: int
    word_error_rate: float | None
    word_error_interval: Interval | None
    all_features: FeatureSurvival
    features: Mapping[str, FeatureSurvival]


@dataclass(frozen=True)
class VersionDifference:
    """The first version's kept share minus the second's, on the texts that both have."""

    first: str
    second: str
    feature: str
    instances: int
    difference: float
    interval: Interval | None
    p: float | None
    p_holm: float | None = None


def _share(
    sums: Sums, hits: Sequence[str], among: Sequence[str]
) -> tuple[float | None, Interval | None]:
    """Never narrower than Wilson's interval, since resampling 5 of 5 would claim certainty."""
    shares, units = ratio(sums.of(*hits), sums.of(*among)), sums.units_with(among)
    if units < 2:
        return defined(shares[0]), None
    if shares[0] > 1:  # as a word error rate can be
        return float(shares[0]), expanded_interval(shares[1:], units)
    ceiling = 1 if set(hits) <= set(among) else np.inf
    wilson = wilson_interval(sums.total(*hits), sums.total(*among))
    return float(shares[0]), hull(expanded_interval(shares[1:], units, ceiling), wilson)


class Estimator:
    def __init__(self, ledger: Ledger, units: Clusters) -> None:
        self._ledger, self._unit_of = ledger, units.indices
        self._events = {f: np.array(e, np.int64).reshape(-1, 3) for f, e in ledger.events.items()}

    def _counts(
        self, features: Sequence[str], rows: Rows, version: int
    ) -> tuple[NDArray[np.int64], Array]:
        """The unit of each event, and a row with a one for what it was."""
        events = np.concatenate([self._events[name] for name in features])
        events = events[(events[:, 1] == version) & rows[events[:, 0]]]
        return self._unit_of[events[:, 0]], np.eye(len(COUNTED))[events[:, 2]]

    def versions(self, rows: Rows) -> dict[str, VersionSurvival]:
        """A version that has none of these rows is absent."""
        paired = self._ledger.is_paired & rows[:, None]
        return {
            name: self._version(paired[:, column], column)
            for column, name in enumerate(self._ledger.versions)
            if paired[:, column].any()
        }

    def _version(self, rows: Rows, column: int) -> VersionSurvival:
        ledger = self._ledger
        units = np.unique(self._unit_of[rows])

        def by_unit(features: Sequence[str]) -> Array:
            own, counts = self._counts(features, rows, column)
            totals = np.zeros((len(units), len(COUNTED)))
            np.add.at(totals, np.searchsorted(units, own), counts)
            return totals

        counts = {name: by_unit([name]) for name in ledger.features}
        counts[ALL] = by_unit(ledger.features)
        words = np.stack([ledger.words[rows, column], ledger.errors[rows, column]], axis=1)
        added = [own[:, COUNTED.index("added")] for own in counts.values()]
        per_word = Sums(
            np.column_stack([sum_by_cluster(words, self._unit_of[rows]), *added]),
            ["words", "errors", *(f"added {name}" for name in counts)],
        )
        features = {name: _feature(name, own, per_word) for name, own in counts.items()}
        together = features.pop(ALL)
        corrected = holm({name: f.control.p if f.control else None for name, f in features.items()})
        for name, p in corrected.items():
            if control := features[name].control:
                features[name] = replace(features[name], control=replace(control, p_holm=p))
        error_rate = _share(per_word, ["errors"], ["words"])
        size = int(rows.sum()), per_word.total("words"), len(units)
        return VersionSurvival(*size, *error_rate, together, features)

    def differences(self) -> list[VersionDifference]:
        """Holm's correction is over the pairs for all features together, and over all the rest."""
        ledger, found = self._ledger, []
        pairs = list(combinations(range(len(ledger.versions)), 2))
        for names in ([ALL], ledger.features):
            family = [d for name in names for pair in pairs if (d := self._difference(name, pair))]
            corrected = holm({number: own.p for number, own in enumerate(family)})
            found += [replace(d, p_holm=corrected.get(n)) for n, d in enumerate(family)]
        return found

    def _difference(self, feature: str, pair: tuple[int, int]) -> VersionDifference | None:
        ledger = self._ledger
        rows = ledger.is_paired[:, pair[0]] & ledger.is_paired[:, pair[1]]
        sides = []
        for column in pair:
            units, counts = self._counts(
                ledger.features if feature == ALL else [feature], rows, column
            )
            kept, all_ = (counts[:, [*map(COUNTED.index, n)]].sum(1) for n in (KEPT, _INSTANCES))
            sides.append(sum_by_cluster(np.stack([kept, all_], 1)[all_ > 0], units[all_ > 0]))
        by_unit = np.stack(sides, axis=1)
        if not len(by_unit):
            return None

        def difference(sums: Array) -> Array:
            return ratio(sums[..., 0, 0] - sums[..., 1, 0], sums[..., 0, 1])

        totals, resampled = by_unit.sum(axis=0), difference(resampled_sums(by_unit))
        # Where every unit differs alike, resampling them says nothing of the spread.
        has_spread = len({*resampled}) > 1
        return VersionDifference(
            ledger.versions[pair[0]],
            ledger.versions[pair[1]],
            feature,
            int(totals[0, 1]),
            float(difference(totals)),
            expanded_difference_interval(resampled, len(by_unit)) if has_spread else None,
            swap_p(by_unit, difference),
        )


def _feature(name: str, by_unit: Array, per_word: Sums) -> FeatureSurvival:
    sums = Sums(by_unit[by_unit.any(axis=1)], COUNTED)
    added, interval = _share(per_word, [f"added {name}"], ["words"])
    return FeatureSurvival(
        sums.total(*_INSTANCES),
        sums.total(*KEPT),
        sums.total("standardised"),
        sums.total("lost"),
        sums.total("added"),
        sums.total("unchanged"),
        sums.total("tagged_in_version"),
        *_share(sums, KEPT, _INSTANCES),
        *_share(sums, ["standardised"], _INSTANCES),
        *_share(sums, ["lost"], _INSTANCES),
        *_share(sums, ["unchanged"], _INSTANCES),
        added and PER_10K * added,
        interval and (PER_10K * interval[0], PER_10K * interval[1]),
        None if name == ALL else _control(sums),
    )


def _control(sums: Sums) -> ControlGap | None:
    """The gap gets the wider interval and the larger p of resampling and of Newcombe's method."""
    share, interval = _share(sums, ["control_unchanged"], _CONTROLS)
    if share is None:
        return None
    feature, control = (
        (sums.of("unchanged"), sums.of(*_INSTANCES)),
        (sums.of("control_unchanged"), sums.of(*_CONTROLS)),
    )
    gaps, places = ratio(*feature) - ratio(*control), sums.total(*_CONTROLS)
    units = min(sums.units_with(_INSTANCES), sums.units_with(_CONTROLS))
    if units < 2:
        return ControlGap(places, share, interval, defined(gaps[0]), None, None)
    plain = two_proportions(
        (sums.total("unchanged"), sums.total(*_INSTANCES)),
        (sums.total("control_unchanged"), places),
    )
    gap_interval = hull(expanded_difference_interval(gaps[1:], units), plain.interval)
    p = max(plain.p, Spread.of(gaps[1:], units).p(gaps[0]))
    return ControlGap(places, share, interval, float(gaps[0]), gap_interval, p)
