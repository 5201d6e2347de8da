"""The settings of a training run."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PositiveFloat,
    PositiveInt,
    model_validator,
)

from tagger.features import expand_features
from tagger.support.arguments import names_in
from tagger.support.config import ColumnValues, InputPath, ModelName, Settings
from tagger.taggers.neural.model_folder import Focus

Fraction = Annotated[float, Field(ge=0, le=1)]


class Augmentation(Settings):
    """The chance of each change to a training text, drawn afresh each epoch."""

    respell: Fraction = 0
    recase: Fraction = 0
    drop_punctuation: Fraction = 0
    # Lower case and no punctuation at all, as speech recognisers write.
    as_recognised: Fraction = 0
    run_together: Fraction = 0
    join: Fraction = 0
    # Copy positives, with words swapped, until the classes balance.
    balance: bool = False


class Source(Settings):
    """One label file and how to use it."""

    path: InputPath
    about: str = ""
    feature: str | None = None
    cues: list[str] | None = None
    text_column: str | None = None
    where: ColumnValues = {}
    positives_only: bool = False
    # Go on, with a note, if the file is not there.
    optional: bool = False
    # How many times an epoch sees each text; a fraction draws afresh each epoch.
    repeat: PositiveFloat = 1
    # The same for texts that hold no feature; `repeat` if not given.
    repeat_plain: Annotated[float, Field(ge=0)] | None = None
    # In place of the run's own, for this file's texts.
    augment: Augmentation | None = None


def _sources(value: Any) -> Any:
    entries = value if isinstance(value, list) else [value]
    return [{"path": entry} if isinstance(entry, str) else entry for entry in entries]


Sources = Annotated[list[Source], BeforeValidator(_sources)]


class Compact(Settings):
    """Train the compact model, with only its tokenizer and word embeddings from `encoder`."""

    width: Annotated[int, Field(ge=8, multiple_of=4)] = 128
    layers: PositiveInt = 3


class Lora(Settings):
    """Train low-rank changes to the encoder's linear layers, and leave its weights as they are."""

    other_names = {
        "r": "rank",
        "lora_alpha": "alpha",
        "lora_dropout": "dropout",
        "target_modules": "modules",
    }

    rank: PositiveInt = 16
    # The changes are scaled by alpha ÷ rank. Without it, they are not scaled.
    alpha: PositiveFloat | None = None
    dropout: Fraction = 0
    # The layers' names, if not all linear ones.
    modules: list[str] | None = None


def _trackers(value: Any) -> Any:
    names = names_in(value) if isinstance(value, str) else value or []
    return [] if names == ["none"] else names


# YAML reads a bare `no` as false.
Precision = Annotated[
    Literal["auto", "no", "bf16", "fp16"], BeforeValidator(lambda v: "no" if v is False else v)
]
FeatureNames = Annotated[
    list[str],
    Field(min_length=1),
    BeforeValidator(lambda names: names_in(names) if isinstance(names, str) else names),
    AfterValidator(lambda names: list(expand_features(names))),
]
Seed = Annotated[int, Field(ge=0, lt=2**32)]


class TrainingConfig(Settings):
    # As transformers' TrainingArguments and example scripts have them.
    other_names = {
        "bf16": "mixed_precision",
        "eval_dataset": "dev",
        "fp16": "mixed_precision",
        "log_with": "report_to",
        "lr": "learning_rate",
        "max_seq_length": "max_length",
        "model": "encoder",
        "model_name_or_path": "encoder",
        "num_train_epochs": "epochs",
        "output_dir": "output",
        "patience": "early_stopping_patience",
        "peft_config": "lora",
        "per_device_eval_batch_size": "batch_size",
        "per_device_train_batch_size": "batch_size",
        "save_steps": "checkpoint_steps",
        "train_dataset": "train",
        "train_file": "train",
        "validation_file": "dev",
        "warmup_ratio": "warmup",
        "warmup_steps": "warmup",
    }

    encoder: ModelName
    output: Path
    train: Annotated[Sources, Field(min_length=1)]
    dev: Sources = []
    features: FeatureNames | None = None
    pretrained: bool = True
    # When `encoder` is a tagger: keep its features and its judgement where the labels are silent.
    rehearse: bool = True
    encoder_settings: dict[str, Any] = {}
    compact: Compact | None = None
    lora: Lora | None = None
    focus: Focus | None = None
    # Read `youabout` as two words, and `gettin` as `getting`. For uncased WordPiece encoders.
    mend_spelling: bool = False
    augment: Augmentation = Augmentation()
    max_length: Annotated[int, Field(ge=24)] = 80
    epochs: PositiveInt = 5
    # Stop after so many epochs in a row without a better F1 on dev.
    early_stopping_patience: PositiveInt | None = None
    batch_size: PositiveInt = 16
    gradient_accumulation_steps: PositiveInt = 1
    learning_rate: PositiveFloat = 2e-4
    head_learning_rate: PositiveFloat = 2e-3
    head_bias: float = -6
    warmup: Fraction = 0.06
    weight_decay: Annotated[float, Field(ge=0)] = 0.01
    freeze_embeddings: bool = True
    freeze_layers: Annotated[int, Field(ge=0)] = 0
    # If not given: that of `accelerate launch`, or without it `auto`.
    mixed_precision: Precision | None = None
    checkpoint_steps: PositiveInt = 500
    logging_steps: PositiveInt = 10
    report_to: Annotated[list[str], BeforeValidator(_trackers)] = []
    # For the score of a new feature of which dev has no instance; 0 for none.
    new_feature_folds: Annotated[int, Field(ge=0)] = 3
    seed: Seed = 1
    # A run for each, in place of `seed`.
    seeds: Annotated[list[Seed], Field(min_length=2)] | None = None
    licence: str = "not stated; the terms of the training data apply"

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        for key in ("early_stopping_patience", "seeds"):
            if getattr(self, key) and not self.dev:
                raise ValueError(f"`{key}` needs `dev` labels to score by")
        if self.seeds and len(set(self.seeds)) < len(self.seeds):
            raise ValueError("`seeds` names a seed twice")
        if self.new_feature_folds == 1:
            raise ValueError("`new_feature_folds` is 2 or more, or 0 for no cross-validation")
        return self
