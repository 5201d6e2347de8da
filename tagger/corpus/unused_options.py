"""Reading options that mean nothing for any of a command's inputs."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from tagger.corpus.formats.registry import FORMATS, InputFile
from tagger.corpus.selection import Selection, flag_of
from tagger.errors import TaggerError
from tagger.support.progress import warn
from tagger.support.textfile import suffix_of

_MEANT_FOR = {
    "text_column": "tables, JSON and Parquet",
    "tiers": "Praat and ELAN files",
    "sheet": "xlsx files",
    "speakers": "transcripts that may not name their speakers clearly",
}


def unused_options(files: Sequence[Path], selection: Selection) -> set[str]:
    """With no file, the data is rows in memory."""
    unused = _MEANT_FOR.keys() & selection.given()
    if not files:
        return unused - {"text_column"}
    if any(suffix_of(path) == ".xlsx" for path in files):
        unused.discard("sheet")
    for path in files:
        if unused - {"sheet"}:
            unused.difference_update(_taken_by(path, selection))
    return unused


def warn_of_unused(unused: set[str], name: object) -> None:
    """Not refused, since a script may give the same options to files of every kind."""
    for option in sorted(unused):
        hint = " To keep one speaker's texts, use --where speaker=NAME."
        warn(
            f"{name}: {flag_of(option)} has no effect here, since it is for {_MEANT_FOR[option]}."
            + (hint if option in ("tiers", "speakers") else "")
        )


def _taken_by(path: Path, selection: Selection) -> Iterable[str]:
    """A pipe cannot be looked into twice, and a broken file gets its own message later."""
    try:
        name = InputFile(path, "", selection).format if path.is_file() else selection.format
    except (TaggerError, OSError):
        name = None
    return FORMATS[name].takes if name and name in FORMATS else _MEANT_FOR.keys() - {"sheet"}
