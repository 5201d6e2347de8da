"""Calibration and thresholds, chosen on dev."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from tagger.taggers.neural.scorers import Floats, sigmoid
from tagger.training.metric import AnchorF1
from tagger.training.thresholds import shrunk

_GRID = np.round(np.arange(0.2, 0.8001, 0.01), 2)
_MIN_INSTANCES = 30
# Words below this are plain negatives; there are so many that they would swamp the fit.
_CANDIDATE_LOGIT = -5.0


@dataclass(frozen=True)
class DevDecisions:
    """One entry per scored (word, feature) of dev."""

    logits: Floats
    gold: NDArray[np.bool_]
    feature: NDArray[np.int64]

    @property
    def loss(self) -> float:
        """Binary cross-entropy, summed."""
        return float(np.logaddexp(0, np.where(self.gold, -self.logits, self.logits)).sum())


@dataclass(frozen=True)
class Tuning:
    scale: float
    shift: float
    thresholds: dict[str, float]
    scores: dict[str, float]
    by_feature: dict[str, dict[str, float]]


def tune(dev: DevDecisions, features: Sequence[str], inherited: Mapping[str, float]) -> Tuning:
    """An adapted tagger keeps its `inherited` thresholds for features that dev was not read for."""
    read = {features[index] for index in np.unique(dev.feature)}
    unread = {name: inherited[name] for name in features if name in inherited and name not in read}
    # The calibration is shared, so it would move those features too.
    scale, shift = (1.0, 0.0) if unread else _platt(dev)
    scores = sigmoid(dev.logits * scale + shift)
    shared = _best_threshold(scores, dev.gold)
    thresholds = dict.fromkeys(features, shared) | unread
    for index, name in enumerate(features):
        own = dev.feature == index
        instances = int(dev.gold[own].sum())
        if instances >= _MIN_INSTANCES:
            best = _best_threshold(scores[own], dev.gold[own])
            thresholds[name] = shrunk(best, shared, instances)
    tagged = scores >= np.array(list(thresholds.values()))[dev.feature]
    by_feature = {
        name: measure(tagged[dev.feature == index], dev.gold[dev.feature == index])
        for index, name in enumerate(features)
    }
    return Tuning(scale, shift, thresholds, measure(tagged, dev.gold), by_feature)


def measure(tagged: NDArray[np.bool_], gold: NDArray[np.bool_]) -> dict[str, float]:
    counted = tagged | gold  # true negatives do not enter F1
    if not counted.any():
        return {"support": 0}
    scores: dict[str, float] = AnchorF1(keep_in_memory=True).compute(
        predictions=tagged[counted].astype(int), references=gold[counted].astype(int)
    )
    is_defined = {"precision": tagged.any(), "recall": gold.any(), "f1": True}
    return {k: v for k, v in scores.items() if is_defined[k]} | {"support": int(gold.sum())}


def _platt(dev: DevDecisions) -> tuple[float, float]:
    candidates = dev.logits > _CANDIDATE_LOGIT
    gold = dev.gold[candidates]
    if min(gold.sum(), (~gold).sum()) < _MIN_INSTANCES:
        return 1.0, 0.0
    fit = LogisticRegression().fit(dev.logits[candidates, None], gold)
    scale, shift = float(fit.coef_[0, 0]), float(fit.intercept_[0])
    # A fit that lifts the plain negatives into view has learnt nothing about them.
    is_sound = scale > 0 and scale * _CANDIDATE_LOGIT + shift < -2
    return (round(scale, 4), round(shift, 4)) if is_sound else (1.0, 0.0)


def _best_threshold(scores: Floats, gold: NDArray[np.bool_]) -> float:
    """The middle of the best plateau of F1, which carries over better than its highest spike."""
    hits = (scores[gold][:, None] >= _GRID).sum(axis=0)
    tagged = (scores[scores >= _GRID[0]][:, None] >= _GRID).sum(axis=0)
    f1 = 2 * hits / np.maximum(1, tagged + gold.sum())
    return round(float(np.median(_GRID[f1 >= f1.max() - 0.005])), 2)
