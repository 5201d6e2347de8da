"""Runs that vary only the order of a prompt's examples or items."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Annotated

from pydantic import Field, PositiveInt

from tagger.corpus.labels.predictions import Prediction, predictions_of
from tagger.errors import TaggerError
from tagger.records import Record
from tagger.studies.systems import System
from tagger.support.config import Settings
from tagger.taggers.prompted.few_shot import ExampleOrder
from tagger.taggers.prompted.tagger import PromptedTagger


class OrderExperiments(Settings):
    """The defaults are the paper's."""

    systems: Annotated[list[str], Field(min_length=1)]
    items: Annotated[int, Field(ge=2)] = 60
    shots: Annotated[int, Field(ge=2)] = 10
    example_orders: list[ExampleOrder] = ["alternating", "positives_first", "negatives_first"]
    batch_sizes: Annotated[list[PositiveInt], Field(min_length=1)] = [10, 30]
    runs: PositiveInt = 6
    random_orders: Annotated[int, Field(ge=0)] = 6


@dataclass(frozen=True)
class OrderRun:
    system: str
    experiment: str
    tagger: PromptedTagger
    items: Sequence[Record]

    @property
    def texts(self) -> list[str]:
        return [item.text for item in self.items]

    def predictions(self) -> Iterator[Prediction]:
        results = self.tagger.run(f"{self.system}, {self.experiment}", self.texts).results
        return predictions_of(
            self.system,
            self.tagger.features[0],
            self.items,
            results,
            experiment=self.experiment,
            item_order="random",
        )


def order_runs(
    design: OrderExperiments, system: System, feature: str, items: Sequence[Record], seed: int
) -> Iterator[OrderRun]:
    config = system.model.llm
    if config is None:
        raise TaggerError(f"order_experiments: {system.name} is not an LLM, so order cannot matter")
    rng = random.Random(seed)
    chosen = _balanced_sample(items, feature, design.items, rng)

    def tagger(run: int, **changes: object) -> PromptedTagger:
        prompt = config.prompt.model_copy(update=changes)
        varied = PromptedTagger(config.model_copy(update={"prompt": prompt}), [feature], run)
        varied.hold_out(item.text for item in items)
        return varied

    is_batched = config.prompt.style == "batch"
    sizes = design.batch_sizes if is_batched else [1]
    for order, size, run in product(design.example_orders, sizes, range(design.runs)):
        varied = tagger(run, shots=design.shots, example_order=order, batch_size=size)
        yield OrderRun(system.name, "example_order", varied, chosen)
    # A model that sees one item at a time has no neighbours to be swayed by.
    for run in range(design.random_orders if is_batched else 0):
        shuffled = rng.sample(chosen, len(chosen))
        yield OrderRun(system.name, "random_order", tagger(run, batch_size=sizes[0]), shuffled)


def _balanced_sample(
    items: Sequence[Record], feature: str, size: int, rng: random.Random
) -> list[Record]:
    distinct = list({item.text: item for item in items}.values())
    rng.shuffle(distinct)
    positives = [item for item in distinct if item.has(feature)][: size // 2]
    negatives = [item for item in distinct if item.has(feature) is False][: size - len(positives)]
    return rng.sample(positives + negatives, len(positives) + len(negatives))
