"""`tagger.json`, which makes a folder of weights a tagger."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from tagger.errors import TaggerError
from tagger.support.atomic import write_text

FORMAT_VERSION = 2
MANIFEST = "tagger.json"
TOKENIZER = "tokenizer.json"
ONNX_WEIGHTS = "model.onnx"
SCREEN_WEIGHTS = "screen.onnx"
CARD = "README.md"


@dataclass(frozen=True)
class Focus:
    """Read only the tokens round each cue word, as the habitual *be* baseline does."""

    cues: tuple[str, ...]
    before: int = 6
    after: int = 4
    rule_inputs: bool = False

    __pydantic_config__ = {"extra": "forbid"}


@dataclass(frozen=True)
class Screen:
    """A small first model. A word with a score between `low` and `high` goes on to the main
    one, with so many words `before` and `after` it."""

    scale: float
    shift: float
    low: float
    high: float
    before: int = 20
    after: int = 8
    say: float = 0.4

    @property
    def first_stage_weight(self) -> float:
        """Its share in such a word's final log-odds. Model folders store it as `say`."""
        return self.say


@dataclass(frozen=True)
class Base:
    """The encoder that a LoRA adapter changes: a hub id or folder, and its weights' digest."""

    encoder: str
    sha256: str


@dataclass(frozen=True)
class Manifest:
    """A word's score is sigmoid(scale × logit + shift); it is tagged at its threshold."""

    features: list[str]
    thresholds: dict[str, float]
    max_length: int
    scale: float = 1.0
    shift: float = 0.0
    focus: Focus | None = None
    mend_spelling: bool = False
    screen: Screen | None = None
    base: Base | None = None
    # Extended features that it looks for unasked, since it was adapted to labels of them.
    requested: list[str] = field(default_factory=list)
    # New features that failed their check in training.
    unlearnt: list[str] = field(default_factory=list)
    training: dict[str, Any] = field(default_factory=dict)

    def save(self, folder: Path) -> None:
        content = {"format_version": FORMAT_VERSION, **asdict(self)}
        write_text(folder / MANIFEST, json.dumps(content, indent=2) + "\n")

    @classmethod
    def read(cls, folder: Path) -> "Manifest":
        path = folder / MANIFEST
        if not path.is_file():
            raise TaggerError(
                f"{folder}: not a model folder, as it has no {MANIFEST}. "
                "`aave-tagger train` makes one from any encoder"
            )
        try:
            content = json.loads(path.read_text(encoding="utf-8-sig"))
            version = content.pop("format_version")
            if version not in range(1, FORMAT_VERSION + 1):
                raise TaggerError(f"{path}: model format {version} needs a newer aave-tagger")
            for key, part in (("focus", Focus), ("screen", Screen), ("base", Base)):
                content[key] = part(**content[key]) if content.get(key) else None
            manifest = cls(**content)
            for feature in manifest.features:
                float(manifest.thresholds[feature])
        except (ValueError, TypeError, KeyError, AttributeError) as error:
            raise TaggerError(f"{path}: the file is damaged ({error!r})") from error
        return manifest


def refuse_to_replace(output: Path, *, overwrite: bool) -> None:
    """A model is replaced only on request, and a folder of other files never."""
    if (output / MANIFEST).is_file():
        if not overwrite:
            raise TaggerError(f"{output}: a model is here already; add --overwrite to replace it")
    elif output.exists() and (output.is_file() or any(output.iterdir())):
        raise TaggerError(f"{output}: this exists and is not a model folder; choose another output")
