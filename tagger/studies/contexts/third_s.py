"""Present-tense verbs with a third-singular subject: -s absent or present."""

from collections.abc import Iterator, Sequence

from tagger.grammar.inflection import has_s_ending, without_s
from tagger.grammar.lexicon import GRAMMAR
from tagger.grammar.parsed_word import EDGE, Word
from tagger.grammar.syntax import after_adverbs, before_adverbs, is_finite, starts_clause
from tagger.studies.contexts.context import WORDS, Token, Variable
from tagger.studies.contexts.sounds import next_spoken, sound_category
from tagger.studies.contexts.subjects import is_plural, subject_after, subject_of


def is_cue(word: Word) -> bool:
    form = word.form
    if not has_s_ending(form):
        return False
    if form in WORDS.auxiliary_verbs:
        return True
    if form in WORDS.not_verbs or form in WORDS.uncounted_verbs:
        return False
    return word.before.form not in WORDS.before_nouns


def _is_verb(word: Word) -> bool:
    """The parser can take "works" for a noun even in "she works"."""
    if word.tag == "VBZ" or word.form in WORDS.auxiliary_verbs:
        return True
    subject = before_adverbs(word)
    if subject.form not in ("he", "she") or word.capital or word.paused:
        return False
    return not is_finite(subject.before) and not is_finite(word.after)


def _subject(verb: Word) -> Word:
    """Example: "he" in "he does" and in "does he"; "nobody" in "don't nobody"."""
    if verb.form in ("do", "does", "have", "has") and starts_clause(verb):
        after = verb.following({"n't"})
        is_pronoun = after.form in GRAMMAR.subject_pronouns or after.form in WORDS.third_singular
        if is_pronoun and verb.before.form != "that":
            return subject_after(verb)
    return subject_of(verb)


def _is_third_singular(subject: Word) -> bool:
    """A verb with no subject ("Sounds good") could never be told to lack its -s."""
    return subject is not EDGE and not is_plural(subject) and subject.form != "i"


def _token(variant: str, verb: Word) -> Token | None:
    if verb.form in WORDS.uncounted_verbs or verb.form in GRAMMAR.modals:
        return None
    if verb.form in ("has", "have") and after_adverbs(verb).form == "got":
        return None
    subject = _subject(verb)
    if not _is_third_singular(subject):
        return None
    following = next_spoken(verb)
    lemma = verb.form if variant == "absent" else without_s(verb.form) or verb.form[:-2]
    return Token(
        variant=variant,
        anchor=verb,
        subject=subject,
        following=following,
        following_category=sound_category(following),
        lemma=lemma,
        flanks=(Word(lemma, verb.start, verb.end), following),
        negated=verb.after.form in WORDS.negators,
    )


def tokens(tagged: Sequence[Word], cues: Sequence[Word]) -> Iterator[Token]:
    absent = [_token("absent", verb) for verb in tagged if not _is_clitic(verb)]
    present = [_token("present", verb) for verb in cues if _is_verb(verb)]
    return filter(None, absent + present)


def _is_clitic(word: Word) -> bool:
    """Example: "n't" in "don't", and "to" in "wanna"."""
    return word.start == word.before.start and word.before is not EDGE


VARIABLE = Variable(("absent", "present"), is_cue, tokens)
