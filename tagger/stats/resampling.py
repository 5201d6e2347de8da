"""The bootstrap over speakers, since one speaker's texts are not independent."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tagger.records import Record, Unit

Array = NDArray[np.float64]

RESAMPLES = 1000
_SEED = 0
_BLOCK = 50


@dataclass(frozen=True)
class Clusters:
    """What is resampled: its kind (speaker, user, document, file or text), and each text's."""

    kind: str
    indices: NDArray[np.int64]

    def __len__(self) -> int:
        return len(set(self.indices))


def unit_kind(units: Iterable[Unit]) -> str:
    """Of distinct units. The lines of one lone file, such as a list of tweets, stand alone."""
    kinds = Counter(unit.kind for unit in units)
    return "text" if kinds in ({"file": 1}, {}) else kinds.most_common(1)[0][0]


def clusters(records: Sequence[Record]) -> Clusters:
    alone = [Unit("text", str(index)) for index in range(len(records))]
    units = [record.unit or own for record, own in zip(records, alone, strict=True)]
    kind = unit_kind(distinct := set(units))
    return Clusters(kind, numbered(alone if kind == "text" and len(distinct) == 1 else units))


def numbered(keys: Iterable[Hashable]) -> NDArray[np.int64]:
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], dtype=np.int64)


def sum_by_cluster(counts: Array, indices: NDArray[np.int64]) -> Array:
    distinct, index = np.unique(indices, return_inverse=True)
    totals = np.zeros((len(distinct), *counts.shape[1:]))
    np.add.at(totals, index, counts)
    return totals


def resampled_counts(clusters: int) -> Iterator[Array]:
    """How often each cluster is drawn, in blocks of resamples. One cluster has no known spread."""
    rng = np.random.default_rng(_SEED)
    for _ in range(RESAMPLES // _BLOCK if clusters > 1 else 0):
        yield rng.multinomial(clusters, np.full(clusters, 1 / clusters), _BLOCK).astype(float)


def resampled_sums(per_cluster: Array) -> Array:
    """[RESAMPLES, ...] totals; none where there is one speaker."""
    sums = [
        np.tensordot(draws, per_cluster, axes=1) for draws in resampled_counts(len(per_cluster))
    ]
    return np.concatenate(sums) if sums else np.zeros((0, *per_cluster.shape[1:]))


class Sums:
    """Named totals of [clusters, keys] counts: as they are (first), and in each resample."""

    def __init__(self, by_cluster: Array, keys: Sequence[Hashable]) -> None:
        sums = np.vstack([by_cluster.sum(axis=0), resampled_sums(by_cluster)])
        self._sums = dict(zip(keys, sums.T, strict=True))
        self._by_cluster = dict(zip(keys, by_cluster.T, strict=True))
        self._zeros = np.zeros(len(sums))
        self.units = len(by_cluster)

    def __getitem__(self, key: Hashable) -> Array:
        sums: Array = self._sums.get(key, self._zeros)
        return sums

    def of(self, *keys: Hashable) -> Array:
        return sum(map(self.__getitem__, keys), self._zeros)

    def total(self, *keys: Hashable) -> int:
        return round(self.of(*keys)[0])

    def units_with(self, keys: Iterable[Hashable]) -> int:
        """How many of the clusters have any of these."""
        return int(np.count_nonzero(sum(self._by_cluster.get(key, 0) for key in keys)))


def ratio(top: Array, bottom: Array) -> Array:
    """NaN where the denominator is zero."""
    return np.divide(top, bottom, out=np.full(np.shape(top), np.nan), where=bottom > 0)


def defined(value: Array | float) -> float | None:
    return None if np.isnan(value) else float(value)
