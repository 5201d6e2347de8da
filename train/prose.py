"""Mainstream sentences with a wide vocabulary, from three corpora in NLTK's data folder."""

import random
import re
from collections.abc import Iterator
from pathlib import Path

from tagger.training.rewriting.lexicon import without_s

# Words with their parts of speech, which WordNet's examples lack.
Tagged = list[tuple[str, str]]

_WORDS = range(4, 29)
_STRIPPED_WORDS = range(4, 17)
_SPACE_BEFORE = re.compile(r" (?=[,.;:?!)%]|n't\b|'(?:s|m|d|ll|re|ve)\b|'(?: |$))")
_QUOTED = re.compile(r'"([^"]+)"')


def sentences(corpora: Path) -> list[str]:
    texts = dict.fromkeys(_text([word for word, _ in tagged]) for tagged in _read(corpora))
    return [text for text in texts if len(text.split()) in _WORDS]


def stripped(corpora: Path) -> Iterator[tuple[str, str]]:
    """Short sentences, and each without a copula, a verb's -s or a possessive 's.

    Unlike the rewriter this takes any subject, so a teacher must judge what the result reads as.
    """
    rng = random.Random(1)
    for tagged in _read(corpora):
        words = [word for word, _ in tagged]
        options = [
            (i, new) for i in range(1, len(words) - 1) if (new := _bare(*tagged[i])) is not None
        ]
        if options and len(_text(words).split()) in _STRIPPED_WORDS:
            index, new = rng.choice(options)
            if words[index - 1].lower() not in ("it", "there", "what", ",", "``"):
                yield _text(words), _text([*words[:index], new, *words[index + 1 :]])


def _bare(word: str, tag: str) -> str | None:
    if word in ("is", "are") or (word, tag) == ("'s", "POS"):
        return ""
    if word.endswith("'s") and tag in ("nn$", "np$", ""):
        return word.removesuffix("'s") if word[:-2].lower() not in ("it", "that", "let") else None
    return without_s(word) if tag in ("vbz", "hvz", "doz", "VBZ") and word.isalpha() else None


def _text(words: list[str]) -> str:
    text = " ".join(filter(None, words))
    text = text.replace("`` ", '"').replace(" ''", '"').replace("( ", "(")
    # Brown doubles some closing marks.
    return re.sub(r"([;?!])\1", r"\1", _SPACE_BEFORE.sub("", text))


def _read(corpora: Path) -> Iterator[Tagged]:
    for pattern, mark in (("brown/c[a-r][0-9][0-9]", "/"), ("masc_tagged/written/*.txt", "_")):
        for path in sorted(corpora.glob(pattern)):
            for line in path.read_text(encoding="utf-8", errors="replace").splitlines():
                yield [token.rpartition(mark)[::2] for token in line.split()]
    for part in ("verb", "noun", "adv"):
        for line in (corpora / "wordnet" / f"data.{part}").read_text(encoding="utf-8").splitlines():
            for example in _QUOTED.findall(line.partition("|")[2]):
                yield [(word, "") for word in example.split()]
