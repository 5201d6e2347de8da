"""Phrases that several reports use."""

from collections.abc import Iterable

from tagger.features import feature_title


def listed(names: Iterable[str], most: int | None = 8) -> str:
    """Such as "a, b and c", or "a, b and 9 others"."""
    shown = list(names)
    if most and len(shown) > most:
        shown[most - 1 :] = [f"{len(shown) - most + 1:,} others"]
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def listed_features(names: Iterable[str], most: int = 8) -> str:
    return listed(map(feature_title, names), most)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
