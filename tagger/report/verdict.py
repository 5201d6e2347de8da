"""Which of the compared systems did better, in sentences."""

from collections.abc import Iterator, Sequence

from tagger.features import feature_title
from tagger.report.wording import listed, listed_features
from tagger.scoring.evaluation import POOLED
from tagger.stats.regression import ALPHA, format_p
from tagger.studies.comparison import Comparison, SystemPair

_TOGETHER = "the features together"


def verdict(comparison: Comparison) -> list[str]:
    """The system with the highest F1 against each of the others, by the paired tests."""
    micro = {system.name: system.scores.window.plain.micro for system in comparison.systems}
    scored = {name: s.f1 for name, s in micro.items() if s.support and s.f1 is not None}
    ranked = sorted(scored, key=lambda name: -scored[name])
    features = comparison.features
    if not ranked:
        return [
            f"No system has an F1 on {listed_features(features)}: no sentence that was answered "
            "is labelled as having it.",
            *_unusable(comparison),
        ]
    subject = _TOGETHER if features[1:] else feature_title(features[0])
    ranking = listed((f"{scored[name]:.2f} for {name}" for name in ranked), most=None)
    best, *others = ranked
    overall, by_feature = comparison.pooled_pairs or comparison.pairs, comparison.pairs
    return [
        *(_against(best, other, overall) for other in others),
        f"F1 on {subject} is {ranking}.",
        *(f"By feature, {_against(best, other, by_feature)}" for other in others if features[1:]),
        *_unusable(comparison),
    ]


def _against(best: str, other: str, pairs: Sequence[SystemPair]) -> str:
    better, worse, alike, untested = [], [], [], []
    own = [pair for pair in pairs if {pair.first, pair.second} == {best, other}]
    for pair in own:
        name = _TOGETHER if pair.feature == POOLED else feature_title(pair.feature)
        if pair.p is None or pair.f1_difference is None:
            untested.append(name)
        elif pair.p >= ALPHA:
            alike.append(name if own[1:] else f"{name} ({format_p(pair.p)})")
        elif (pair.f1_difference > 0) == (pair.first == best):
            better.append(f"{name} ({format_p(pair.p)})")
        else:
            worse.append(f"{name} ({format_p(pair.p)})")
    did = [
        f"{how} than {other} on {listed(names)}"
        for how, names in (("better", better), ("worse", worse))
        if names
    ]
    sentences = [f"{best} did {', and '.join(did)}."] if did else []
    if alike:
        both = "They" if did else f"{best} and {other}"
        sentences.append(f"{both} cannot be told apart on {listed(alike, most=4)}.")
    if untested:
        sentences.append(
            f"{'They' if sentences else f'{best} and {other}'} could not be tested on "
            f"{listed(untested, most=4)}, for lack of positives, shared answers or speakers."
        )
    return " ".join(sentences)


def why_not_scored(comparison: Comparison) -> list[str]:
    left = comparison.not_scored
    causes = [
        f"{system} cannot look for {listed_features(features, most=4)}"
        for system, features in left.lacking.items()
    ]
    if left.unlabelled:
        causes.append(f"the labels do not cover {listed_features(left.unlabelled, most=4)}")
    if left.not_asked_for:
        causes.append(f"--features did not ask for {listed_features(left.not_asked_for, most=4)}")
    scored = listed_features(comparison.features)
    return [f"The scores are for {scored} only: {'; '.join(causes)}."] if causes else []


def _unusable(comparison: Comparison) -> Iterator[str]:
    for system in comparison.systems:
        scores = system.scores.window.plain
        if unusable := scores.unusable:
            asked = system.scores.texts * len(scores.features)
            yield (
                f"Of {system.name}'s {asked:,} answers, {unusable:,} "
                "were unusable. They are in no score, which can flatter it."
            )
