"""A tagger before it is loaded: what it is and what it can do. Each kind has a subclass."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from tagger.features import select_features, usual_features
from tagger.taggers.accuracy import Accuracy
from tagger.taggers.protocol import Tagger
from tagger.taggers.runs import Run, timed_run

if TYPE_CHECKING:
    from tagger.llm.client import Plan
    from tagger.taggers.prompted.tagger import LLMConfig


@dataclass(frozen=True)
class Model(ABC):
    """`name` is what the user typed. A model is small and can be sent to another process."""

    name: str

    # How a message that lists the kinds names this one.
    described_as: ClassVar[str]
    # Whether it marks words, rather than answering for whole texts.
    has_anchors: ClassVar[bool] = True
    # Why it cannot run in `--workers` or on Ray, if it cannot.
    refuses_workers: ClassVar[str] = ""
    # Whether it answers now, in the order asked, rather than from a file.
    is_live: ClassVar[bool] = True

    @classmethod
    @abstractmethod
    def is_named_by(cls, name: str) -> bool: ...

    @property
    @abstractmethod
    def id(self) -> str:
        """What outputs and reports call it. It changes when the model does."""

    @property
    @abstractmethod
    def available(self) -> Sequence[str]:
        """Every feature that it can look for."""

    @abstractmethod
    def load(
        self,
        features: Iterable[str] | None = None,
        device: str | None = None,
        threads: int | None = None,
    ) -> Tagger: ...

    def select(self, wanted: Iterable[str] | None = None) -> tuple[str, ...]:
        """The features that it would look for."""
        return select_features(wanted, self.available, self.label, usual_features(self.available))

    def for_labels(self, labelled: Sequence[str]) -> "Model":
        """For a kind that can tell its features only from the labels that it is scored on."""
        return self

    def run(
        self, texts: Sequence[str], features: Sequence[str], device: str | None, scored_as: str
    ) -> Run:
        """Tag the texts that it is scored on, under that name."""
        return timed_run(self.load(features, device), scored_as, texts)

    def plan(
        self,
        texts: Iterable[str],
        features: Iterable[str] | None,
        device: str | None = None,
        scored_as: str | None = None,
    ) -> "Plan | None":
        """The calls that `run` would make, or plain tagging without `scored_as`; None if none."""
        return None

    @property
    def label(self) -> str:
        """A short name for tables."""
        return self.name

    @property
    def takes_device(self) -> bool:
        return False

    @property
    def llm(self) -> "LLMConfig | None":
        """Its config, if it asks a language model, so that its prompts can be varied."""
        return None

    def files(self) -> list[Path]:
        """The files that make it what it is."""
        return []

    def fingerprint(self) -> str | None:
        """A digest of all that decides its tags, where its files hold all of that."""
        return short_digest(files) if (files := self.files()) else None

    def seen(self) -> set[bytes]:
        """Digests of the texts that it is known to have been trained on."""
        return set()

    def accuracy(self) -> Accuracy | None:
        """Its scores on a test set; None if nobody has measured them."""
        return None

    def settings(self) -> object:
        """What a report records."""
        return self.name


def short_digest(files: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in files:
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:8]
