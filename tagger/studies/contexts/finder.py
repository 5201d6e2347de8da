"""Runs the variables over tagged texts, parsing only the sentences that have a cue."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from tagger.errors import TaggerError
from tagger.features import expand_features
from tagger.grammar.cleaning import CleanedSentence, sentences
from tagger.grammar.parsed_word import Word, link
from tagger.grammar.parsing import after_parsing
from tagger.records import Result
from tagger.studies.contexts import concord, copula, leveling, possessive, third_s
from tagger.studies.contexts.context import Context, Token, Variable
from tagger.studies.contexts.sounds import first_sound, last_sound
from tagger.studies.contexts.subjects import subject_type
from tagger.support.batching import chunks

CHUNK_CHARACTERS = 50_000
# How far to look for the lower case that makes a word in capitals stand out.
EMPHASIS_REACH = 20
CONTEXT_CHARACTERS = 100

# Each is named after the feature whose spans give its AAE variant.
VARIABLES: Mapping[str, Variable] = {
    "null_copula": copula.VARIABLE,
    "zero_third_s": third_s.VARIABLE,
    "negative_concord": concord.VARIABLE,
    "was_leveling": leveling.VARIABLE,
    "zero_possessive": possessive.VARIABLE,
}
# The AAE variant comes first.
VARIANTS: dict[str, tuple[str, ...]] = {name: v.variants for name, v in VARIABLES.items()}


@dataclass(frozen=True, slots=True)
class _Candidates:
    """The words of one sentence that may be tokens of one variable."""

    text_index: int
    variable: str
    tagged: list[Word]
    cues: list[Word]


def envelope_note(features: Iterable[str]) -> str | None:
    """A sentence naming those of `features` that have no envelope; None if all have one."""
    lacking = [name for name in expand_features(features) if name not in VARIABLES]
    if not lacking:
        return None
    return (
        f"No envelope of variation is defined for {', '.join(lacking)}, so "
        f"{'it has' if len(lacking) == 1 else 'they have'} rates but no shares or tokens."
    )


def find_contexts(results: Iterable[Result], features: Iterable[str]) -> Iterator[list[Context]]:
    """Stream each tagged text's contexts, in order.

    `features` are those that the tagger looked for. No other variable gets tokens, since
    it would have only its mainstream variants.
    """
    wanted = [name for name in expand_features(features) if name in VARIABLES]
    for chunk in chunks(results, CHUNK_CHARACTERS, _anchored_length):
        found: list[dict[tuple[int, str], Context]] = [{} for _ in chunk]
        for group in _parsed_candidates(chunk, wanted):
            text = chunk[group.text_index].text
            for token in VARIABLES[group.variable].tokens(group.tagged, group.cues):
                if not _is_emphatic(text, token):
                    key = token.anchor.start, group.variable
                    found[group.text_index].setdefault(key, _context(text, group.variable, token))
        for contexts in found:
            yield [contexts[key] for key in sorted(contexts)]


def _anchored_length(result: Result) -> int:
    if result.answers is not None:
        raise TaggerError(
            "contexts need a tagger that marks words, and a prompted LLM only answers for "
            "whole texts. Use the default model or a trained one"
        )
    return len(result.text)


def _with_absent_words(
    words: Sequence[Word], tagged: Sequence[Word], absent_word: Callable[[Word], str]
) -> tuple[list[Word], dict[Word, Word]]:
    """A sentence for the parser, and each word's copy in it. The links skip the added words."""
    copies = {word: word.unlinked() for word in words}
    link(list(copies.values()))
    restored = []
    for word, copy in copies.items():
        restored.append(copy)
        if word in tagged:
            restored.append(Word(absent_word(word), word.end, word.end))
            link(restored[-1:])
    return restored, copies


def _candidates(
    index: int, sentence: CleanedSentence, anchors: set[tuple[str, int]], variables: Sequence[str]
) -> Iterator[tuple[Sequence[Word], list[_Candidates]]]:
    """Each version of the sentence that needs a parse, with the candidates in it."""
    as_spoken = []
    for name in variables:
        variable = VARIABLES[name]
        tagged = [word for word in sentence.own if (name, word.start) in anchors]
        cues = [word for word in sentence.own if variable.is_cue(word)]
        if tagged and variable.absent_word:
            restored, copies = _with_absent_words(sentence.words, tagged, variable.absent_word)
            tagged, cues = [copies[w] for w in tagged], [copies[w] for w in cues]
            yield restored, [_Candidates(index, name, tagged, cues)]
        elif tagged or cues:
            as_spoken.append(_Candidates(index, name, tagged, cues))
    yield sentence.words, as_spoken


def _parsed_candidates(
    results: Sequence[Result], variables: Sequence[str]
) -> Iterator[_Candidates]:
    anchors = [{(span.feature, span.start) for span in result.spans} for result in results]
    return after_parsing(
        version
        for index, result in enumerate(results)
        for sentence in sentences(result.text)
        for version in _candidates(index, sentence, anchors[index], variables)
    )


def _is_emphatic(text: str, token: Token) -> bool:
    """Example: "she IS ready"; "she *is* ready". Cleaning drops both kinds of marking."""
    if token.variant != "full":
        return False
    start, end = token.anchor.start, token.anchor.end
    if text[start - 1 : start] == text[end : end + 1] == "*":
        return True
    around = text[max(0, start - EMPHASIS_REACH) : end + EMPHASIS_REACH]
    return text[start:end].isupper() and not around.isupper()


def _subject_word(subject: Word) -> str:
    """Example: "she" from "she's" and "shes"."""
    is_part = subject.end in (subject.before.end, subject.after.end)
    return subject.form if is_part else subject.written


def _left_context(text: str, start: int) -> str:
    first = max(0, start - CONTEXT_CHARACTERS)
    words = text[first:start].split()
    return " ".join(words[1:] if first and text[first - 1 : first + 1].isalnum() else words)


def _right_context(text: str, end: int) -> str:
    last = end + CONTEXT_CHARACTERS
    words = text[end:last].split()
    is_cut = last < len(text) and text[last - 1 : last + 1].isalnum()
    return " ".join(words[:-1] if is_cut else words)


def _context(text: str, variable: str, token: Token) -> Context:
    anchor = token.anchor
    preceding, following = last_sound(token.flanks[0]), first_sound(token.flanks[1])
    return Context(
        variable=variable,
        variant=token.variant,
        start=anchor.start,
        end=anchor.end,
        word=text[anchor.start : anchor.end],
        subject=_subject_word(token.subject),
        subject_type=subject_type(token.subject),
        following=token.following.written,
        following_category=token.following_category,
        subtype=token.subtype,
        copula=token.copula,
        lemma=token.lemma,
        polarity={True: "negative", False: "affirmative", None: ""}[token.negated],
        preceding_sound=preceding.kind,
        following_sound=following.kind,
        preceding_phone=preceding.phone,
        following_phone=following.phone,
        left_context=_left_context(text, anchor.start),
        right_context=_right_context(text, anchor.end),
    )
