"""The difference in accuracy between the dialects, on the same items."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from tagger.stats.intervals import Interval, Spread
from tagger.stats.permutation import swap_p
from tagger.stats.proportions import mcnemar_p, paired_interval
from tagger.stats.resampling import Array, numbered, resampled_sums, sum_by_cluster


@dataclass(frozen=True)
class ItemOutcome:
    is_mae_right: bool
    is_aae_right: bool
    passage: Hashable


@dataclass(frozen=True)
class Gap:
    """Shares of all the items. `gap` is MAE minus AAE, so above zero is worse for AAE."""

    items: int
    passages: int
    accuracy_mae: float
    accuracy_aae: float
    gap: float
    gap_interval: Interval | None
    p: float | None
    test: Literal["mcnemar", "passage permutation"]
    # Gupta et al. publish this as "IoU".
    both_wrong: float
    # Wrong in both, over wrong in either.
    error_iou: float | None


def measure_gap(outcomes: Sequence[ItemOutcome]) -> Gap:
    mae = np.array([outcome.is_mae_right for outcome in outcomes])
    aae = np.array([outcome.is_aae_right for outcome in outcomes])
    right = np.stack([mae, aae], axis=1).astype(float)
    by_passage = sum_by_cluster(
        np.stack([right, np.ones_like(right)], axis=2), numbered(o.passage for o in outcomes)
    )
    is_shared = len(by_passage) < len(outcomes)
    only_mae, only_aae = int((mae & ~aae).sum()), int((aae & ~mae).sum())
    interval = paired_interval(only_mae, only_aae, len(outcomes))
    both, either = (~mae & ~aae).sum(), (~mae | ~aae).sum()
    return Gap(
        items=len(outcomes),
        passages=len(by_passage),
        accuracy_mae=float(mae.mean()),
        accuracy_aae=float(aae.mean()),
        gap=float((right[:, 0] - right[:, 1]).mean()),
        gap_interval=_widened(interval, by_passage) if is_shared else interval,
        p=swap_p(by_passage, _gap) if is_shared else mcnemar_p(only_mae, only_aae),
        test="passage permutation" if is_shared else "mcnemar",
        both_wrong=float(both / len(outcomes)),
        error_iou=float(both / either) if either else None,
    )


def _widened(interval: Interval, by_passage: Array) -> Interval | None:
    """To a t interval on the bootstrap's error, since percentiles run narrow on 16 passages."""
    if len(by_passage) < 2:
        return None
    spread = Spread.of(_gap(resampled_sums(by_passage)), len(by_passage))
    low, high = spread.widen(interval, float(_gap(by_passage.sum(axis=0))))
    return max(-1.0, low), min(1.0, high)


def _gap(sums: Array) -> Array:
    """From [..., dialect, (right, items)]."""
    accuracy = sums[..., 0] / sums[..., 1]
    return accuracy[..., 0] - accuracy[..., 1]
