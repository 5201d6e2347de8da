"""Which word of a version stands for which word of the reference.

Edit distance finds the long runs that the two share, in memory that grows with their length and
not with its square. What lies between the runs is short, and is matched more closely.
"""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

from rapidfuzz.distance import LCSseq, Levenshtein

from tagger.grammar.spelling import SPEECH
from tagger.studies.survival.passage import WORDS, Passage

UNLINKED = -1

_SURE_RUN = 3
# Transcribers put overlapping turns in different orders. A run of so many tokens may move so far.
_MOVED_RUN, _MOVED_REACH = 4, 80
_MOST_CANDIDATES = 5
_MOST_CELLS = 4_000_000
_LONGEST_JOIN = 6
_LONGEST_REPEAT = 6
_SLACK = 8
# The alignment starts in a band as wide as this, and widens it as it must.
_EXPECTED_EDITS = 64
_ENDING = re.compile(r"(?<=..)(?:ing|ed|es|s)$")

Tokens = list[int]


@dataclass
class Linked:
    """One side of an alignment. A token's partner is the same word, or another form of it."""

    words: Passage
    partner: list[int]
    is_same: list[bool]

    @classmethod
    def of(cls, words: Passage) -> "Linked":
        return cls(words, [UNLINKED] * len(words), [False] * len(words))

    @cached_property
    def linked(self) -> Tokens:
        return [token for token, partner in enumerate(self.partner) if partner != UNLINKED]

    def free(self, tokens: range) -> Tokens:
        return [token for token in tokens if self.partner[token] == UNLINKED]


@dataclass(frozen=True)
class Alignment:
    own: Linked
    other: Linked
    # How many tokens lie in runs too long to match by chance.
    sure: int

    def reversed(self) -> "Alignment":
        return Alignment(self.other, self.own, self.sure)

    def links_round(self, token: int) -> tuple[tuple[int, int], tuple[int, int]]:
        """The nearest linked pair on each side, or else the texts' ends. Its own, if it has one."""
        linked, partner = self.own.linked, self.own.partner
        if partner[token] != UNLINKED:
            return (token, partner[token]), (token, partner[token])
        at = bisect_left(linked, token)
        ends = len(self.own.words), len(self.other.words)
        return (
            (linked[at - 1], partner[linked[at - 1]]) if at else (-1, -1),
            (linked[at], partner[linked[at]]) if at < len(linked) else ends,
        )

    def counterpart(self, tokens: range) -> range:
        """What stands in the other text in their place, cut to a little more than their length."""
        (before, start), _ = self.links_round(tokens.start)
        _, (after, stop) = self.links_round(tokens[-1])
        start, stop = start + (before < tokens.start), stop + (after == tokens[-1])
        longest = len(tokens) + _SLACK
        if 0 <= stop - start <= longest:
            return range(start, stop)
        size = longest if stop > start else len(tokens)
        if tokens.start - before <= after - tokens[-1]:
            return range(start, min(start + size, len(self.other.words)))
        return range(max(0, stop - size), stop)

    def longest_omission(self) -> int:
        """The most tokens in a row that have no partner, but for ones that match by chance."""
        partner = self.own.partner
        in_runs = (
            a for a in self.own.linked if partner[a : a + 3] == [*range(partner[a], partner[a] + 3)]
        )
        return max(b - a - 1 for a, b in pairwise([-1, *in_runs, len(partner)]))


def align(reference: Passage, version: Passage) -> Alignment:
    own, other = Linked.of(reference), Linked.of(version)
    edits = Levenshtein.editops(reference.keys, version.keys, score_hint=_EXPECTED_EDITS)
    gaps, after = [], (0, 0)
    for a, b, size in edits.as_matching_blocks():
        if 0 < size < _SURE_RUN:
            continue
        _link(own, other, range(a, a + size), range(b, b + size))
        if after != (a, b):
            gaps.append((range(after[0], a), range(after[1], b)))
        after = a + size, b + size
    _link_moved_runs(own, other, gaps)
    sure = sum(own.is_same)
    remaining = [
        rest
        for ours, theirs in gaps
        for rest in _link_common(own, other, own.free(ours), other.free(theirs))
    ]
    for left, right in remaining:
        if left and right:
            _link_variants(own, other, left, right)
        else:
            _link_repeats(own if left else other, left or right)
    return Alignment(own, other, sure)


def word_errors(reference: Passage, version: Passage) -> Counter[int]:
    """Substitutions, deletions and insertions, by the reference's record."""
    edits = Levenshtein.editops(reference.written, version.written, score_hint=_EXPECTED_EDITS)
    records = reference.written_in or [0]
    return Counter(records[min(edit.src_pos, len(records) - 1)] for edit in edits)


def _link(
    own: Linked, other: Linked, ours: Sequence[int], theirs: Sequence[int], is_same: bool = True
) -> None:
    """In order. Where one side has more tokens, the rest share the other's last."""
    for side, tokens, partners in ((own, ours, theirs), (other, theirs, ours)):
        for place, token in enumerate(tokens):
            side.partner[token] = partners[min(place, len(partners) - 1)]
            side.is_same[token] = is_same


