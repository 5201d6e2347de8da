"""A system to compare: a model, under the name that tables give it."""

from collections.abc import Sequence
from dataclasses import dataclass

from tagger.llm.client import Plan
from tagger.taggers.loading import ModelLike, find_model
from tagger.taggers.model import Model
from tagger.taggers.runs import Run


@dataclass(frozen=True)
class System:
    name: str
    model: Model
    device: str | None = None

    @classmethod
    def of(cls, model: ModelLike, name: str | None = None, device: str | None = None) -> "System":
        found = find_model(model)
        return cls(name or found.label, found, device if found.takes_device else None)

    def run(self, texts: Sequence[str], features: Sequence[str]) -> Run:
        return self.model.for_labels(features).run(texts, features, self.device, self.name)

    def plan(self, texts: Sequence[str], features: Sequence[str]) -> Plan | None:
        return self.model.plan(texts, features, self.device, self.name)
