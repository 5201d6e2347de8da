"""Arguments that may be given in several forms, and commands for a user to paste."""

import os
import shlex
import subprocess
from collections.abc import Iterable, Sequence

from tagger.errors import TaggerError


def names_in(value: Iterable[str] | None) -> list[str] | None:
    """From a string or from several, each of which may list names with commas."""
    if value is None:
        return None
    parts = (
        part for text in ([value] if isinstance(value, str) else value) for part in text.split(",")
    )
    return [part.strip() for part in parts if part.strip()]


def shell_command(words: Sequence[str]) -> str:
    """Windows' Command Prompt would take single quotes for part of a name."""
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def paths_by_name(values: Iterable[str], flag: str, advice: str) -> dict[str, list[str]]:
    """From an option's values of the form NAME=PATH, in which a name may recur."""
    paths: dict[str, list[str]] = {}
    for value in values:
        name, _, path = value.partition("=")
        if not (name and path):
            raise TaggerError(f"{flag} {value}: {advice}")
        paths.setdefault(name, []).append(path)
    return paths
