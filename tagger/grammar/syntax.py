"""Questions about phrases and clauses that several rules ask."""

from collections.abc import Iterable

from tagger.grammar.lexicon import GRAMMAR
from tagger.grammar.parsed_word import EDGE, Word

NOUN_TAGS = frozenset({"NN", "NNS", "NNP", "NNPS"})
FINITE_TAGS = frozenset({"VBZ", "VBP", "VBD", "MD"})
MODIFIER_TAGS = NOUN_TAGS | {"JJ", "JJR", "JJS", "CD", "POS"}


def is_adverb(word: Word) -> bool:
    """One that can stand between a subject and its verb: "just", "honestly"."""
    return word.form in GRAMMAR.adverbs or (
        word.form.endswith("ly") and word.form not in GRAMMAR.ends_in_ly and not word.capital
    )


def before_adverbs(word: Word) -> Word:
    """Example: "they" from "be" in "they kind of always be"."""
    return _past_adverbs(word.leftwards())


def after_adverbs(word: Word) -> Word:
    """Example: "late" from "they" in "they kind of always late"."""
    return _past_adverbs(word.rightwards())


def _past_adverbs(words: Iterable[Word]) -> Word:
    two_words = GRAMMAR.two_word_adverbs
    for word in words:
        if not (is_adverb(word) or word.opens(two_words) or word.closes(two_words)):
            return word
    return EDGE


def is_ing_verb(word: Word) -> bool:
    form = word.form
    return form.endswith("ing") and not form.endswith("thing") and form not in GRAMMAR.ends_in_ing


def is_nominal(word: Word) -> bool:
    """Whether a subject could end with this word."""
    if word.form in GRAMMAR.subject_pronouns or word.form in GRAMMAR.other_pronouns:
        return True
    return word.tag in NOUN_TAGS and word.form not in GRAMMAR.interjections and not word.is_mark


def is_finite(word: Word) -> bool:
    if word.form == "'s":
        return word.tag != "POS"
    return (
        word.form in GRAMMAR.auxiliaries or word.form in GRAMMAR.modals or word.tag in FINITE_TAGS
    )


def phrase_start(last: Word) -> Word:
    """Example: "some" from "cousins" in "some of my little cousins"."""
    first = _simple_phrase_start(last)
    if first.before.form == "of" and first.before.before.form in GRAMMAR.partitives:
        return _simple_phrase_start(first.before.before)
    return first


def _simple_phrase_start(last: Word) -> Word:
    first = last
    if last.form in GRAMMAR.subject_pronouns:
        return last
    for word in last.leftwards(6):
        if word.form in GRAMMAR.determiners or (word.form == "that" and word.tag == "DT"):
            return word.before if word.before.form == "all" else word
        if word.tag not in MODIFIER_TAGS or word.form in GRAMMAR.interjections or first.paused:
            break
        first = word
    return first


def starts_clause(first: Word) -> bool:
    """Example: "you" in "if you", "I know you" and "man, you", but not in "with you"."""
    before = first.before
    return (
        before.is_mark
        or before.form in GRAMMAR.conjunctions
        or before.form in GRAMMAR.wh_words
        or before.form in GRAMMAR.interjections
        or before.closes(GRAMMAR.clause_openers)
    )


def is_inverted(auxiliary: Word) -> bool:
    """Whether its subject comes after it: "why is she", but not "the thing is she"."""
    before = auxiliary.before
    if before.form in GRAMMAR.subject_pronouns:
        return False
    if starts_clause(auxiliary) or auxiliary.paused or not is_nominal(before):
        return True
    return any(word.form in GRAMMAR.wh_words for word in auxiliary.leftwards(4)) or any(
        word.form == "?" for word in auxiliary.rightwards()
    )
