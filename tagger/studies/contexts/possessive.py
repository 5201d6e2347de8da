"""A possessor before its noun: "aunt" or "aunt's", and "they" or "their"."""

from collections.abc import Iterator, Sequence

from tagger.grammar.lexicon import GRAMMAR
from tagger.grammar.parsed_word import Word, link
from tagger.studies.contexts.be import is_possessive
from tagger.studies.contexts.context import WORDS, Token, Variable
from tagger.studies.contexts.sounds import sound_category


def is_cue(word: Word) -> bool:
    return word.form == "their" or (
        word.form == "'s" and word.before.form not in WORDS.never_possessors
    )


def _opens_noun_phrase(word: Word) -> bool:
    """Nothing is possessed in "at my aunt's" or "that's my aunt's, too"."""
    if word.is_mark or word.form in WORDS.never_possessed or word.form in GRAMMAR.conjunctions:
        return False
    if word.form in GRAMMAR.subject_pronouns or word.form in GRAMMAR.auxiliaries:
        return False
    return word.tag not in ("IN", "TO", "MD", "RP")


def _is_fixed_name(possessor: Word, possessed: Word) -> bool:
    """Example: "Mother's Day"; "Ben's Chili Bowl"."""
    return possessor.capital and possessed.capital and not possessed.is_hidden


def _is_plural_in_s(possessor: Word) -> bool:
    """Example: "my parents' house", which sounds the same with and without a possessive."""
    return possessor.tag in ("NNS", "NNPS") and possessor.form.endswith("s")


def _token(variant: str, anchor: Word, possessor: Word) -> Token | None:
    possessed = anchor.after
    is_they = possessor.form in ("they", "their")
    if is_they:
        possessor = Word("they", anchor.start, anchor.end, written="they")
        link([possessor])
    elif possessor.form in WORDS.never_possessors or _is_fixed_name(possessor, possessed):
        return None
    if _is_plural_in_s(possessor) or not _opens_noun_phrase(possessed):
        return None
    head = possessor.before if possessor.form == "else" else possessor
    return Token(
        variant=variant,
        anchor=anchor,
        subject=head,
        following=possessed,
        following_category=sound_category(possessed),
        lemma="" if head.is_hidden else head.form,
        flanks=(possessor, possessed),
        subtype="they" if is_they else "noun",
    )


def _present(cue: Word) -> Token | None:
    if cue.form == "their":
        return _token("present", cue, cue)
    return _token("present", cue, cue.before) if is_possessive(cue) else None


def tokens(tagged: Sequence[Word], cues: Sequence[Word]) -> Iterator[Token]:
    # A word that has its -s after all is counted by its spelling.
    bare = [w for w in tagged if w.form not in ("their", "'s") and w.after.form != "'s"]
    return filter(None, [*(_token("absent", word, word) for word in bare), *map(_present, cues)])


VARIABLE = Variable(("absent", "present"), is_cue, tokens)
