"""One pass of a tagger over the texts that it is scored on."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tagger.records import Result
from tagger.support.progress import progress
from tagger.taggers.protocol import Tagger

if TYPE_CHECKING:
    from tagger.llm.client import CallTotals


@dataclass(frozen=True)
class Run:
    results: list[Result]
    # For an LLM, the time of its calls when they were made.
    seconds: float
    usage: "CallTotals | None" = None
    thresholds: Mapping[str, float] | None = None


def timed_run(tagger: Tagger, name: str, texts: Sequence[str]) -> Run:
    started = time.monotonic()
    results = list(progress(tagger.tag(texts), name, "texts", total=len(texts)))
    return Run(results, time.monotonic() - started)
