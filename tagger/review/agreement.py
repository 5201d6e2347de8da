"""How far two reviewers agree, on the tags that both have decided."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from tagger.review.decisions import NO_REVIEW, Review, Tag
from tagger.review.store import ReviewFile
from tagger.review.texts import Texts
from tagger.stats.kappa import cohen_kappa


@dataclass(frozen=True)
class ReviewerAgreement:
    tags: int
    share: float | None
    # Cohen's κ over the verdicts; None for one tag, or where only one verdict occurs.
    kappa: float | None

    @classmethod
    def of(cls, pairs: Sequence[tuple[str, str]]) -> "ReviewerAgreement":
        share = sum(a == b for a, b in pairs) / len(pairs) if pairs else None
        return cls(len(pairs), share, cohen_kappa(pairs))


@dataclass(frozen=True)
class Reviewer:
    name: str
    reviews: Mapping[int, Review]

    @classmethod
    def of(cls, file: ReviewFile, texts: Texts) -> "Reviewer":
        file.refuse_another_sample(texts)
        known = {texts.index_of[k]: r for k, r in file.reviews.items() if k in texts.index_of}
        return cls(file.reviewer or file.path.name, known)

    def review(self, index: int) -> Review:
        return self.reviews.get(index, NO_REVIEW)


@dataclass(frozen=True)
class TwoReviewers:
    texts: Texts
    first: Reviewer
    second: Reviewer

    def verdicts(self, index: int) -> dict[Tag, tuple[str | None, str | None]]:
        """On the tags that the tagger or a reviewer put forward. No other tag can be agreed on."""
        first, second = self.first.review(index), self.second.review(index)
        added = (tag for tag in first.marked | second.marked if tag.feature in self.texts.features)
        tags = {*self.texts.proposed(index), *added}
        return {tag: (first.verdict(tag), second.verdict(tag)) for tag in tags}

    def disputed(self, index: int) -> set[Tag]:
        if index not in self.first.reviews or index not in self.second.reviews:
            return set()
        return {tag for tag, (a, b) in self.verdicts(index).items() if a and b and a != b}

    def overall(self) -> ReviewerAgreement:
        return ReviewerAgreement.of([pair for _, pair in self._pairs()])

    def by_feature(self) -> dict[str, ReviewerAgreement]:
        pairs = defaultdict(list)
        for feature, pair in self._pairs():
            pairs[feature].append(pair)
        return {f: ReviewerAgreement.of(pairs[f]) for f in self.texts.features if f in pairs}

    def _pairs(self) -> Iterator[tuple[str, tuple[str, str]]]:
        for index in (self.first.reviews.keys() & self.second.reviews.keys()) - self.texts.left_out:
            for tag, (first, second) in self.verdicts(index).items():
                if first and second:
                    yield tag.feature, (first, second)
