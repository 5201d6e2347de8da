"""One tagger against one set of labels."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tagger.features import in_usual_order
from tagger.records import Record, Result
from tagger.scoring.calibration import calibration_error
from tagger.scoring.counts import anchor_counts, has_anchors, window_counts
from tagger.scoring.ranking import auc_by_feature
from tagger.scoring.scores import Score, WindowScore, score, window_score
from tagger.stats.intervals import percentile_interval
from tagger.stats.resampling import Array, clusters, ratio, resampled_sums, sum_by_cluster

# What tables call the row over all features.
POOLED = "all (micro)"


@dataclass(frozen=True)
class Scores:
    micro: Score
    # Over the features that have support.
    macro_f1: float | None
    features: Mapping[str, Score]

    @property
    def unusable(self) -> float:
        return self.micro.unusable if isinstance(self.micro, WindowScore) else 0


@dataclass(frozen=True)
class Level:
    plain: Scores
    weighted: Scores | None


@dataclass(frozen=True)
class Evaluation:
    texts: int
    # How many of `unit` there are: what the intervals resample.
    speakers: int
    unit: str
    anchor: Level | None
    window: Level
    calibration_error: float | None


def labelled_in(items: Sequence[Record]) -> tuple[str, ...]:
    """The features that the labels speak for."""
    covered = frozenset().union(*{item.covers for item in items})
    decided = {span.feature for item in items for span in item.spans + item.rejected}
    return in_usual_order(covered | decided)


def evaluate(
    items: Sequence[Record], results: Sequence[Result], features: Sequence[str]
) -> Evaluation:
    units = clusters(items)
    speakers = units.indices
    weights = np.array([item.weight for item in items])

    def level(counts: Array, per_feature: Callable[[Array, Array], Score]) -> Level:
        plain = _scores(counts, speakers, features, per_feature)
        if np.all(weights == 1):
            return Level(plain, None)
        return Level(
            plain, _scores(counts * weights[:, None, None], speakers, features, per_feature)
        )

    by_anchor = has_anchors(items, results)
    window = level(window_counts(items, results, features), window_score)
    ranked = _with_auc(window.plain, auc_by_feature(items, results, features, speakers))
    return Evaluation(
        texts=len(items),
        speakers=len(units),
        unit=units.kind,
        anchor=level(anchor_counts(items, results, features), score) if by_anchor else None,
        window=replace(window, plain=ranked),
        calibration_error=calibration_error(items, results, features) if by_anchor else None,
    )


def evaluate_groups(
    items: Sequence[Record],
    results: Sequence[Result],
    features: Sequence[str],
    keys: Sequence[str],
) -> dict[str, Evaluation]:
    """An evaluation for each distinct key; `keys` has one entry per item."""
    members: dict[str, list[int]] = {}
    for index, key in enumerate(keys):
        members.setdefault(key, []).append(index)
    return {
        key: evaluate([items[i] for i in indices], [results[i] for i in indices], features)
        for key, indices in sorted(members.items())
    }


def _scores(
    counts: Array,
    speakers: NDArray[np.int64],
    features: Sequence[str],
    per_feature: Callable[[Array, Array], Score],
) -> Scores:
    total = counts.sum(axis=0)
    resampled = resampled_sums(sum_by_cluster(counts, speakers))
    by_feature = {name: per_feature(total[i], resampled[:, i]) for i, name in enumerate(features)}
    supported = [found.f1 or 0.0 for found in by_feature.values() if found.support]
    return Scores(
        micro=per_feature(total.sum(axis=0), resampled.sum(axis=1)),
        macro_f1=float(np.mean(supported)) if supported else None,
        features=by_feature,
    )


def _with_auc(scores: Scores, aucs: Mapping[str, Array]) -> Scores:
    def added(found: Any, values: Array) -> Any:
        return replace(found, auc=float(values[0]), auc_interval=percentile_interval(values[1:]))

    if not aucs:
        return scores
    features = {n: added(s, aucs[n]) if n in aucs else s for n, s in scores.features.items()}
    # A resample can lack a rare feature, so the mean is over those that it has.
    table = np.array(list(aucs.values()))
    mean = ratio(np.nansum(table, axis=0), np.isfinite(table).sum(axis=0).astype(float))
    return replace(scores, micro=added(scores.micro, mean), features=features)
