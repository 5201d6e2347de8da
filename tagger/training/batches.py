"""Batches of like length, in an order that follows from the seed alone."""

import random
from collections.abc import Sequence

from tagger.support.batching import batched

_BATCHES_PER_POOL = 50


def length_grouped(lengths: Sequence[int], batch_size: int, rng: random.Random) -> list[list[int]]:
    order = list(range(len(lengths)))
    rng.shuffle(order)
    batches: list[list[int]] = []
    for pool in batched(order, batch_size * _BATCHES_PER_POOL):
        batches += batched(sorted(pool, key=lengths.__getitem__), batch_size)
    rng.shuffle(batches)
    return batches


def share_of(batches: list[list[int]], process: int, processes: int) -> list[list[int]]:
    """One process's batches. The first few repeat where needed, so that all take equal steps."""
    steps = -(-len(batches) // processes)
    return [batches[(step * processes + process) % len(batches)] for step in range(steps)]
