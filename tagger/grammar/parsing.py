"""Part-of-speech tags and dependencies from spaCy."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from threading import Lock
from typing import TYPE_CHECKING, TypeVar

from tagger.errors import TaggerError
from tagger.grammar.parsed_word import Word

if TYPE_CHECKING:
    from spacy.language import Language

T = TypeVar("T")

MODEL = "en_core_web_sm"
BATCH_WORDS = 4_000
# A memory zone belongs to the whole pipeline, so only one thread may be inside it.
_ZONE = Lock()


@cache
def load_pipeline() -> "Language":
    """spaCy's small English pipeline, without named entities or lemmas."""
    try:
        import spacy
    except ImportError as error:
        from tagger.support.extras import install_command

        cause = f"this needs spaCy, from the extra 'rules'. Run: {install_command('rules')}"
        raise TaggerError(cause) from error
    try:
        return spacy.load(MODEL, exclude=["ner", "lemmatizer", "senter"])
    except OSError as error:
        raise TaggerError(
            f"this needs spaCy's English model. Run: python -m spacy download {MODEL}"
        ) from error


def _shown(word: Word) -> str:
    return word.form.capitalize() if word.capital or word.form == "i" else word.form


def parse(sentences: Sequence[Sequence[Word]]) -> None:
    """Fill in each word's tag, dependency and head."""
    if not sentences:
        return
    pipeline = load_pipeline()
    from spacy.tokens import Doc

    # The zone frees new vocabulary on exit; without it memory grows with the corpus.
    with _ZONE, pipeline.memory_zone():
        docs = (Doc(pipeline.vocab, [_shown(word) for word in words]) for words in sentences)
        parsed = pipeline.pipe(docs, batch_size=128, disable=["attribute_ruler"])
        for words, doc in zip(sentences, parsed, strict=True):
            for word, token in zip(words, doc, strict=True):
                word.tag, word.dep, word.head = token.tag_, token.dep_, words[token.head.i]


def after_parsing(found: Iterable[tuple[Sequence[Word], Sequence[T]]]) -> Iterator[T]:
    """What was found in each sentence, once it has been parsed in a batch with others."""
    waiting: list[T] = []
    batch: list[Sequence[Word]] = []
    size = 0
    for words, findings in found:
        waiting += findings
        if words and findings:
            batch.append(words)
            size += len(words)
        if size >= BATCH_WORDS:
            parse(batch)
            yield from waiting
            waiting, batch, size = [], [], 0
    parse(batch)
    yield from waiting
