"""One reviewer's way through the texts: the filters, the current text, and decisions on it."""

import random
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain
from pathlib import Path

from tagger.errors import TaggerError
from tagger.grammar.words import WORD
from tagger.records import value_key
from tagger.review.agreement import Reviewer, TwoReviewers
from tagger.review.decisions import NO_REVIEW, REJECT, Review, Tag
from tagger.review.place import Bookmark, Filters
from tagger.review.store import ReviewFile, Store
from tagger.review.texts import Texts


class ReviewSession:
    """The queue is the texts that pass the filters. Decisions never change it, so a text keeps
    its position, and an empty queue is not a finished one.
    """

    def __init__(self, texts: Texts, store: Store, against: Path | None = None) -> None:
        self.texts, self.store, self.against = texts, store, against
        self.speakers = {index: texts.records[index].speaker for index in texts.chosen}
        self._theirs: tuple[int, Reviewer] | None = None
        self._history: list[tuple[Filters, int, Review]] = []
        self.catch_up()
        self._begin()
        self._resume(Bookmark.load(store.path))

    def _begin(self) -> None:
        if self.texts.sample:
            given = enumerate(map(self.texts.coding.given, self.texts.records))
            self.store.put({i: review for i, review in given if i not in self.store.reviews})

    def _resume(self, mark: Bookmark | None) -> None:
        if mark is None or not self._can_apply(mark.filters):
            self.filter(self.usual_filters)
            return
        self.filter(mark.filters)
        if mark.index in self._position_of and self.texts.keys[mark.index].place == mark.place:
            self.go(self._position_of[mark.index])

    # What is there

    @property
    def usual_filters(self) -> Filters:
        if not self.texts.sample:
            return Filters()
        return Filters(showing="all" if self.vouches else "tagged", order="file")

    @property
    def reviewers(self) -> TwoReviewers | None:
        if self._theirs is None:
            return None
        return TwoReviewers(self.texts, Reviewer("you", self.store.reviews), self._theirs[1])

    def catch_up(self) -> None:
        """The other reviewer may be at work too."""
        if self.against is None:
            return
        changed = self.against.stat().st_mtime_ns
        if self._theirs is None or self._theirs[0] != changed:
            file = ReviewFile.read(self.against, self.texts.coding)
            self._theirs = changed, Reviewer.of(file, self.texts)

    @property
    def index(self) -> int | None:
        """The current text's; None past the last one."""
        return self.queue[self.position] if self.position < len(self.queue) else None

    @property
    def can_undo(self) -> bool:
        return bool(self._history)

    @property
    def vouches(self) -> bool:
        """Whether finishing a text says that nothing in it is missed."""
        return self.texts.coding.finds_misses

    @property
    def reads_whole_texts(self) -> bool:
        """Whether a text is open until it is finished, even with no open tag."""
        return self.vouches and (bool(self.texts.sample) or self.filters.showing == "all")

    def review(self, index: int) -> Review:
        return self.store.reviews.get(index, NO_REVIEW)

    def tags(self, index: int) -> dict[Tag, bool]:
        """Each tag of the text, and whether the filters want it."""
        scores, disputed = self.texts.proposed(index), None
        if self.filters.showing == "disagreements" and self.reviewers:
            disputed = self.reviewers.disputed(index)
        added = (tag for tag in self.review(index).marked if tag.feature in self.texts.features)
        return {
            tag: self.filters.lets_through(tag.feature, scores.get(tag))
            and (disputed is None or tag in disputed)
            for tag in sorted({*self._put_forward(index), *added, *(disputed or ())})
        }

    def _put_forward(self, index: int) -> Iterable[Tag]:
        """The tags that are there whatever the reviewer says of them."""
        return self.texts.proposed(index)

    def _to_read_for(self, index: int) -> frozenset[str]:
        """Not a feature with an open tag that the filters pass over, which nobody has judged."""
        if not self.vouches:
            return frozenset()
        review, tags = self.review(index), self.tags(index)
        passed = {t.feature for t, wanted in tags.items() if not wanted and not review.verdict(t)}
        chosen = [self.filters.feature] if self.filters.feature else self.texts.features
        return frozenset(chosen) - passed

    # Moving

    def filter(self, filters: Filters) -> None:
        if not self._can_apply(filters):
            raise TaggerError("those filters do not apply to this review")
        self.filters = filters
        self.done: set[int] = set()
        self.wanted_tags: dict[int, int] = {}
        self.open_tags: dict[int, int] = {}
        indices = self._of_speaker(filters.speaker)
        for index in indices:
            record = self.texts.records[index]
            if record.spans or record.unsure or index in self.store.reviews:
                self._count(index)
        is_whole = filters.showing == "all" and not (filters.feature or filters.narrows_scores)
        self.queue = self._ordered([i for i in indices if is_whole or self.wanted_tags.get(i)])
        self._position_of = {index: position for position, index in enumerate(self.queue)}
        if not self.reads_whole_texts:
            self.done.update(index for index in self.queue if index not in self.open_tags)
        self.done.intersection_update(self._position_of)
        self._go_to_open(0)

    def go(self, position: int) -> None:
        self.position = max(0, min(position, len(self.queue)))
        place = "" if self.index is None else self.texts.keys[self.index].place
        Bookmark(filters=self.filters, index=self.index, place=place).save(self.store.path)

    def next_open(self) -> None:
        self._go_to_open(self.position + 1)

    def _go_to_open(self, start: int) -> None:
        end = len(self.queue)
        positions = chain(range(start, end), range(min(start, end)))
        self.go(next((p for p in positions if self.queue[p] not in self.done), end))

    def _can_apply(self, filters: Filters) -> bool:
        has_showing = filters.showing != "disagreements" or self.reviewers is not None
        has_scores = self.texts.has_scores or not filters.narrows_scores
        return has_showing and has_scores and filters.feature in ("", *self.texts.features)

    def _of_speaker(self, typed: str) -> list[int]:
        """A whole name is that speaker alone. Part of one is everyone who has it."""
        names, key = (
            {name: value_key(name) for name in set(self.speakers.values())},
            value_key(typed),
        )
        exact = {name for name in names if key and names[name] == key}
        chosen = exact or {name for name in names if key in names[name]}
        return [index for index, name in self.speakers.items() if name in chosen]

    def _ordered(self, indices: list[int]) -> list[int]:
        def lowest_score(index: int) -> float:
            scores = self.texts.proposed(index).items() if index in self.wanted_tags else ()
            return min((s for t, s in scores if self.filters.lets_through(t.feature, s)), default=2)

        if self.filters.order == "uncertain":
            indices.sort(key=lowest_score)
        elif self.filters.order == "random":
            random.Random(1).shuffle(indices)
        return indices

    def _count(self, index: int) -> None:
        review = self.review(index)
        wanted = [tag for tag, is_wanted in self.tags(index).items() if is_wanted]
        self.wanted_tags[index] = len(wanted)
        self.open_tags[index] = sum(review.verdict(tag) is None for tag in wanted)
        self.done.discard(index)
        if not self.open_tags[index] and (
            not self.reads_whole_texts or review.covers >= self._to_read_for(index)
        ):
            self.done.add(index)

    # Deciding

    def decide(self, tag: Tag, verdict: str) -> None:
        """On a tag of the current text, or on a word of it that the tagger missed."""
        index = self._current()
        words = (word.span() for word in WORD.finditer(self.texts.records[index].text))
        can_add = self.texts.coding.finds_misses and tag.feature in self.texts.features
        if tag not in self.tags(index) and not (can_add and (tag.start, tag.end) in words):
            raise TaggerError("that is not a word of this text, with a feature under review")
        if verdict not in self.texts.coding.verdicts(tag.feature).values():
            raise TaggerError(f"{verdict!r} is not a choice for {tag.feature}")
        self._change(index, self._decided(index, tag, verdict))

    def _decided(self, index: int, tag: Tag, verdict: str) -> Review:
        verdicts = {**self.review(index).verdicts, tag: verdict}
        # To reject a tag that one added oneself is to take it back, not to label its word.
        if verdict == REJECT and tag not in self._put_forward(index):
            del verdicts[tag]
        return replace(self.review(index), verdicts=verdicts)

    def finish(self) -> None:
        """The tagger was right about the text's open tags, and missed nothing. Go on."""
        index = self._current()
        self._change(index, self._finished(index))
        self.next_open()

    def _finished(self, index: int) -> Review:
        review, proposal = self.review(index), self.texts.coding.proposal(self.texts.records[index])
        tags = self.tags(index)
        rest = {tag: proposal for tag, wanted in tags.items() if wanted and not review.verdict(tag)}
        return Review({**review.verdicts, **rest}, review.covers | self._to_read_for(index))

    def undo(self) -> None:
        """Back to the text, under the filters of that time."""
        if not self._history:
            raise TaggerError("there is nothing to undo since this review was started")
        filters, index, earlier = self._history[-1]
        self.store.put({index: earlier})
        self._history.pop()
        if filters != self.filters or index not in self._position_of:
            self.filter(filters)
        if index in self._position_of:
            self._count(index)
            self.go(self._position_of[index])

    def _current(self) -> int:
        if self.index is None:
            raise TaggerError("there is no text here")
        return self.index

    def _change(self, index: int, review: Review) -> None:
        if review != (earlier := self.review(index)):
            self.store.put({index: review})
            self._history.append((self.filters, index, earlier))
            self._count(index)
