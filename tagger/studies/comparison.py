"""Several systems on the same labelled items."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from tagger.corpus.labels.predictions import Prediction, predictions_of
from tagger.errors import TaggerError
from tagger.features import expand_features
from tagger.llm.client import CallTotals, Plan
from tagger.records import Record
from tagger.scoring.counts import OUTCOMES, window_counts
from tagger.scoring.evaluation import POOLED, Evaluation, evaluate, labelled_in
from tagger.scoring.paired import PairedTest, paired_test
from tagger.stats.resampling import clusters
from tagger.studies.systems import System
from tagger.support.progress import warn
from tagger.taggers.neural.seen import digest


@dataclass(frozen=True)
class Task:
    """Labelled items, in the order in which every system gets them."""

    name: str
    items: Sequence[Record]
    features: Sequence[str] | None = None
    is_shuffled: bool = False

    @property
    def texts(self) -> list[str]:
        return [item.text for item in self.items]


@dataclass(frozen=True)
class Seen:
    texts: int
    share: float


@dataclass(frozen=True)
class SystemScores:
    name: str
    scores: Evaluation
    seconds: float | None
    usage: CallTotals | None
    # Its id, and how many of the texts it is known to have been trained on.
    model: str
    seen: Seen
    # By feature, for an LLM that is read by its probabilities.
    thresholds: Mapping[str, float] | None


@dataclass(frozen=True)
class SystemPair(PairedTest):
    feature: str
    first: str
    second: str


@dataclass(frozen=True)
class NotScored:
    """The features that the labels or a system have, but that were not scored, by cause."""

    unlabelled: list[str]
    # For each system that cannot look for some labelled ones, those.
    lacking: dict[str, list[str]]
    not_asked_for: list[str]


@dataclass(frozen=True)
class Comparison:
    task: str
    features: Sequence[str]
    systems: list[SystemScores]
    pairs: list[SystemPair]
    # The same tests on the decisions for all features together, where there are several.
    pooled_pairs: list[SystemPair]
    not_scored: NotScored


def make_task(
    name: str,
    items: Sequence[Record],
    features: Sequence[str] | None,
    *,
    sample: int | None = None,
    shuffle: bool = False,
    seed: int = 1,
) -> Task:
    """A sample is drawn in random order, so it counts as shuffled."""
    if shuffle or sample:
        items = random.Random(seed).sample(items, min(sample or len(items), len(items)))
    return Task(name, items, features, shuffle or bool(sample))


def shared_features(task: Task, systems: Sequence[System]) -> tuple[str, ...]:
    """The features that the labels and every system have. This also tries each system out,
    so that a mistake in the last one is found before the first has been paid for."""
    names = [system.name for system in systems]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise TaggerError(f"two systems are called {repeated[0]!r}; name each, as in NAME=MODEL")
    labelled = labelled_in(task.items)
    asked = _labelled(task, labelled)
    own = []
    for system in systems:
        model = system.model.for_labels(asked or labelled)
        usual = model.select(task.features)
        # Labels for extended features alone leave no doubt about what is to be scored.
        own.append(
            [f for f in usual if f in labelled] or [f for f in model.available if f in labelled]
        )
        if not own[-1]:
            raise TaggerError(
                f"{task.name}: no labels for any feature of {system.name}; "
                f"it has {', '.join(labelled)}"
            )
        system.plan(task.texts, own[-1])
    shared = tuple(name for name in own[0] if all(name in features for features in own))
    if not shared:
        raise TaggerError(f"{task.name}: the systems have no labelled feature in common")
    return shared


def _labelled(task: Task, labelled: Sequence[str]) -> tuple[str, ...]:
    """The features asked for, all of which need labels."""
    asked = expand_features(name for name in task.features or () if name != "all")
    if unlabelled := [name for name in asked if name not in labelled]:
        raise TaggerError(
            f"{task.name}: no labels for {', '.join(unlabelled)}; it has {', '.join(labelled)}"
        )
    return asked


def _not_scored(task: Task, systems: Sequence[System], scored: Sequence[str]) -> NotScored:
    labelled = labelled_in(task.items)
    asked = _labelled(task, labelled)
    models = {system.name: system.model.for_labels(asked or labelled) for system in systems}
    left = [name for name in labelled if name not in scored]
    if asked:
        return NotScored([], {}, left)
    usual = dict.fromkeys(name for model in models.values() for name in model.select())
    lacking = {name: [f for f in left if f not in m.available] for name, m in models.items()}
    return NotScored(
        [name for name in usual if name not in labelled],
        {name: features for name, features in lacking.items() if features},
        [name for name in left if not any(name in features for features in lacking.values())],
    )


def seen_by(system: System, items: Sequence[Record]) -> Seen:
    """A tagger does better on its training texts, so a score on them is warned of."""
    trained_on = system.model.seen()
    texts = sum(digest(item) in trained_on for item in items)
    if texts:
        warn(
            f"{system.name} was trained on {texts:,} of the {len(items):,} texts "
            f"({texts / len(items):.0%}), which flatters its scores; --unseen leaves them out."
        )
    return Seen(texts, texts / len(items))


def unseen_by(systems: Sequence[System], items: Sequence[Record], name: object) -> list[Record]:
    trained_on = set().union(*(system.model.seen() for system in systems))
    kept = [item for item in items if digest(item) not in trained_on]
    if not kept:
        raise TaggerError(f"{name}: every text was seen in training, so --unseen leaves none")
    if len(kept) < len(items):
        warn(f"{len(items) - len(kept):,} of {len(items):,} texts are left out as training texts.")
    return kept


def plan_comparison(task: Task, systems: Sequence[System]) -> dict[str, Plan]:
    features = shared_features(task, systems)
    return {s.name: plan for s in systems if (plan := s.plan(task.texts, features))}


def compare(task: Task, systems: Sequence[System]) -> tuple[Comparison, list[Prediction]]:
    features = shared_features(task, systems)
    order = "random" if task.is_shuffled else "given"
    scored, counts = [], {}
    predictions: list[Prediction] = []
    for system in systems:
        run = system.run(task.texts, features)
        scores = evaluate(task.items, run.results, features)
        seconds, seen = run.seconds if system.model.is_live else None, seen_by(system, task.items)
        scored.append(
            SystemScores(
                system.name, scores, seconds, run.usage, system.model.id, seen, run.thresholds
            )
        )
        counts[system.name] = window_counts(task.items, run.results, features)
        # Saved predictions were not made in this task's order, so its shuffle is not theirs.
        own_order = order if system.model.is_live else "unknown"
        for feature in features:
            predictions += predictions_of(
                system.name, feature, task.items, run.results, item_order=own_order
            )
    speakers = clusters(task.items).indices

    def tested(name: str, columns: list[int]) -> list[SystemPair]:
        decisions = {
            system: found[:, columns].reshape(-1, OUTCOMES) for system, found in counts.items()
        }
        owners = speakers.repeat(len(columns))
        return [
            SystemPair(
                **vars(paired_test(decisions[first], decisions[second], owners)),
                feature=name,
                first=first,
                second=second,
            )
            for first, second in combinations(counts, 2)
        ]

    pairs = [pair for column, name in enumerate(features) for pair in tested(name, [column])]
    pooled = tested(POOLED, list(range(len(features)))) if len(features) > 1 else []
    left = _not_scored(task, systems, features)
    return Comparison(task.name, features, scored, pairs, pooled, left), predictions