def _link_moved_runs(own: Linked, other: Linked, gaps: Sequence[tuple[range, range]]) -> None:
    ours, theirs = own.words.keys, other.words.keys
    starts: defaultdict[tuple[str, ...], Tokens] = defaultdict(list)
    for _, gap in gaps:
        for b in range(gap.start, gap.stop - _MOVED_RUN + 1):
            starts[tuple(theirs[b : b + _MOVED_RUN])].append(b)

    def shared(a: int, b: int) -> int:
        size = 0
        while (
            a + size < len(ours)
            and b + size < len(theirs)
            and ours[a + size] == theirs[b + size]
            and own.partner[a + size] == other.partner[b + size] == UNLINKED
        ):
            size += 1
        return size

    runs = []
    for gap, facing in gaps if starts else ():
        a = gap.start
        while a <= gap.stop - _MOVED_RUN:
            found = starts.get(tuple(ours[a : a + _MOVED_RUN]), [])
            first = bisect_left(found, facing.start - _MOVED_REACH)
            near = [
                b for b in found[first : first + _MOST_CANDIDATES] if b < facing.stop + _MOVED_REACH
            ]
            own_runs = [(shared(a, b), a, b) for b in near]
            runs += own_runs
            a += max(own_runs, default=(1,))[0]
    for _, a, b in sorted(runs, key=lambda run: -run[0]):
        if (size := shared(a, b)) >= _MOVED_RUN:
            _link(own, other, range(a, a + size), range(b, b + size))


def _common(ours: Sequence[str], theirs: Sequence[str]) -> Iterator[tuple[int, int, int]]:
    """The blocks of a longest common subsequence. The last is empty, at the two ends."""
    if 0 < len(ours) * len(theirs) <= _MOST_CELLS:
        yield from map(tuple, LCSseq.editops(ours, theirs).as_matching_blocks())
    else:
        yield len(ours), len(theirs), 0


def _link_common(
    own: Linked, other: Linked, ours: Tokens, theirs: Tokens
) -> Iterator[tuple[Tokens, Tokens]]:
    """Yields the stretches that are left between the common words."""
    keys = [own.words.keys[i] for i in ours], [other.words.keys[i] for i in theirs]
    after_a = after_b = 0
    for a, b, size in _common(*keys):
        _link(own, other, ours[a : a + size], theirs[b : b + size])
        if (after_a, after_b) != (a, b):
            yield ours[after_a:a], theirs[after_b:b]
        after_a, after_b = a + size, b + size


def _link_variants(own: Linked, other: Linked, ours: Tokens, theirs: Tokens) -> None:
    """The same letters divided otherwise ("aunt's", "aunts"), then other forms of one word."""
    for step in (1, -1):
        ours, theirs = ours[::step], theirs[::step]
        while sizes := _same_letters(_letters(own, ours, step), _letters(other, theirs, step)):
            _link(own, other, ours[: sizes[0]][::step], theirs[: sizes[1]][::step])
            ours, theirs = ours[sizes[0] :], theirs[sizes[1] :]
    ours, theirs = ours[::-1], theirs[::-1]
    stems = [_stem(own.words.keys[i]) for i in ours], [_stem(other.words.keys[i]) for i in theirs]
    for a, b, size in _common(*stems):
        _link(own, other, ours[a : a + size], theirs[b : b + size], is_same=False)


def _letters(side: Linked, tokens: Tokens, step: int) -> list[str]:
    return [side.words.forms[token].replace("'", "")[::step] for token in tokens[:_LONGEST_JOIN]]


def _same_letters(ours: Sequence[str], theirs: Sequence[str]) -> tuple[int, int] | None:
    """How many words at the start of each spell the same, if any do."""
    if not (ours and theirs and ours[0][:1] == theirs[0][:1]):
        return None
    joined = {"".join(theirs[:size]): size for size in range(1, len(theirs) + 1)}
    sizes = ((size, joined.get("".join(ours[:size]), 0)) for size in range(1, len(ours) + 1))
    return next((pair for pair in sizes if pair[1]), None)


@lru_cache(maxsize=50_000)
def _stem(key: str) -> str:
    """Rough, since it is only asked about words that face each other."""
    stem = _ENDING.sub("", WORDS.table("stems").get(key, key))
    return re.sub(r"(.)\1$", r"\1", stem[:2] + stem[2:].rstrip("eiy"))


def _link_repeats(side: Linked, omitted: Tokens) -> None:
    """Words said twice and written once, as in "I ain't- I ain't going", share one partner."""
    keys, reach = side.words.keys, len(omitted)
    if reach > _LONGEST_REPEAT:
        return
    twins = {}
    for token in omitted:
        near = range(max(0, token - reach), min(len(keys), token + reach + 1))
        twin = next((i for i in near if side.is_same[i] and keys[i] == keys[token]), None)
        if twin is not None and keys[token] not in SPEECH.said_twice:
            twins[token] = twin
        elif token not in side.words.optional:
            return
    for token, twin in twins.items():
        side.partner[token], side.is_same[token] = side.partner[twin], True
