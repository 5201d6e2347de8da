"""Whether two systems differ on the same items."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tagger.scoring.counts import CORRECT_REJECTION, HIT, UNUSABLE
from tagger.scoring.scores import f1
from tagger.stats.intervals import Interval, percentile_interval
from tagger.stats.permutation import swap_p
from tagger.stats.resampling import Array, defined, resampled_sums, sum_by_cluster


@dataclass(frozen=True)
class PairedTest:
    """On the items that both systems answered. Differences are first minus second."""

    items: int
    only_first_right: int
    only_second_right: int
    f1_difference: float | None
    f1_difference_interval: Interval | None
    # For the difference in F1, swapping the two systems' answers one speaker at a time.
    p: float | None
    # McNemar's exact test of accuracy, which takes the items as independent.
    mcnemar_p: float | None


def paired_test(first: Array, second: Array, speakers: NDArray[np.int64]) -> PairedTest:
    """`first` and `second` are window counts for one feature: [items, outcomes]."""
    from tagger.stats.proportions import mcnemar_p

    both = (first[:, :UNUSABLE].sum(axis=1) > 0) & (second[:, :UNUSABLE].sum(axis=1) > 0)
    if not both.any():
        return PairedTest(0, 0, 0, None, None, None, None)
    right = [counts[both][:, [HIT, CORRECT_REJECTION]].any(axis=1) for counts in (first, second)]
    only_first, only_second = int((right[0] & ~right[1]).sum()), int((right[1] & ~right[0]).sum())
    pairs = sum_by_cluster(np.stack([first[both], second[both]], axis=1), speakers[both])
    difference = defined(_difference(pairs.sum(axis=0)))
    return PairedTest(
        items=int(both.sum()),
        only_first_right=only_first,
        only_second_right=only_second,
        f1_difference=difference,
        f1_difference_interval=percentile_interval(_difference(resampled_sums(pairs))),
        p=swap_p(pairs, _difference),
        mcnemar_p=mcnemar_p(only_first, only_second),
    )


def _difference(totals: Array) -> Array:
    return f1(totals[..., 0, :]) - f1(totals[..., 1, :])
