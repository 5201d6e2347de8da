"""Thresholds at which a model gives as many tags as the labels have, so that counts come out."""

from collections.abc import Sequence

import numpy as np

from tagger.features import groups_holding
from tagger.records import Record, Result
from tagger.scoring.counts import FALSE_ALARM, MISS, anchor_outcomes

# Further out, the count would be right only by trading many misses for false alarms.
LOWEST, _HIGHEST = 0.3, 0.7
_GRID = np.round(np.arange(LOWEST, _HIGHEST + 0.001, 0.01), 2)
# A feature's own threshold counts as much as the shared one once it has this many instances.
_EVEN_SAY_INSTANCES = 200


def counting_thresholds(
    items: Sequence[Record], results: Sequence[Result], features: Sequence[str]
) -> dict[str, float]:
    """`results` hold every tag from `LOWEST` up. The items should be a random sample."""
    column = {name: index for index, name in enumerate(features)}
    tags, labels = np.zeros((len(features), len(_GRID))), np.zeros(len(features))
    for item, result in zip(items, results, strict=True):
        for outcome, span in anchor_outcomes(item, result):
            if span.feature in column and item.is_read_for(span.feature):
                labels[column[span.feature]] += item.weight * (outcome != FALSE_ALARM)
                tags[column[span.feature]] += (
                    item.weight * (outcome != MISS) * (span.score >= _GRID)
                )
    # The usual features are counted without the optional ones, so each group balances by itself.
    shared = dict.fromkeys(features, _balancing(tags.sum(axis=0), labels.sum()))
    for group in groups_holding(features, features):
        rows = [column[name] for name in group]
        if labels[rows].any():
            shared |= dict.fromkeys(group, _balancing(tags[rows].sum(axis=0), labels[rows].sum()))
    instances = labels / np.mean([item.weight for item in items])
    return {
        name: shrunk(_balancing(tags[i], labels[i]), shared[name], instances[i])
        for name, i in column.items()
    }


def shrunk(own: float, shared: float, instances: float) -> float:
    """A feature's own threshold, drawn towards the shared one where it has few instances."""
    weight = instances / (instances + _EVEN_SAY_INSTANCES)
    return round(float(weight * own + (1 - weight) * shared), 2)


def _balancing(tags: np.ndarray, labels: float) -> float:
    distance = np.abs(tags - labels)
    return float(np.median(_GRID[distance <= distance.min()]))
