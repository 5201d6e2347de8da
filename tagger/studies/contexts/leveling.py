"""Forms of "be" with a plural subject or "you": "was" or "were", and "is" or "are"."""

from collections.abc import Iterator, Sequence

from tagger.grammar.parsed_word import BREAK, EDGE, Word
from tagger.studies.contexts.be import clause_of, is_be
from tagger.studies.contexts.context import WORDS, Token, Variable
from tagger.studies.contexts.predicates import category, is_negated
from tagger.studies.contexts.sounds import next_spoken, word_before


def is_cue(word: Word) -> bool:
    return word.form in WORDS.plural_be


def _token(variant: str, be: Word) -> Token | None:
    """The verb or the tagger has said that the subject is plural, so only a pronoun overrules."""
    clause = clause_of(be)
    if clause.subject is EDGE or clause.subject.form in WORDS.never_leveled or not is_be(be):
        return None
    if clause.predicate.form == BREAK:
        return None
    return Token(
        variant=variant,
        anchor=be,
        subject=clause.subject,
        following=clause.predicate,
        following_category=category(clause.predicate),
        lemma="be",
        flanks=(word_before(be), next_spoken(be)),
        subtype="past" if be.form in ("was", "were") else "present",
        negated=is_negated(be, clause.predicate),
    )


def tokens(tagged: Sequence[Word], cues: Sequence[Word]) -> Iterator[Token]:
    leveled = [_token("leveled", be) for be in tagged if be.form in WORDS.singular_be]
    return filter(None, leveled + [_token("standard", be) for be in cues])


VARIABLE = Variable(("leveled", "standard"), is_cue, tokens)
