"""The built-in features and their named sets, read from `assets/features.yaml`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import yaml

from tagger.errors import TaggerError, choices_hint
from tagger.support.arguments import names_in

ASSETS = Path(__file__).parent / "assets"


@dataclass(frozen=True, slots=True)
class Feature:
    name: str
    code: str
    # The smallest named set that holds it.
    set: str
    title: str
    definition: str
    anchor: str
    examples: Sequence[str]
    near_misses: Sequence[str]
    cues: Sequence[str] = ()
    # Its other usual names in the literature.
    also_called: Sequence[str] = ()


@cache
def all_features() -> Mapping[str, Feature]:
    """The built-in features by name: the core ones, the other standard ones, the extended."""
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    entries = yaml.load((ASSETS / "features.yaml").read_text(encoding="utf-8"), loader)
    return {name: Feature(name=name, **entry) for name, entry in entries.items()}


def feature_title(name: str) -> str:
    """As a paper would write it. A user's own feature has only its name."""
    return all_features()[name].title if name in all_features() else name


def example_texts() -> list[str]:
    """Every built-in feature's examples and near misses."""
    return [text for f in all_features().values() for text in (*f.examples, *f.near_misses)]


@cache
def feature_sets() -> Mapping[str, tuple[str, ...]]:
    """Stored records name these sets, so what a set holds must never change."""

    def members(*sets: str) -> tuple[str, ...]:
        return tuple(name for name, feature in all_features().items() if feature.set in sets)

    return {
        "all": members("core", "standard", "extended"),
        "standard": members("core", "standard"),
        "extended": members("extended"),
        "core": members("core"),
    }


def expand_features(names: Iterable[str]) -> tuple[str, ...]:
    """Features' names, from names of features and sets. A string is split at its commas."""
    named = names_in(names) or ()
    return tuple(dict.fromkeys(f for name in named for f in feature_sets().get(name, (name,))))


@lru_cache(maxsize=256)
def abbreviate_features(features: frozenset[str]) -> tuple[str, ...]:
    """The reverse of `expand_features`, with a set's name wherever all of the set is there."""
    left, sets = set(features), []
    for name, members in feature_sets().items():
        if left.issuperset(members):
            sets.append(name)
            left.difference_update(members)
    return (*sets, *in_usual_order(left))


def in_usual_order(features: Iterable[str]) -> tuple[str, ...]:
    """The built-in ones as they are listed, then the others by name."""
    names = set(features)
    return (*(name for name in all_features() if name in names), *sorted(names - {*all_features()}))


def usual_features(available: Sequence[str]) -> tuple[str, ...]:
    """What is looked for unless a user says otherwise.

    Of all 33, the extended ones are left out, so that counts stay comparable between releases.
    """
    sets = feature_sets()
    optional = sets["extended"] if set(available) >= set(sets["all"]) else ()
    return tuple(name for name in available if name not in optional)


def groups_holding(wanted: Iterable[str], available: Sequence[str]) -> list[tuple[str, ...]]:
    """The usual features and the optional ones, each group whole if any of it is wanted."""
    usual, asked = usual_features(available), set(wanted)
    optional = tuple(name for name in available if name not in usual)
    return [group for group in (usual, optional) if not asked.isdisjoint(group)]


def select_features(
    wanted: Iterable[str] | None,
    available: Sequence[str],
    owner: str,
    default: Iterable[str] | None = None,
) -> tuple[str, ...]:
    """The wanted features in the order of `available`. `all` is whatever is available.

    For None they are those of `default`, or without one all of them.
    """
    asked = names_in(wanted)
    if asked is None:
        asked = list(available if default is None else default)
    names = expand_features(n for name in asked for n in (available if name == "all" else [name]))
    if not names:
        raise TaggerError(f"no feature was named. Choose from: {', '.join(available)}")
    for name in names:
        if name not in available:
            cause = f"{owner} does not cover" if name in all_features() else "unknown feature"
            raise TaggerError(f"{cause} {name!r}. {choices_hint(name, available)}")
    return tuple(name for name in available if name in names)
