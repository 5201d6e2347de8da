"""A file's layout: the shape of its labels, where they stand, and whose they are.

It is worked out once, from the file's opening, and then trusted. The wording of a label counts
only where the layout leaves a doubt, as where many lines have no label at all.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from itertools import pairwise

from tagger.corpus.speakers.shapes import (
    BRACKETED,
    PUNCTUATED,
    SHAPES,
    LineStart,
    Shape,
    TypedLine,
    ends_sentence,
)
from tagger.corpus.speakers.stamps import STAMP, seconds
from tagger.corpus.speakers.wording import Names, bare_name, is_sound, name_key, wording_of

# Several hours of talk.
SAMPLE_CHARACTERS = 500_000
HEAD_LINES = 300
_NEARLY_ALL = 0.9
_MOST = 0.6
_FRONT_MATTER_LINES = 30
_STAMP = re.compile(STAMP)
_WITHIN_LINE = re.compile(
    r"[\[(](?P<aside>[^\[\]():]{1,60}):\s(?P<words>[^\[\]()]{1,200})[\])]"
    r"|(?<=[.?!])\s+(?P<next>[^\[\]():.?!]{1,60}):\s"
)

LineStarts = list[tuple[TypedLine, LineStart]]
# Where labels may be confined to, the narrowest first.
_PLACES: tuple[Callable[[TypedLine], bool], ...] = (
    lambda line: line.time is not None,
    lambda line: line.opens,
    lambda line: True,
)


def find_layout(lines: Sequence[TypedLine], given: Collection[str] = ()) -> "Layout":
    """The layout that explains most of a file's first lines.

    `given` are names that the user knows to be labels.
    """
    head = lines[:HEAD_LINES]
    best = Layout(PUNCTUATED, head, given)
    for shape in SHAPES[1:]:
        if best.labels >= _MOST * len(head) or best.is_certain:
            break
        names = Counter(opening.name for line in head if (opening := shape.opening(line)))
        returning = sum(count for count in names.values() if count > 1)
        if names and (given or len(head) < _FRONT_MATTER_LINES or returning >= len(head) / 50):
            other = Layout(shape, head, given)
            if other.is_transcript and (other.labels > best.labels or not best.is_transcript):
                best = other
    return best


class Layout:
    """What a file's lines say if its labels have this shape."""

    def __init__(self, shape: Shape, sample: Sequence[TypedLine], given: Collection[str]) -> None:
        self.shape = shape
        self._given = set(map(name_key, given))
        self._is_under_label = False
        self._ahead: dict[int, LineStart] = {}
        # Openings that stand where labels do, but were taken for speech.
        self.doubted: dict[str, None] = {}
        # The reverse: taken for names, though they occur once and read like speech.
        self.guessed: dict[str, None] = {}
        self._front_matter = _end_of_front_matter(sample, self._given)
        body = [line for line in sample if line.number > self._front_matter]
        found = self._openings(body)
        self._counts = Counter(name_key(opening.name) for _, opening in found)
        self._measure(body, found)
        self._known = set(self._given)
        self._labels: set[str] = set()
        self._learn(found)
        labelled = [pair for pair in found if pair[1].name in self._labels]
        self.labels = len(labelled)
        self.is_certain = sum(opening.is_certain for _, opening in labelled) > 1
        self.is_transcript = bool(labelled) and self._prevails(sample, labelled, len(found))
        is_early = bool(labelled) and labelled[0][0].number <= _FRONT_MATTER_LINES
        # The line's number; 0 if so much stands above it that this may be speech.
        self.first_turn = labelled[0][0].number if is_early and self.is_transcript else 0
        self.is_in_doubt = is_early and len(labelled) >= max(2, _MOST * len(found))

    def look_ahead(self, lines: Sequence[TypedLine]) -> None:
        """Meet the names in the lines after the first, since one that recurs is more credible."""
        found = self._openings(lines)
        self._ahead = {line.number: opening for line, opening in found}
        for name, count in Counter(opening.name for _, opening in found).items():
            self._counts[name_key(name)] += count
        self._learn([*self._found, *found])

    def _learn(self, found: LineStarts) -> None:
        for line, opening in found:
            if opening.name not in self._labels:
                key = name_key(opening.name)
                if key in self._known or self._admits(line, opening):
                    self._known.add(key)
                    self._labels.add(opening.name)
        names = {opening.name for _, opening in found}
        self._labels.update(name for name in names if name_key(name) in self._known)
        self._names = Names(self._labels)

    @property
    def has_names(self) -> bool:
        return bool(self._labels)

    def label(self, line: TypedLine) -> LineStart | None:
        """The label that opens a line, if any. Call it for each line in turn."""
        opening = self._label(line) if line.number > self._front_matter else None
        # Where labels have times, `Name: 12:03` is not an answer.
        if opening and self._timed_share > 0.1 and _STAMP.fullmatch(opening.words):
            opening = LineStart(opening.name, "", seconds(opening.words))
        self._is_under_label = opening is not None and not opening.words
        if opening and self._counts[name_key(opening.name)] < 2 and self._is_guess(opening):
            self.guessed[bare_name(opening.name)] = None
        return opening and LineStart(self._names.of(opening.name), opening.words, opening.time)

    def voices(self, speaker: str, words: str) -> list[tuple[str, str]]:
        """A line's words, parted where a known speaker takes over or puts in `[Nora: mm-hm]`."""
        if ":" not in words:
            return [(speaker, words)]
        said, position = [], 0
        for found in _WITHIN_LINE.finditer(words):
            name = found["aside"] or found["next"]
            if name_key(name) in self._known:
                said.append((speaker, words[position : found.start()].strip()))
                position = found.end()
                if found["aside"] and not is_sound(found["words"]):
                    said.append((self._names.of(name), found["words"].strip()))
                elif found["next"]:
                    speaker = self._names.of(name)
        return [*said, (speaker, words[position:].strip())]

    def _is_guess(self, opening: LineStart) -> bool:
        if self.shape is not PUNCTUATED or self._always_names or opening.time is not None:
            return False
        is_like_speech = wording_of(opening.name).is_phrase or self._goes_on(opening)
        return is_like_speech and name_key(opening.name) not in self._given

    def _goes_on(self, opening: LineStart) -> bool:
        """Its words start in lower case, as the turns in this file do not."""
        return self._turns_are_capitalised and opening.words[:1].islower()

    def _label(self, line: TypedLine) -> LineStart | None:
        if opening := self._ahead.get(line.number) or self.shape.opening(line):
            if opening.name in self._labels or (key := name_key(opening.name)) in self._known:
                return opening
            if not self._is_under_label or opening.is_certain:
                if self._admits(line, opening):
                    self._known.add(key)
                    return opening
                wording = wording_of(opening.name)
                is_plain = wording.is_no_name or wording.is_heading or wording.is_speech
                if self._is_place(line) and not is_plain and self.shape is PUNCTUATED:
                    self.doubted[bare_name(opening.name)] = None
        if self.shape is PUNCTUATED:
            return None
        if self.shape.is_own_line and name_key(line.text) in self._known:  # nothing was said
            return LineStart(line.text, "", line.time)
        opening = PUNCTUATED.opening(line)
        if opening and (name_key(opening.name) in self._known or opening.name.isupper()):
            return None if wording_of(opening.name).is_no_name else opening
        return None

    def _openings(self, lines: Sequence[TypedLine]) -> LineStarts:
        """The line under a name that stands alone is speech, whatever it looks like."""
        openings = [self.shape.opening(line) for line in lines]
        if self.shape.is_own_line:
            return _own_lines(lines, openings)
        found: LineStarts = []
        above = None
        for line, opening in zip(lines, openings, strict=True):
            is_under = above is not None and not above.words and above.time is not None
            if opening and (not is_under or opening.time is not None):
                found.append((line, opening))
            above = opening
        return found

    def _measure(self, lines: Sequence[TypedLine], found: LineStarts) -> None:
        """The habits of the openings that nothing speaks against."""
        likely = [pair for pair in found if self._is_likely(pair[1])]
        # A label that occurs once is judged by these habits, so it should not set them.
        returning = [pair for pair in likely if self._counts[name_key(pair[1].name)] > 1]
        usual = returning if len(returning) > len(likely) / 2 else likely
        enough = _NEARLY_ALL * len(usual)
        self._is_place = next(p for p in _PLACES if sum(p(line) for line, _ in usual) >= enough)
        start = likely[0][0].number if likely else 0
        places = sum(self._is_place(line) for line in lines if line.number >= start)
        if self._is_place is _PLACES[-1]:  # a name alone takes up the next line too
            places -= sum(not opening.words for _, opening in likely)
        filled = sum(self._is_place(line) for line, _ in found if line.number >= start)
        self._places = places
        self._is_full = len(likely) > 0 and filled > 1 and filled >= _NEARLY_ALL * places
        keys = [name_key(opening.name) for _, opening in likely]
        # Zoom and the like name the speaker again on every line, so no line is without a name.
        self._always_names = self._is_full and sum(a == b for a, b in pairwise(keys)) > 2
        self._timed_share = sum(o.time is not None for _, o in likely) / max(1, len(likely))
        is_stray = len(usual) == 1 and usual[0][0] is not lines[0]
        starts = [line.text for line in lines] if is_stray else [o.words for _, o in usual]
        self._turns_are_capitalised = sum(s[:1].islower() for s in starts) <= len(starts) / 2
        capitals = sum(o.name.isupper() and len(o.name) > 3 for _, o in likely)
        self._names_are_capitals = capitals > 1 and capitals >= len(likely) - 1
        self._found = found

    def _is_likely(self, opening: LineStart) -> bool:
        wording, key = wording_of(opening.name), name_key(opening.name)
        if key in self._given or opening.is_certain:
            return True
        if (
            wording.is_no_name
            or wording.is_speech
            or (wording.is_heading and self._counts[key] < 3)
        ):
            return False
        return self._counts[key] > 1 or not (wording.is_phrase and self.shape.is_own_line)

    def _admits(self, line: TypedLine, opening: LineStart) -> bool:
        wording, count = wording_of(opening.name), self._counts[name_key(opening.name)]
        if wording.is_heading and count < (2 if self._is_full or opening.is_certain else 3):
            return False
        if opening.is_certain:
            return True
        is_timed = opening.time is not None
        if self._timed_share >= _NEARLY_ALL and not is_timed and count < 3:
            return False
        if wording.is_no_name or (is_timed and line.time is None and self._timed_share < 0.5):
            return False
        in_place = self._is_place(line)
        if self.shape.is_own_line and not in_place:
            return False
        goes_on = wording.could_open_sentence and self._goes_on(opening)
        if wording.is_speech:
            is_pronoun = " " not in opening.name and count >= len(self._found) / 5  # Me:
            is_regular = count > 1 and (self._is_full or is_pronoun)
            is_marked = not self.shape.is_own_line or self._is_full
            return in_place and is_marked and not goes_on and (is_regular or self._always_names)
        if self.shape is BRACKETED and not self._is_full and wording.could_open_sentence:
            return bare_name(opening.name).istitle()  # [door creaks]
        if count > 1:
            return True
        runs_on = not line.follows_sentence and (opening.name[0].islower() or not in_place)
        is_told = not self._given.isdisjoint(self._counts)
        if self._is_full and in_place:
            is_speech = goes_on and (runs_on or wording.is_phrase)
            return self._always_names or not (is_speech or (is_told and self._is_guess(opening)))
        is_unlike = self._names_are_capitals and wording.could_open_sentence
        is_open = is_told or not (self.shape is PUNCTUATED or self.shape is BRACKETED)
        is_open = (is_open and wording.could_open_sentence) or (is_told and self._is_guess(opening))
        return not (runs_on or goes_on or is_unlike or is_open or wording.is_phrase)

    def _prevails(self, sample: Sequence[TypedLine], labelled: LineStarts, openings: int) -> bool:
        """Is this a transcript, and not prose with a colon here and there?"""
        counts = Counter(name_key(opening.name) for _, opening in labelled)
        if not self._given.isdisjoint(counts):
            return True
        returning = [count for count in counts.values() if count > 1]
        likely = sum(self._is_likely(opening) for _, opening in labelled)
        first_line, first = labelled[0]
        if self.shape is not PUNCTUATED:
            is_framed = self.shape is BRACKETED or (
                self.shape.is_own_line and (first.time is not None or first_line.is_cue)
            )
            are_names = not any(wording_of(o.name).could_open_sentence for _, o in labelled[:50])
            if sum(returning) < len(labelled) / 2 and not (is_framed and are_names):
                return False
            if likely < len(labelled) / 3:
                return False
        if self.is_certain or (first.is_certain and first_line is sample[0]):
            return True
        share = sum(returning) / len(sample)
        takes_turns = len(returning) > 1 and (
            share >= 0.1 or (share >= 0.02 and sum(returning) >= max(6, 0.7 * openings))
        )
        starts_early = first_line.number <= _FRONT_MATTER_LINES or len(labelled) > 5
        is_dense = len(labelled) > 1 and len(labelled) >= _MOST * self._places
        # Few of a hearing's speakers need return, but its labels are like no sentence's opening.
        are_plain = not any(wording_of(o.name).could_open_sentence for _, o in labelled[:50])
        is_hearing = are_plain and len(counts) > 1 and len(labelled) >= max(3, len(sample) / 10)
        return (
            takes_turns
            or (is_hearing and bool(returning))
            or (is_dense and starts_early and len(labelled) >= len(sample) / 20)
        )


