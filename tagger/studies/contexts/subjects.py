"""Finding a verb's subject and saying what kind it is."""

from itertools import chain

from tagger.grammar.inflection import has_s_ending
from tagger.grammar.lexicon import GRAMMAR
from tagger.grammar.parsed_word import EDGE, Word
from tagger.grammar.syntax import (
    NOUN_TAGS,
    before_adverbs,
    is_ing_verb,
    is_nominal,
    phrase_start,
    starts_clause,
)
from tagger.studies.contexts.context import WORDS

_SUBJECT_DEPS = ("nsubj", "nsubjpass", "expl")


def can_be_subject(word: Word) -> bool:
    return is_nominal(word) or word.form in WORDS.other_pronouns or word.tag == "CD"


def subject_ending_at(last: Word) -> Word:
    """The head of the subject that ends here: "kids" in "the kids over there". EDGE for none.

    It reads no verb, so it serves whether or not a copula follows.
    """
    if last.is_mark or last.is_unheard:
        return EDGE
    if _is_plain_pronoun(last):
        return last
    top = last
    while top.head is not top and top.head.start <= last.start:
        top = top.head
    if top.dep.startswith("csubj") and not can_be_subject(last):
        return top if is_ing_verb(top) else EDGE
    if top.dep in _SUBJECT_DEPS and (top is last or _can_be_modified(top)):
        return _head(top)
    # The parser often misreads AAE, so a subject that it does not confirm still counts.
    noun = last.previous(WORDS.prepositions) if last.form in ("here", "there") else last
    if noun is not last and (noun.tag not in NOUN_TAGS or last.before is noun or last.paused):
        return last
    while phrase_start(noun).before.form == "of" and is_nominal(phrase_start(noun).before.before):
        noun = phrase_start(noun).before.before
    return _head(noun) if can_be_subject(noun) or _follows_determiner(noun) else EDGE


def _is_plain_pronoun(word: Word) -> bool:
    """One that is a whole subject, unlike "you" in "some of you"."""
    if word.form in GRAMMAR.nominatives or word.form in WORDS.relatives:
        return word.form != "that" or word.before.form not in WORDS.prepositions
    return word.form in ("you", "y'all", "it") and word.before.form not in WORDS.prepositions


def _can_be_modified(word: Word) -> bool:
    return word.form not in GRAMMAR.subject_pronouns and not word.is_mark


def _follows_determiner(word: Word) -> bool:
    """Example: "mama" in "my mama fix hair", whatever the parser takes it for."""
    return word.before.form in WORDS.noun_determiners and word.form not in GRAMMAR.determiners


def _partitive_noun(quantity: Word) -> Word:
    """Example: "friends" from "most" in "most of my friends"; EDGE if no "of" follows."""
    if quantity.form not in WORDS.quantities or quantity.after.form != "of":
        return EDGE
    for word in quantity.after.rightwards(6):
        is_last = word.after.tag not in NOUN_TAGS and word.after.tag != "POS"
        if is_last and is_nominal(word) and word.after.dep != "amod":
            return word
    return EDGE


def _head(word: Word) -> Word:
    """A quantity gives way to its noun, but not to a pronoun: "two" heads "two of them"."""
    if word.form == "else":
        return word.before
    if (noun := _partitive_noun(word)).tag in NOUN_TAGS and noun.form != "them":
        return noun
    first = phrase_start(word)
    quantity = next((w.before for w in word.leftwards(6) if w.form == "of"), EDGE)
    if quantity is EDGE or quantity.start < first.start:
        return word
    is_noun = word.tag in NOUN_TAGS and word.form not in WORDS.personal_pronouns
    return word if is_noun and quantity.form in WORDS.quantities else quantity


def _parsed_subject(verb: Word) -> Word:
    """Example: "she" for "sings" in "she acts and sings"."""
    if verb.dep in ("aux", "auxpass", "neg"):
        verb = verb.head
    while True:
        for word in chain(verb.leftwards(), verb.rightwards(6)):
            if word.head is verb and word.dep in _SUBJECT_DEPS and not word.is_unheard:
                return _head(word)
        if verb.dep != "conj" or verb.head.start >= verb.start:
            return EDGE
        verb = verb.head


def subject_of(verb: Word) -> Word:
    """The words before the verb come first, because the parser often misreads AAE."""
    last = before_adverbs(verb)
    if last.form in GRAMMAR.conjunctions:
        # The parser does not join a bare verb to an inflected one: "he yells and call".
        earlier = (word for word in last.leftwards(12) if word.form in GRAMMAR.nominatives)
        return found if (found := _parsed_subject(verb)) is not EDGE else next(earlier, EDGE)
    return found if (found := subject_ending_at(last)) is not EDGE else _parsed_subject(verb)


def subject_after(auxiliary: Word) -> Word:
    """The last word of an inverted subject. Example: "son" in "is your son home"."""
    for word in auxiliary.rightwards(6):
        if word.is_mark:
            break
        if word.form in GRAMMAR.subject_pronouns:
            return word
        goes_on = word.after.tag in NOUN_TAGS or word.after.tag == "POS"
        if can_be_subject(word) and not goes_on:
            return word
    return EDGE


def _antecedent(subject: Word) -> Word:
    """Example: "people" from "who" in "people who"; any other subject is its own."""
    if subject.form not in WORDS.relatives or (subject.form == "that" and subject.tag == "DT"):
        return subject
    noun = subject.before if subject.form == "that" else subject.previous({","})
    return noun if can_be_subject(noun) and not subject.paused else subject


def _is_coordinated(head: Word) -> bool:
    """Example: "me and my brother", but not "I saw Ann and my brother"."""
    if head.form in GRAMMAR.subject_pronouns and head.form != "i":
        return False
    if head.after.form == "and" and head.dep in _SUBJECT_DEPS:
        return True
    conjunction = phrase_start(head).before
    if conjunction.form != "and" or not can_be_subject(conjunction.before):
        return False
    first = phrase_start(conjunction.before)
    return starts_clause(first) or first.paused


def is_plural(subject: Word) -> bool:
    """Whether it takes "are" and "were" in Mainstream American English, as "you" does."""
    head = _antecedent(subject)
    if (whole := _partitive_noun(head)) is not EDGE:
        head = whole
    if head.form in WORDS.plural_subjects or _is_coordinated(head):
        return True
    if head.form in WORDS.singular_nouns or head.is_hidden:
        return False
    return head.tag in ("NNS", "NNPS") or looks_plural(head)


def looks_plural(noun: Word) -> bool:
    is_common = not noun.capital and noun.form not in GRAMMAR.other_pronouns
    return is_common and has_s_ending(noun.form)


def subject_type(subject: Word) -> str:
    """A pronoun inside a longer subject ("that one", "me and him") makes a noun phrase."""
    if subject is EDGE:
        return "unknown"
    is_modified = subject.form == "one" and subject.before.form != "no"
    if is_modified or subject.after.form == "of" or _is_coordinated(subject):
        return "noun_phrase"
    if subject.form in WORDS.personal_pronouns:
        return "personal_pronoun"
    pronouns = GRAMMAR.subject_pronouns, GRAMMAR.other_pronouns, WORDS.other_pronouns
    return "other_pronoun" if any(subject.form in words for words in pronouns) else "noun_phrase"
