"""Which subjects a feature follows, for people and for each model."""

import random
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tagger.grammar.words import WORD
from tagger.records import Span
from tagger.stats.proportions import Difference, two_proportions
from tagger.studies.usage.corpus import Corpus, Sentence
from tagger.studies.usage.density import examples_of

FEATURES = ("aint", "habitual_be", "perfective_done", "null_copula")
_SUBJECTS = 10
# Words that stand between a subject and its verb, and words that show there is no subject.
_BETWEEN = re.compile(
    "just|really|still|always|never|already|even|sure|probably|all|usually|sometimes|also|uh|um"
    "|not|don'?t|do|does|had|have"
)
_NO_SUBJECT = re.compile("and|but|so|cause|because|well|no|yeah|oh|like|if|when|now")


@dataclass(frozen=True)
class SubjectRate:
    """The feature's instances after a word, per occurrence of that word."""

    instances: int
    occurrences: int
    rate: float | None
    examples: list[str]
    # Against people; None for people themselves, and where a model never does this.
    test: Difference | None


def subject_of(sentence: Sentence, span: Span) -> str | None:
    """By position, as in the paper: null copula's anchor, or else the word before the anchor."""
    index = len(WORD.findall(sentence.text, 0, span.start))
    if span.feature == "null_copula":
        return sentence.words[index] if index < len(sentence.words) else None
    if any(s.feature == "negative_inversion" and s.start == span.start for s in sentence.spans):
        return None
    before = (word for word in reversed(sentence.words[:index]) if not _BETWEEN.fullmatch(word))
    subject = next(before, None)
    return None if subject is None or _NO_SUBJECT.fullmatch(subject) else subject


def subject_contexts(
    corpora: Sequence[Corpus], features: Sequence[str], rng: random.Random
) -> dict[str, dict[str, dict[str, SubjectRate]]]:
    """By feature, by each of people's ten commonest subjects, by corpus. People come first."""
    words = [corpus.word_counts for corpus in corpora]
    contexts: dict[str, dict[str, dict[str, SubjectRate]]] = {}
    for feature in (name for name in FEATURES if name in features):
        found = [_by_subject(corpus, feature) for corpus in corpora]
        commonest = sorted(found[0], key=lambda subject: (-len(found[0][subject]), subject))
        contexts[feature] = {}
        for subject in commonest[:_SUBJECTS]:
            having = [own.get(subject, []) for own in found]
            # Two anchors can share a subject, but a rate per occurrence cannot pass 1.
            counts = [
                (min(len(h), w[subject]), w[subject]) for h, w in zip(having, words, strict=True)
            ]
            contexts[feature][subject] = {
                corpus.name: SubjectRate(
                    hits,
                    total,
                    hits / total if total else None,
                    examples_of(having[index], rng)[:1],
                    two_proportions((hits, total), counts[0]) if index and hits else None,
                )
                for index, (corpus, (hits, total)) in enumerate(zip(corpora, counts, strict=True))
            }
    return contexts


def _by_subject(corpus: Corpus, feature: str) -> Mapping[str, list[Sentence]]:
    found: dict[str, list[Sentence]] = {}
    for sentence in corpus.sentences:
        for span in sentence.spans:
            if span.feature == feature and (subject := subject_of(sentence, span)):
                found.setdefault(subject, []).append(sentence)
    return found
