"""A workflow's figures, as its `--json` has them."""

from collections.abc import Mapping
from typing import Any

from tagger.report.tables import Number

Figures = Mapping[str, Any]


def density_of(group: Figures, digits: int) -> Number:
    """A group's raw dialect density, per 100 words."""
    rate, interval = group["density"]["per_word"], group["density"]["interval"]
    return Number(100 * rate, digits, interval and (100 * interval[0], 100 * interval[1]))