def _own_lines(lines: Sequence[TypedLine], openings: Sequence[LineStart | None]) -> LineStarts:
    """Nearly any line could be a name alone, but two that return are seldom next to each other."""
    counts = Counter(opening.name for opening in openings if opening)
    found: LineStarts = []
    is_under = False
    for line, opening, below in zip(lines, openings, [*lines[1:], None], strict=False):
        if opening is None or (is_under and not line.opens) or below is None:
            is_under = False
            continue
        wording = wording_of(opening.name)
        is_name = not (wording.is_speech or wording.is_phrase or wording.is_no_name)
        if below.text != line.text and not (
            counts[below.text] > 1 and counts[line.text] == 1 and not line.opens
        ):
            found.append((line, opening))
        is_under = is_name and counts[opening.name] >= counts[below.text]
    return found


def _end_of_front_matter(sample: Sequence[TypedLine], given: Collection[str]) -> int:
    """`Interviewer: Nora Pike` above `Date: 3 May` or `Age: 54` is not a turn."""
    typed = (line for line in sample[: 3 * _FRONT_MATTER_LINES] if not line.is_cue)
    found = [(line, opening) for line in typed if (opening := PUNCTUATED.opening(line))]
    counts = Counter(opening.name for _, opening in found)
    has_turns = len(found) - len(counts) > 1
    # Where turns end as sentences do, a first line such as `Oral History: Nora Pike` is a title.
    turns = [line.text for line, opening in found if counts[opening.name] > 1]
    are_sentences = sum(map(ends_sentence, turns)) >= _NEARLY_ALL * len(turns)
    end = 0
    seen: set[str] = set()
    for line, opening in found[:_FRONT_MATTER_LINES]:
        is_heading = wording_of(opening.name).is_heading
        is_turn = opening.name in seen or opening.time is not None or _is_said(opening.words)
        if is_turn and not is_heading:
            break
        is_title = are_sentences and name_key(opening.name) not in given
        is_entry = has_turns and (bool(seen) or is_title) and counts[opening.name] == 1
        end = line.number if (is_heading or is_entry) and not is_turn else end
        seen.add(opening.name)
    return end


def _is_said(words: str) -> bool:
    return not words or words.endswith((".", "?", "!")) or wording_of(words[:120]).is_speech
