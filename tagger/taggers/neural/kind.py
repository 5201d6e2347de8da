"""`--model default`, `large`, a model folder or a hub id."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from pathlib import Path

from tagger.errors import TaggerError
from tagger.features import ASSETS, groups_holding, usual_features
from tagger.support.progress import warn
from tagger.taggers.accuracy import Accuracy, read_accuracy
from tagger.taggers.model import Model, short_digest
from tagger.taggers.neural.model_folder import MANIFEST, ONNX_WEIGHTS, Manifest
from tagger.taggers.neural.seen import read_seen
from tagger.taggers.neural.skipping import Skipping
from tagger.taggers.protocol import Tagger

_HUB_ID = re.compile(r"\w[\w.-]*/\w[\w.-]*")
_WEIGHTS = (".onnx", ".safetensors")


@dataclass(frozen=True)
class Shipped:
    folder: Path
    # New weights or thresholds need a new id.
    id: str
    # On a CPU it skips the texts in which `default` gives no word this score, so a new `default`
    # changes its tags too.
    skips_below: float | None = None


SHIPPED = {
    "default": Shipped(ASSETS / "model", "default-2"),
    "large": Shipped(ASSETS / "large", "large-1", skips_below=0.005),
}


class TrainedModel(Model):
    described_as = f"{', '.join(SHIPPED)}, a model folder, a hub id"

    @classmethod
    def is_named_by(cls, name: str) -> bool:
        path = Path(name).expanduser()
        # `runs/typo` looks like a hub id, but not to someone who has a folder called `runs`.
        is_hub_id = _HUB_ID.fullmatch(name) and not path.parent.is_dir()
        return name in SHIPPED or bool(name and path.is_dir()) or bool(is_hub_id)

    @cached_property
    def folder(self) -> Path:
        """Downloaded if the name is a hub id."""
        if self.name in SHIPPED:
            return SHIPPED[self.name].folder
        path = Path(self.name).expanduser()
        return path if path.is_dir() else _download(self.name)

    @cached_property
    def id(self) -> str:
        if self.name in SHIPPED:
            return SHIPPED[self.name].id
        return f"{Path(self.name).resolve().name}-{self.digest()}"

    def digest(self) -> str:
        """Of what decides its tags."""
        return short_digest(f for f in self.files() if f.suffix in _WEIGHTS or f.name == MANIFEST)

    @cached_property
    def _manifest(self) -> Manifest:
        return Manifest.read(self.folder)

    @property
    def available(self) -> Sequence[str]:
        return self._manifest.features

    def select(self, wanted: Iterable[str] | None = None) -> tuple[str, ...]:
        if wanted is None and self.name not in SHIPPED:
            wanted = [*usual_features(self.available), *self._manifest.requested]
        return super().select(wanted)

    @property
    def takes_device(self) -> bool:
        return not (self.folder / ONNX_WEIGHTS).is_file()

    def load(
        self,
        features: Iterable[str] | None = None,
        device: str | None = None,
        threads: int | None = None,
    ) -> Tagger:
        from tagger.taggers.neural.trained import load_trained

        wanted = self.select(features)
        for name in self._manifest.unlearnt:
            if name in wanted:
                warn(f"{self.name} failed to learn {name} in training; do not use its counts.")
        tagger = load_trained(self.folder, features=wanted, device=device, threads=threads)
        cut = SHIPPED[self.name].skips_below if self.name in SHIPPED else None
        if cut is None or device not in (None, "cpu"):
            return tagger
        small, groups = SHIPPED["default"].folder, groups_holding(wanted, self.available)
        quick = load_trained(small, features=chain(*groups), threads=threads, threshold=cut)
        return Skipping(quick, tagger, groups)

    def files(self) -> list[Path]:
        return sorted(f for f in self.folder.iterdir() if f.suffix in (".json", *_WEIGHTS))

    def seen(self) -> set[bytes]:
        return read_seen(self.folder)

    def accuracy(self) -> Accuracy | None:
        return read_accuracy(self.folder)


def trained_folder(name: str) -> Path:
    if not TrainedModel.is_named_by(name):
        raise TaggerError(f"{name}: no such model; expected {TrainedModel.described_as}")
    return TrainedModel(name).folder


def _download(name: str) -> Path:
    from huggingface_hub import hf_hub_download, snapshot_download

    try:
        hf_hub_download(name, MANIFEST)
        return Path(snapshot_download(name, allow_patterns=["*.json", "*.safetensors", "*.onnx"]))
    except Exception as error:  # connection and hub errors share no base
        raise TaggerError(
            f"{name}: no such model folder, and no {MANIFEST} could be fetched from a hub "
            f"repository of that name ({type(error).__name__})"
        ) from error
