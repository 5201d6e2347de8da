"""What every reader is given, and what a format says about itself."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

from tagger.corpus.formats.tables import text_lines
from tagger.corpus.speakers.layout import Layout
from tagger.corpus.windowing import Line
from tagger.errors import TaggerError
from tagger.records import Record
from tagger.support.limits import MAX_LINE_CHARACTERS
from tagger.support.progress import some_of
from tagger.support.textfile import Watch, display_name, joined, opening, suffix_of

T = TypeVar("T")
_HEAD_CHARACTERS = 8_000
_LISTED_CAUSES = 1000


@dataclass(frozen=True)
class ReadOptions:
    """How to read the inputs, where the files themselves do not say."""

    text_column: str | None = None
    format: str | None = None
    tiers: Sequence[str] = ()
    sheet: str | None = None
    skip_bad: bool = False
    skip_bad_records: bool = False
    # Labels that are names, whatever they look like. One alone also names a nameless file's voice.
    speakers: Sequence[str] = ()


@dataclass
class Remarks:
    """What a reader did that the file did not spell out."""

    layout: str | None = None
    passed_over: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    bad_records: int = 0
    # The first of them, since a corpus may have millions.
    causes: list[str] = field(default_factory=list)

    def said(self) -> list[str]:
        """The warnings, with one that lists the bad records."""
        unlisted = self.bad_records - len(self.causes)
        lines = [f"skipped {self.bad_records:,} bad record(s):", *self.causes]
        lines += [f"and {unlisted:,} more"] if unlisted else []
        return [*self.warnings, "\n  ".join(lines)] if self.bad_records else self.warnings

    def pass_over(self, what: str) -> None:
        if what not in self.passed_over:
            self.passed_over.append(what)

    def describe(self, layout: Layout) -> None:
        self.layout = layout.shape.name if layout.has_names else "no names"
        if doubted := some_of(map(repr, layout.doubted)):
            self.warnings.append(
                f"read as speech, and not as names: {doubted}; name a speaker with --speaker"
            )
        if guessed := some_of(map(repr, layout.guessed)):
            self.warnings.append(
                f"read as names, though each occurs once and could be speech: {guessed}; "
                "if it is speech, name the real speakers with --speaker"
            )


class InputSource:
    """One input, which may be a pipe: look at its opening freely, and then read it once."""

    def __init__(
        self, path: Path, name: str, options: ReadOptions, longest: int = MAX_LINE_CHARACTERS
    ) -> None:
        self.path, self.name, self.options = path, name, options
        self.suffix, self.shown = suffix_of(path), display_name(path)
        self.column = options.text_column or "text"
        self.remarks = Remarks()
        self.watch = Watch(longest, self.reject)
        self._seen: list[str] = []
        self._worked_out: dict[object, Any] = {}

    @cached_property
    def _unseen(self) -> Iterator[str]:
        columns = [self.column, "Spkr"]
        return text_lines(self.path, columns, self.options.sheet, self.watch)

    @cached_property
    def head(self) -> list[str]:
        """Enough lines to recognise a format by."""
        return self.opening(_HEAD_CHARACTERS)

    @property
    def first_line(self) -> str:
        return next((line.strip() for line in self.head if line.strip()), "")

    def opening(self, characters: int) -> list[str]:
        if (missing := characters - sum(map(len, self._seen))) > 0:
            self._seen += opening(self._unseen, missing)
        return self._seen.copy()

    def lines(self) -> Iterator[str]:
        return chain(self._seen, self._unseen)

    def text(self) -> str:
        return joined(self.lines(), self.path)

    def once(self, work_out: Callable[["InputSource"], T]) -> T:
        """Keeps what recognising a format found out, for reading it."""
        if work_out not in self._worked_out:
            self._worked_out[work_out] = work_out(self)
        found: T = self._worked_out[work_out]
        return found

    def reject(self, error: TaggerError) -> None:
        """For a fault that spoils one record and leaves the others sound."""
        if not self.options.skip_bad_records:
            raise error
        self.remarks.bad_records += 1
        if len(self.remarks.causes) < _LISTED_CAUSES:
            self.remarks.causes.append(str(error))

    def speaker(self, has_names: bool) -> str:
        """Who speaks until someone is named: nobody, unless the user names a file's only voice."""
        given = self.options.speakers
        return given[0] if len(given) == 1 and not has_names else ""


def _never(source: InputSource) -> bool:
    return False


@dataclass(frozen=True)
class Format:
    """A format has either `records`, or timed `lines` that are joined into windows."""

    name: str
    records: Callable[[InputSource], Iterable[Record]] | None = None
    lines: Callable[[InputSource], Iterable[Line]] | None = None
    # A folder gives the files that have these.
    suffixes: tuple[str, ...] = ()
    # The suffix alone settles it, and no other format looks into the file.
    trusts_suffix: bool = False
    recognises: Callable[[InputSource], bool] = _never
    longest_line: int = MAX_LINE_CHARACTERS
    # Which of the options `text_column`, `tiers` and `speakers` mean something for it.
    takes: tuple[str, ...] = ()
