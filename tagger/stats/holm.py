"""Holm's correction for a family of tests, some of which may have no p."""

from collections.abc import Mapping
from typing import TypeVar

from statsmodels.stats.multitest import multipletests

T = TypeVar("T")


def holm(ps: Mapping[T, float | None]) -> dict[T, float]:
    tested = {name: p for name, p in ps.items() if p is not None}
    if not tested:
        return {}
    return dict(
        zip(tested, multipletests(list(tested.values()), method="holm")[1].tolist(), strict=True)
    )
