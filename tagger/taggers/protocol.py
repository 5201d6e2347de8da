"""What every tagger offers."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Protocol, TypeVar, runtime_checkable

from tagger.records import Result

T = TypeVar("T")


@runtime_checkable
class Tagger(Protocol):
    @property
    def features(self) -> tuple[str, ...]:
        """The names of the features that it looks for."""

    def tag(self, texts: Iterable[str]) -> Iterator[Result]:
        """Stream one result per text, in order."""


def checked_texts(texts: Iterable[str]) -> Iterator[str]:
    """Catch the slips of a lone string, which would be tagged letter by letter, and of NaN."""
    if isinstance(texts, str):
        raise TypeError("tag() takes an iterable of texts; for one text, use tag([text])")
    for index, text in enumerate(texts):
        if not isinstance(text, str):
            raise TypeError(f"text {index} is {type(text).__name__}, not str")
        yield text


def batched(items: Iterable[T], size: int) -> Iterator[list[T]]:
    iterator = iter(items)
    while batch := list(islice(iterator, size)):
        yield batch


def chunks_of_text(texts: Iterable[str], characters: int) -> Iterator[list[str]]:
    return chunks(checked_texts(texts), characters, len)


def chunks(items: Iterable[T], characters: int, length: Callable[[T], int]) -> Iterator[list[T]]:
    """Runs of about `characters` in all, so that long texts do not swell memory."""
    chunk: list[T] = []
    size = 0
    for item in items:
        chunk.append(item)
        size += length(item) + 1
        if size >= characters:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk
