"""Phrases that a model repeats, and words that set it apart from people."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tagger.studies.usage.corpus import Corpus, Sentence

_PHRASE_WORDS = 4
_LISTED = 15
_PRIOR_WORDS = 500

Phrase = tuple[str, ...]


@dataclass(frozen=True)
class RepeatedPhrase:
    phrase: str
    documents: int
    share_of_documents: float
    human_share_of_documents: float
    example: str


@dataclass(frozen=True)
class DistinctiveWord:
    """`z` is positive where the model uses the word more than people do."""

    word: str
    z: float
    count: int
    human_count: int
    example: str


def _phrases(sentence: Sentence) -> Iterator[Phrase]:
    return zip(*(sentence.words[start:] for start in range(_PHRASE_WORDS)), strict=False)


def _document_counts(
    corpus: Corpus, only: set[Phrase] | None = None
) -> tuple[Counter[Phrase], int]:
    """In how many documents each phrase occurs, and how many documents there are."""
    documents: dict[str, list[Sentence]] = {}
    for sentence in corpus.sentences:
        documents.setdefault(sentence.document, []).append(sentence)
    counts: Counter[Phrase] = Counter()
    for sentences in documents.values():
        own = {phrase for sentence in sentences for phrase in _phrases(sentence)}
        counts.update(own if only is None else own & only)
    return counts, len(documents)


def repeated_phrases(model: Corpus, people: Corpus) -> list[RepeatedPhrase]:
    counts, documents = _document_counts(model)
    chosen: list[Phrase] = []
    for phrase in sorted((p for p, n in counts.items() if n > 1), key=lambda p: (-counts[p], p)):
        # A longer phrase would fill the list with its own overlapping parts.
        if not any(len(set(phrase) & set(other)) >= _PHRASE_WORDS - 1 for other in chosen):
            chosen.append(phrase)
            if len(chosen) == _LISTED:
                break
    human, human_documents = _document_counts(people, set(chosen))
    return [
        RepeatedPhrase(
            " ".join(phrase),
            counts[phrase],
            counts[phrase] / documents,
            human[phrase] / human_documents,
            next(s.text for s in model.sentences if phrase[0] in s.words and phrase in _phrases(s)),
        )
        for phrase in chosen
    ]


def distinctive_words(model: Corpus, people: Corpus) -> list[DistinctiveWord]:
    """Monroe, Colaresi and Quinn's (2008) log-odds ratio, with both corpora as the prior."""
    own, human = model.word_counts, people.word_counts
    both = own + human
    if len(both) < 2:
        return []
    total, sizes = both.total(), (own.total(), human.total())

    def z(word: str) -> float:
        prior = _PRIOR_WORDS * both[word] / total
        smoothed = own[word] + prior, human[word] + prior
        odds = [
            math.log(n / (size + _PRIOR_WORDS - n)) for n, size in zip(smoothed, sizes, strict=True)
        ]
        return (odds[0] - odds[1]) / math.sqrt(1 / smoothed[0] + 1 / smoothed[1])

    ranked = sorted((-z(word), word) for word in both)
    listed = [e for e in ranked[:_LISTED] if e[0] < 0] + [
        e for e in ranked[: -_LISTED - 1 : -1] if e[0] > 0
    ]
    return [
        DistinctiveWord(
            word,
            -score,
            own[word],
            human[word],
            _first_with(word, (model if score < 0 else people).sentences),
        )
        for score, word in listed
    ]


def _first_with(word: str, sentences: Sequence[Sentence]) -> str:
    return next((sentence.text for sentence in sentences if word in sentence.words), "")
