"""Lines of a text file, however it was saved. Every reader starts here."""

import io
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

from tagger.errors import TaggerError, at_line, os_cause
from tagger.support import compression
from tagger.support.limits import MAX_DOCUMENT_BYTES, MAX_LINE_CHARACTERS, check_document

STDIN = Path("-")
YAML_SUFFIXES = (".yaml", ".yml")

_WIDE = ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_LEGACY = ("cp1252", "mac-roman")
_WINDOWS_QUOTES = re.compile(rb"[\x91-\x97]")
_MAC_QUOTES = re.compile(rb"[\xd0-\xd5]")
_BLOCK_CHARACTERS = 1 << 16
# Not among them: CHAT's time bullet (15), DOS's end of file (1a) and escape (1b).
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x14\x16-\x19\x1c-\x1f]")
_CONTROL_BYTES = bytes(set(range(32)) - set(b"\t\n\r"))
_UNDECODED = re.compile("[\udc80-\udcff]")
_BINARY = "this is a binary file, not text"
_MIXED = "the file mixes UTF-8 with another encoding; save it as UTF-8"

# Is given a bad record's error, and either raises it or lets the reader go on.
Reject = Callable[[TaggerError], None]


def refuse(error: TaggerError) -> NoReturn:
    raise error


def display_name(path: Path) -> str:
    return "standard input" if path == STDIN else str(path)


def _without_packing(path: Path) -> Path:
    return Path(path.stem) if path.suffix.lower() in compression.SUFFIXES else path


def suffix_of(path: Path) -> str:
    """In lower case, and from before any `.gz` or `.zst`."""
    return _without_packing(path).suffix.lower()


def stem_of(path: Path) -> str:
    return _without_packing(path).stem


@dataclass
class Watch:
    """Over one file as it is read: what it may hold, and how far the reading has come."""

    longest: int = MAX_LINE_CHARACTERS
    reject: Reject = refuse
    share_read: Callable[[], float] = float


def read_lines(path: Path, watch: Watch | None = None) -> Iterator[str]:
    """Stream lines with their line ends. A rejected line comes blank, so that the count holds."""
    watch = watch or Watch()
    try:
        if path == STDIN:
            yield from _lines(sys.stdin.buffer, display_name(path), watch.longest, watch.reject)
            return
        with io.BufferedReader(io.FileIO(path), compression.BUFFER_BYTES) as file:
            if path.is_file() and (size := path.stat().st_size):
                watch.share_read = lambda: 1 if file.closed else min(1, file.tell() / size)
            unpacked = compression.unpacked(path, file)
            yield from _lines(unpacked, str(path), watch.longest, watch.reject)
    except OSError as error:
        raise TaggerError(f"{path}: {os_cause(error)}") from error


def read_text(path: Path, limit: int = MAX_DOCUMENT_BYTES) -> str:
    return joined(read_lines(path, Watch(limit)), path, limit)


def joined(lines: Iterable[str], path: Path, limit: int = MAX_DOCUMENT_BYTES) -> str:
    """A whole file, for the formats that cannot be streamed."""
    check_document(path, path.stat().st_size if path.is_file() else 0, limit)
    text = io.StringIO(newline="")
    for line in lines:
        check_document(path, text.tell() + text.write(line), limit)
    return text.getvalue()


def opening(lines: Iterator[str], characters: int) -> list[str]:
    """The next lines, up to the one that reaches this many characters."""
    taken = []
    for line in lines:
        taken.append(line)
        if (characters := characters - len(line)) <= 0:
            break
    return taken


def is_utf16(path: Path) -> bool:
    with path.open("rb") as file:
        head = file.read(1024)
    return b"\0" in head and _encoding(head, _WIDE).startswith("utf-16")


def _encoding(sample: bytes, candidates: Sequence[str]) -> str:
    import chardet

    found = chardet.detect(
        sample, include_encodings=candidates, compat_names=False, no_match_encoding=None
    )
    return found["encoding"] or ""


