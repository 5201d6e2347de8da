"""The one error that users are meant to see."""

import errno
import re
from collections.abc import Iterable
from difflib import get_close_matches

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")

NAME_THE_TEXT = (
    "Name the one that holds the texts with --text-column, "
    "or with text_column in Python or in a training config's source"
)


class TaggerError(Exception):
    """Bad input or set-up. The message names the file, the place and the cause."""

    def __str__(self) -> str:
        return spelt_out(super().__str__())


def spelt_out(message: str) -> str:
    """With a file's control codes spelt out, so that a terminal does not obey them."""
    return _CONTROL.sub(lambda code: repr(code[0])[1:-1], message)


def at_line(file: object, line: int, cause: str) -> TaggerError:
    return TaggerError(f"{file}, line {line}: {cause}")


def library_cause(error: Exception) -> str:
    return (str(error).strip().splitlines() or [type(error).__name__])[0]


def os_cause(error: OSError) -> str:
    is_full = error.errno in (errno.ENOSPC, errno.EDQUOT)
    return "the disk is full" if is_full else (error.strerror or str(error)).lower()


def choices_hint(wrong: str, choices: Iterable[str]) -> str:
    """The end of a message about a wrong name: the nearest right one, then all of them."""
    names = list(choices)
    nearest = get_close_matches(wrong, names, n=1)
    guess = f"Did you mean {nearest[0]!r}? " if nearest else ""
    return f"{guess}Choose from: {', '.join(names)}"
