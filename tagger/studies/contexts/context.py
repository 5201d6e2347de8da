"""A counted token, and what a variable must say to have its tokens counted."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from tagger.grammar.lexicon import Lexicon
from tagger.grammar.parsed_word import Word

WORDS = Lexicon("words", Path(__file__).parent)


@dataclass(frozen=True, slots=True)
class Context:
    """One token of a variable, and one row of `contexts.csv`.

    docs/concepts/contexts.md has the codes.
    `word` is `text[start:end]`, and no other token of the variable has the same `start`.
    A column that does not apply to the variable, or could not be found, is empty.
    """

    variable: str
    variant: str
    start: int
    end: int
    word: str
    subject: str
    subject_type: str
    following: str
    following_category: str
    subtype: str
    copula: str
    lemma: str
    polarity: str
    preceding_sound: str
    following_sound: str
    preceding_phone: str
    following_phone: str
    left_context: str
    right_context: str


# The columns of a Context that tokens can be grouped by.
PREDICTORS = (
    "subtype",
    "subject",
    "subject_type",
    "following",
    "following_category",
    "copula",
    "lemma",
    "polarity",
    "preceding_sound",
    "following_sound",
    "preceding_phone",
    "following_phone",
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Token:
    """A context while it is still words of a parsed sentence. A missing word is EDGE.

    Nothing but `variant` and `anchor` may depend on which variant was used.
    """

    variant: str
    anchor: Word
    subject: Word
    following: Word
    following_category: str
    lemma: str
    # The words whose last and first sounds flank the place that varies.
    flanks: tuple[Word, Word]
    subtype: str = ""
    copula: str = ""
    negated: bool | None = None


@dataclass(frozen=True, slots=True)
class Variable:
    """`is_cue` finds the mainstream variants by spelling alone. The AAE variant is listed first.

    `tokens` gets a parsed sentence's tagged words and its other cues, and says which count.
    `absent_word` gives the word that the mainstream variant has after a tagged one. The parser
    is shown it, since it would otherwise read the same predicate differently in each variant.
    """

    variants: tuple[str, ...]
    is_cue: Callable[[Word], bool]
    tokens: Callable[[Sequence[Word], Sequence[Word]], Iterable[Token]]
    absent_word: Callable[[Word], str] | None = None