def _lines(file: Any, name: str, longest: int, reject: Reject) -> Iterator[str]:
    """Text is UTF-8 until its bytes show otherwise, which may be anywhere in a large file."""
    head = file.peek(1024)[:1024]
    encoding = _encoding(head, _WIDE) if b"\0" in head else "utf-8"
    if not encoding or head.startswith(b"%PDF-"):
        raise at_line(name, 1, _BINARY)
    errors = "surrogateescape" if encoding == "utf-8" else "strict"
    text = io.TextIOWrapper(file, encoding, errors, newline="")
    decoder = _Decoder(name, longest, reject)
    try:
        while block := text.read(_BLOCK_CHARACTERS):
            block += (rest := text.readline(longest + 2))
            yield from decoder.lines(block)
            # Of a line that is too long, only enough to show it was taken.
            while len(rest) > longest + 1 and not rest.endswith(("\n", "\r")):
                rest = text.readline(longest + 2)
    except UnicodeError as error:
        cause = f"from about here it is not valid {encoding}; save it as UTF-8"
        raise at_line(name, decoder.number + 1, cause) from error
    finally:
        if not text.closed:
            text.detach()


class _Decoder:
    """Checks a file's lines, a block at a time, and decodes again those that are not UTF-8."""

    def __init__(self, name: str, longest: int, reject: Reject) -> None:
        self._name, self._longest, self._reject = name, longest, reject
        # Settled by the first block that is not ASCII.
        self._encoding = ""
        self.number = 0

    def lines(self, block: str) -> Iterable[str]:
        lines = io.StringIO(block, newline="").readlines()
        raw = block.encode("utf-8", "ignore")
        is_utf8 = block.isascii() or len(raw) == len(_raw(block))
        if not (self._encoding or block.isascii()):
            self._encoding = ("" if is_utf8 else _legacy_encoding(lines)) or "utf-8"
        is_sound = is_utf8 and (self._encoding == "utf-8" or block.isascii())
        is_plain = len(raw.translate(None, _CONTROL_BYTES)) == len(raw) and "\ufeff" not in block
        if is_sound and is_plain and len(block) <= self._longest:
            self.number += len(lines)
            return lines
        return map(self._checked, lines)

    def _checked(self, line: str) -> str:
        self.number, cause = self.number + 1, None
        if len(line.rstrip("\r\n")) > self._longest:
            cause = f"the line is over the limit of {self._longest:,} characters"
        elif "\0" in line or len(_CONTROL.findall(line)) > 1 + len(line) / 25:
            cause = _BINARY
        elif not line.isascii():
            is_utf8 = not _UNDECODED.search(line)
            if is_utf8 != (self._encoding == "utf-8"):
                cause = _MIXED
            elif not is_utf8 and "\ufffd" in (line := _raw(line).decode(self._encoding, "replace")):
                cause = "the text is in an unknown encoding; save it as UTF-8"
        if cause:
            self._reject(at_line(self._name, self.number, cause))
            return "\n"
        # A byte order mark can start any line of files that were joined together.
        return line.removeprefix("\ufeff").removesuffix("\x1a")


def _legacy_encoding(lines: Sequence[str]) -> str:
    """Empty where as many of these lines are UTF-8: then it is the others that are at fault."""
    telling = [line for line in lines if not line.isascii()]
    legacy = [line for line in telling if _UNDECODED.search(line)]
    if 2 * len(legacy) <= len(telling):
        return ""
    sample = _raw(" ".join(" ".join(legacy).replace("\x15", " ").split()))
    # On a line or two, chardet now and then takes Windows's "ain’t" for Mac's "ainít".
    is_windows = _WINDOWS_QUOTES.search(sample) and not _MAC_QUOTES.search(sample)
    return _encoding(sample, _LEGACY[:1] if is_windows else _LEGACY) or _LEGACY[0]


def _raw(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")
