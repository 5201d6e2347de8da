"""`--model LLM.yaml`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from tagger.features import all_features
from tagger.support.progress import warn
from tagger.support.textfile import YAML_SUFFIXES
from tagger.taggers.model import Model
from tagger.taggers.runs import Run

if TYPE_CHECKING:
    from tagger.llm.client import Plan
    from tagger.taggers.prompted.tagger import LLMConfig, PromptedTagger


@dataclass(frozen=True)
class PromptedModel(Model):
    # Changes to its config, as `key=value`.
    overrides: tuple[str, ...] = ()

    described_as = "an LLM's YAML file"
    has_anchors = False
    refuses_workers = "an LLM takes no --workers or --ray; set `concurrency` in its config"

    @classmethod
    def is_named_by(cls, name: str) -> bool:
        return name.lower().endswith(YAML_SUFFIXES)

    @cached_property
    def llm(self) -> "LLMConfig":
        from tagger.taggers.prompted.tagger import read_llm_config

        return read_llm_config(Path(self.name), self.overrides)

    @property
    def id(self) -> str:
        return self.llm.model

    @property
    def label(self) -> str:
        return Path(self.name).stem

    @property
    def available(self) -> Sequence[str]:
        return tuple(all_features())

    @property
    def takes_device(self) -> bool:
        return True

    def load(
        self,
        features: Iterable[str] | None = None,
        device: str | None = None,
        threads: int | None = None,
    ) -> "PromptedTagger":
        from tagger.taggers.prompted.tagger import PromptedTagger

        config = self.llm.model_copy(update={"device": device}) if device else self.llm
        return PromptedTagger(config, self.select(features))

    def run(
        self, texts: Sequence[str], features: Sequence[str], device: str | None, scored_as: str
    ) -> Run:
        return _holding_out(self.load(features, device), texts, scored_as).run(scored_as, texts)

    def plan(
        self,
        texts: Iterable[str],
        features: Iterable[str] | None,
        device: str | None = None,
        scored_as: str | None = None,
    ) -> "Plan":
        tagger = self.load(features, device)
        if scored_as:
            tagger = _holding_out(tagger, texts := list(texts), scored_as)
        return tagger.plan(texts)

    def files(self) -> list[Path]:
        return [Path(self.name)]

    def fingerprint(self) -> None:
        """The config only names the model and the examples."""

    def settings(self) -> object:
        """Configs name their keys' variables, never the keys."""
        return self.llm.model_dump(mode="json")


def _holding_out(tagger: "PromptedTagger", texts: Sequence[str], name: str) -> "PromptedTagger":
    if shown := tagger.hold_out(texts):
        warn(f"{name} is shown {shown:,} of the texts with their labels, as examples.")
    return tagger
