"""The calls that the page makes, and the view of the review that it gets back."""

import secrets
from collections.abc import Callable
from dataclasses import asdict
from typing import Annotated, Any

from pydantic import Field

from tagger.errors import TaggerError
from tagger.features import feature_title
from tagger.grammar.words import WORD
from tagger.review.conversation import conversation, times_of
from tagger.review.decisions import Tag
from tagger.review.ending import ending, settle_command
from tagger.review.place import Filters
from tagger.review.recordings import Recordings
from tagger.review.session import ReviewSession
from tagger.review.settling import SettlingSession

Json = dict[str, Any]
Lines = Annotated[int, Field(ge=0, le=100_000)]

_CONVERSATION_LINES = 40
_MAX_LISTED = 1_000
_CONTEXT_WORDS = 6


class ReviewPage:
    """`version` changes with the view, so that a call made from an older one can be refused."""

    def __init__(self, session: ReviewSession, recordings: Recordings) -> None:
        self.session, self.recordings = session, recordings
        self.version = secrets.token_hex(8)
        self._texts = session.texts
        self._is_settling = isinstance(session, SettlingSession)
        self._view()  # whatever it lacks is reported before the page opens

    def calls(self) -> dict[str, Callable[..., Json]]:
        changing = (self.filter, self.go, self.next_open, self.decide, self.finish, self.undo)
        looking = (self.open, self.conversation, self.decisions, self.agreement)
        return {call.__name__: call for call in (*changing, *looking)}

    def filter(self, filters: Filters) -> Json:
        self.session.catch_up()
        self.session.filter(filters)
        return self._next_view()

    def go(self, position: int) -> Json:
        self.session.go(position)
        return self._next_view()

    def next_open(self) -> Json:
        self.session.next_open()
        return self._next_view()

    def decide(self, feature: str, start: int, end: int, verdict: str) -> Json:
        self.session.catch_up()
        self.session.decide(Tag(start, end, feature), verdict)
        return self._next_view()

    def finish(self) -> Json:
        self.session.catch_up()
        self.session.finish()
        return self._next_view()

    def undo(self) -> Json:
        self.session.undo()
        return self._next_view()

    def open(self) -> Json:
        coding = self._texts.coding
        setup = {
            "title": "Settle" if self._is_settling else "Review",
            "features": [
                coding.describe(name) | {"name": name, "verdicts": coding.verdicts(name)}
                for name in self._texts.features
            ],
            "speakers": sorted(set(self.session.speakers.values()) - {""})[:_MAX_LISTED],
            "usual_filters": self.session.usual_filters.model_dump(),
            "conversation_lines": _CONVERSATION_LINES,
            "has_scores": self._texts.has_scores,
            "has_two_reviewers": self.session.reviewers is not None,
            "can_add": coding.finds_misses,
        }
        return {"setup": setup, "view": self._view()}

    def conversation(self, before: Lines, after: Lines) -> Any:
        if (index := self.session.index) is None or self._texts.tagged is None:
            return None
        return conversation(self._texts.corpus, self._texts.positions[index], before, after)

    def decisions(self, verdict: str = "") -> Json:
        session = self.session
        found = [
            (position, index, tag, given)
            for position, index in enumerate(session.queue)
            if index in session.store.reviews
            for tag, is_wanted in session.tags(index).items()
            if is_wanted and (given := session.review(index).verdict(tag))
            if verdict in ("", given)
        ]
        return {"rows": [self._decision(*one) for one in found[:_MAX_LISTED]], "total": len(found)}

    def agreement(self) -> Json:
        if (both := self.session.reviewers) is None:
            raise TaggerError("there is no second reviewer")
        return {
            "title": f"Agreement between {both.first.name} and {both.second.name}",
            "overall": asdict(both.overall()),
            "features": {name: asdict(figures) for name, figures in both.by_feature().items()},
        }

    def _next_view(self) -> Json:
        self.version = secrets.token_hex(8)
        return self._view()

    def _view(self) -> Json:
        session, index = self.session, self.session.index
        return {
            "version": self.version,
            "filters": session.filters.model_dump(),
            "position": session.position,
            "text": None if index is None else self._text(index),
            "ending": asdict(ending(session)) if index is None else None,
            "progress": self._progress(),
            "agreement": session.reviewers and asdict(session.reviewers.overall()),
            "can_undo": session.can_undo,
            "finish_label": self._finish_label(),
            "hint": self._hint(),
        }

    def _text(self, index: int) -> Json:
        record, (start, end) = self._texts.records[index], times_of(self._texts.in_corpus(index))
        return {
            "index": index,
            "place": record.place,
            "speaker": record.speaker,
            "start": start,
            "end": end,
            "runs": _runs(record.text),
            "tags": [self._tag(index, *entry) for entry in self.session.tags(index).items()],
            "read": self._read_for(index),
            "conversation": self.conversation(_CONVERSATION_LINES, _CONVERSATION_LINES),
            "recording": self._recording(index),
        }

    def _tag(self, index: int, tag: Tag, is_wanted: bool) -> Json:
        record, score = self._texts.records[index], self._texts.proposed(index).get(tag)
        if score is None:
            origin = "added"
        elif not self._texts.coding.finds_misses:
            origin = f"tagged as {self._texts.coding.proposal(record)}"
        else:
            origin = f"{score:.2f}" if self._texts.has_scores else ""
        return tag._asdict() | {
            "id": _id(tag),
            "word": record.text[tag.start : tag.end],
            "origin": origin,
            "verdict": self.session.review(index).verdict(tag),
            "is_wanted": is_wanted,
            "others": self._others(index, tag),
        }

    def _others(self, index: int, tag: Tag) -> list[tuple[str, str]]:
        """A reviewer sees the other's verdicts only on asking, so that the two decide apart."""
        both = self.session.reviewers
        if both is None or not (self._is_settling or tag in self._shown_disputes(index)):
            return []
        others = (both.first, both.second) if self._is_settling else (both.second,)
        return [(one.name, said) for one in others if (said := one.review(index).verdict(tag))]

    def _shown_disputes(self, index: int) -> set[Tag]:
        both = self.session.reviewers
        is_asked = self.session.filters.showing == "disagreements"
        return both.disputed(index) if both and is_asked else set()

    def _read_for(self, index: int) -> str:
        features = self._texts.features
        read = [name for name in features if name in self.session.review(index).covers]
        if len(read) == len(features):
            return "read in full"
        if len(read) > 1:
            return f"read for {len(read)} of {len(features)} features"
        return f"read for {feature_title(read[0])}" if read else ""

    def _recording(self, index: int) -> Json:
        record = self._texts.in_corpus(index)
        if times_of(record)[0] is None:
            is_alone = self._texts.tagged is None
            return {"missing": _NO_CORPUS if is_alone else "this text has no times"}
        try:
            recording = self.recordings.of(record.column("file"))
        except TaggerError as error:
            return {"missing": str(error)}
        url = self.recordings.url(recording)
        name = "/".join(recording.path.parts[-2:])
        return {"url": url, "name": name, "offset": recording.offset}

    def _progress(self) -> Json:
        session = self.session
        texts, done = len(session.queue), len(session.done)
        tags, left = sum(session.wanted_tags.values()), sum(session.open_tags.values())
        noun = "tags" if self._texts.coding.finds_misses else "tokens"
        parts = [f"{tags - left:,} of {tags:,} {noun} decided"]
        if session.reads_whole_texts:
            parts.insert(0, f"{done:,} of {texts:,} texts read")
        summary = f"{', '.join(parts)}. Saved in {session.store.path.name}."
        return {"texts": texts, "done": done, "summary": summary}

    def _finish_label(self) -> str:
        if self._is_settling:
            return "next disagreement"
        if not self.session.vouches:
            return "keep it and go on"
        feature = self.session.filters.feature
        return f"all read for {feature_title(feature)}" if feature else "all read: accept the rest"

    def _hint(self) -> str:
        if self.session.against and self.session.filters.showing == "disagreements":
            return (
                f"Deciding again changes your file and κ. Instead: {settle_command(self.session)}"
            )
        if self._texts.tagged is None and self._texts.sample:
            return f"For the conversation and the sound, {_NO_CORPUS}."
        if not self._texts.coding.finds_misses:
            return "Choose the variant that was said, or exclude a token outside the envelope."
        return ""

    def _decision(self, position: int, index: int, tag: Tag, verdict: str) -> Json:
        record = self._texts.records[index]
        before, after = record.text[: tag.start].split(" "), record.text[tag.end :].split(" ")
        words = [
            " ".join(before[-_CONTEXT_WORDS:]),
            record.text[tag.start : tag.end],
            " ".join(after[:_CONTEXT_WORDS]),
        ]
        return {
            "position": position,
            "id": _id(tag),
            "place": record.place,
            "words": words,
            "feature": tag.feature,
            "verdict": verdict,
        }


_NO_CORPUS = "give the tagged file too: aave-tagger review TAGGED --sample SAMPLE"


def _id(tag: Tag) -> str:
    return f"{tag.feature} {tag.start} {tag.end}"


def _runs(text: str) -> list[Json]:
    """Words with their offsets, and what lies between. JavaScript counts characters otherwise."""
    runs: list[Json] = []
    position = 0
    for word in WORD.finditer(text):
        runs.append({"text": text[position : word.start()]})
        runs.append({"text": word[0], "start": word.start(), "end": word.end()})
        position = word.end()
    return [*runs, {"text": text[position:]}]
