"""Transcribers' marks outside CORAAL, where a slash may be text and a bracket may be a code."""

import re

from tagger.corpus.coraal.markup import HIDDEN_WORDS, stand_in
from tagger.corpus.speakers.stamps import UNSPOKEN
from tagger.corpus.speakers.wording import is_sound

# be[bi:], be[EW:is being], [EW:is] and CHAT's be@d, but not an overlap that starts in a wo[rd, so].
_CODE = re.compile(
    r"(?<=[\w'’)])(?:\[[^\[\]\s]*\]|\[[:=*][^\[\]]*\]|\{\w+\}|<\w+>)+|\[[A-Z]{1,8}:[^\[\]]*\]"
    r"|(?<=[a-z]{2})@[a-z]{1,2}(?![\w@-]|\.\w)"
)
# whisper.cpp's [SPEAKER_TURN] and [BLANK_AUDIO], and Transana's times.
_PROGRAMS_MARK = re.compile(r"\[[A-Z]+(?:_[A-Z]+)+\]|¤<\d+>")
_END_MARK = re.compile(
    r"[\[(](?:end|start|beginning) of (?:the )?"
    r"(?:interview|recording|audio|tape|transcript|session)(?: \d+)?\.?[\])]",
    re.IGNORECASE,
)
_NOTE = re.compile(r"\(\(([^()]{1,80})\)\)|\[([^\[\]]{1,80})\]|\(([^()]{1,80})\)|<([^<>]{1,80})>")
_UNCERTAIN = re.compile(r"\(\(([^()]*)\)\)")
_MARK = re.compile(
    rf"\([^()]*\)|<[^<>]*>|\{{[^{{}}]*\}}|{HIDDEN_WORDS}"
    r"|(?P<kept>://|(?<=[\w.])/(?=\w)|(?<=\s)/(?=\s))|[\[\]/]"
)
_MAY_BE_MARKED = re.compile(r"[\[(<{#:/@\]]")
_GAP = re.compile(r"\s*\0[\s\0]*([.,?!])?")


def without_notes(typed: str) -> str:
    """Without time stamps, codes and notes of sounds. The rest stays as it was typed."""
    if not _MAY_BE_MARKED.search(typed):
        return typed
    text = _CODE.sub("", UNSPOKEN.sub("\0", _PROGRAMS_MARK.sub("\0", typed)))
    text = _NOTE.sub(lambda note: "\0" if _is_unspoken(note[0]) else note[0], text)
    return _GAP.sub(lambda gap: gap[1] or " ", text).strip()


def _is_unspoken(note: str) -> bool:
    return is_sound(note) or _END_MARK.fullmatch(note) is not None


def spoken_text(content: str) -> str:
    """An interval or cue as it stands in a window, with no marks at all."""
    if not _MAY_BE_MARKED.search(content):
        return " ".join(content.split())
    content = without_notes(content)
    if "((" in content:
        content = _UNCERTAIN.sub(r"\1", content)
    return " ".join(_MARK.sub(lambda mark: mark["kept"] or stand_in(mark), content).split())
