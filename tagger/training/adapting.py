"""Training that starts from a tagger, and must not forget what its labels leave out."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from tagger.errors import TaggerError
from tagger.features import all_features, example_texts, usual_features
from tagger.grammar.words import WORD, fold
from tagger.records import Record, Result
from tagger.taggers.neural.kind import SHIPPED
from tagger.taggers.neural.model_folder import MANIFEST, Manifest
from tagger.taggers.neural.trained import load_trained
from tagger.training.config import Lora, Source, TrainingConfig
from tagger.training.examples import Example

REHEARSAL = Path("rehearsal")

_GENTLE = {"learning_rate": 4e-5, "head_learning_rate": 2e-4, "epochs": 4}
# The encoder must learn a distinction that it has been taught to ignore.
_FOR_NEW_FEATURES = {"learning_rate": 2e-4, "epochs": 5}
# Low-rank changes start from little, and are few.
_LORA_SPEED = 4
# Lower scores are rehearsed as plain negatives.
_LOWEST_TARGET = 0.002
_INHERITED = ("max_length", "focus", "mend_spelling")


def start_folder(config: TrainingConfig) -> Path | None:
    """The tagger that the run starts from, if `encoder` is one."""
    folder = SHIPPED[config.encoder].folder if config.encoder in SHIPPED else Path(config.encoder)
    return folder if (folder / MANIFEST).is_file() else None


def kept_tagger(config: TrainingConfig) -> Manifest | None:
    """The starting tagger, if its judgement is to be kept: its features, scores and thresholds."""
    folder = start_folder(config)
    is_kept = config.rehearse and config.pretrained and not config.compact
    return Manifest.read(folder) if folder and is_kept else None


def new_features(config: TrainingConfig, labelled: Iterable[str]) -> list[str]:
    """Those that the tagger being adapted cannot find; without one, those not built in."""
    kept = kept_tagger(config)
    known = {*kept.features} - {*kept.unlearnt} if kept else all_features()
    return [name for name in labelled if name not in known]


def unlabelled_features(
    config: TrainingConfig, examples: Iterable[Example], features: Iterable[str]
) -> list[str]:
    """Those of the tagger being adapted on which the user's labels are silent."""
    kept = kept_tagger(config)
    silent = {*kept.features} - _spoken_of(examples) if kept else set()
    return [name for name in features if name in silent]


def _spoken_of(examples: Iterable[Example]) -> set[str]:
    own = (example.item for example in examples if example.source.path != REHEARSAL)
    return {name for item in own for name in (*item.mentions, *item.covers)}


def requested_features(
    config: TrainingConfig, labelled: Collection[str], features: Sequence[str]
) -> list[str]:
    """Whoever adapts a tagger to labels of an extended feature wants it looked for."""
    kept = kept_tagger(config)
    wanted = {*labelled, *kept.requested} - {*usual_features(features)} if kept else set()
    return [name for name in features if name in wanted]


def adapted(
    config: TrainingConfig, examples: Sequence[Example]
) -> tuple[TrainingConfig, list[Example]]:
    """The run's settings and texts, with the starting tagger's own scores to rehearse."""
    folder = start_folder(config)
    if folder is None:
        return config, list(examples)
    start = Manifest.read(folder)
    config = config.model_copy(update={"lora": _lora(config, start)})
    defaults: dict[str, Any] = {name: getattr(start, name) for name in _INHERITED}
    defaults["licence"] = start.training.get("licence", config.licence)
    labelled = sorted({name for example in examples for name in example.item.mentions})
    new = new_features(config, (n for n in labelled if n in (config.features or labelled)))
    rehearses = kept_tagger(config) is not None
    if rehearses:
        defaults |= _GENTLE | (_FOR_NEW_FEATURES if new else {})
        defaults["learning_rate"] *= _LORA_SPEED if config.lora else 1
        defaults["features"] = list(dict.fromkeys([*start.features, *labelled]))
    unset = {name: value for name, value in defaults.items() if name not in config.model_fields_set}
    config = config.model_copy(update=unset)
    if not rehearses:
        return config, list(examples)
    known = frozenset(start.features).intersection(config.features or ()).difference(new)
    return config, [*examples, *_rehearsal(folder, known, _cues(examples, new), examples)]


def _lora(config: TrainingConfig, start: Manifest) -> Lora | None:
    """An adapter keeps its shape. `lora: null` merges it, and trains every weight."""
    given = config.lora
    is_merged = given is None and "lora" in config.model_fields_set
    if start.base is None or is_merged or config.compact or not config.pretrained:
        return given
    own = Lora(**start.training["settings"]["lora"])
    wanted = own.model_copy(update=given.model_dump(exclude_unset=True) if given else {})
    for key in ("rank", "alpha", "modules"):
        if getattr(wanted, key) != getattr(own, key):
            raise TaggerError(
                f"lora.{key}: {config.encoder} is an adapter with {key} {getattr(own, key)}, which "
                "cannot change. Leave the key out, or set `lora: null` to train full weights"
            )
    return wanted


def usual_covers(config: TrainingConfig) -> tuple[str, ...] | None:
    """In adapting a tagger, a file that never mentions a feature is not taken to deny it."""
    return () if kept_tagger(config) else None


def _words(text: str) -> set[str]:
    return set(map(fold, WORD.findall(text)))


def _cues(examples: Sequence[Example], features: Sequence[str]) -> dict[str, set[str]]:
    """For the features of which every labelled instance has one of its file's cue words."""
    found = {}
    for name in features:
        positives = [example for example in examples if example.item.has(name)]
        cues = {fold(cue) for example in positives for cue in example.source.cues or ()}
        if cues and all(cues & _words(example.item.text) for example in positives):
            found[name] = cues
    return found


def _rehearsal(
    folder: Path, features: frozenset[str], cues: dict[str, set[str]], own: Sequence[Example]
) -> Iterator[Example]:
    built_in = example_texts()
    about = "The built-in examples, and the texts above for unlabelled features, scored by the "
    source = Source.model_construct(path=REHEARSAL, about=about + "starting model")
    # They keep a third of the say, however many texts the user brings.
    often = source.model_copy(update={"repeat": max(1, len(own) / 2 / len(built_in))})
    # The model in training starts as the main one alone, and should not be pulled from there.
    tagger = load_trained(folder, threshold=_LOWEST_TARGET, screened=False)
    for result in tagger.tag(built_in):
        # Texts that were chosen by a cue word do not show that other texts lack the feature.
        absent = {name for name, words in cues.items() if not words & _words(result.text)}
        yield Example(replace(_as_labels(result, features), covers=features | absent), often)
    # A feature that no file speaks of is held in place by `Steadying` instead.
    spoken_of = features & _spoken_of(own)
    by_file: dict[Path, set[str]] = {}
    for example in own:
        by_file.setdefault(example.source.path, set()).update(example.item.mentions)
    unlabelled = {
        example.item.text: others
        for example in own
        if (others := spoken_of - by_file[example.source.path] - example.item.covers)
    }
    for result in tagger.tag(unlabelled):
        yield Example(_as_labels(result, unlabelled[result.text]), source)


def _as_labels(result: Result, features: frozenset[str]) -> Record:
    spans = tuple(span for span in result.spans if span.feature in features)
    return Record(result.text, spans=spans, covers=features)
