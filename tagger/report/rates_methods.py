"""The methods paragraph of a rates report. It says only what this run did and what was measured."""

from collections.abc import Iterator, Mapping, Sequence
from importlib.metadata import version

from tagger.report.tables import Cell, Number, Table, count
from tagger.report.wording import counted, listed
from tagger.studies.rates.analysis import Rates
from tagger.studies.tagged_corpus import UNNAMED
from tagger.taggers.accuracy import Accuracy, FeatureAccuracy

# With more features than this, the paragraph gives ranges, and the tables each figure.
_MAX_SPELT_OUT = 8
# Scores on fewer labelled instances than this are mostly chance, and are not quoted.
_MIN_SUPPORT = 10


def _each(names: Sequence[str]) -> str:
    return listed(names, most=None)


def methods(rates: Rates, models: Sequence[str], accuracy: Accuracy | None) -> str:
    return " ".join(
        [
            *_counting(rates, models),
            *_accuracy(rates, accuracy),
            *_checking(rates),
            *_checking_of_shares(rates),
            *_inference(rates),
        ]
    )


def _counting(rates: Rates, models: Sequence[str]) -> Iterator[str]:
    whole, features = rates.overall, list(rates.overall.features)
    taggers = ["a model that the saved tags do not name" if m == UNNAMED else m for m in models]
    source = "" if whole.unit == "text" else f" from {counted(whole.units, whole.unit)}"
    yield (
        f"We counted {counted(len(features), 'feature')} ({_each(features)}) in "
        f"{counted(whole.words or 0, 'word')}{source} with aave-tagger {version('aave-tagger')}, "
        f"using the tags of {_each(taggers)}."
    )
    if rates.left_out:
        causes = [f"{counted(number, 'text')} {cause}" for cause, number in rates.left_out.items()]
        yield f"We left out {_each(causes)}."
    if len(features) > 1:
        is_all = set(features) == set(rates.density_features)
        which = "these features" if is_all else _each(rates.density_features)
        yield f"Dialect density is the number of instances of {which} per 100 words."
    if whole.contexts:
        tokens = [f"{name} ({counted(s.tokens, 'token')})" for name, s in whole.contexts.items()]
        yield (
            f"Shares are of the envelopes of variation of {_each(tokens)}, in which the AAE "
            "variant was taken from the tags, and the others from spelling and spaCy's parse."
        )


def _scores(rates: Rates, accuracy: Accuracy) -> dict[str, dict[str, FeatureAccuracy]]:
    """By genre. A corpus that is not known to be speech gets every genre's."""
    genres = ["speech"] if rates.is_speech and "speech" in accuracy.genres else accuracy.genres
    found = {
        genre: {
            name: scores
            for name in rates.overall.features
            if (scores := accuracy.genres[genre].get(name)) and scores.support
        }
        for genre in genres
    }
    return {genre: scores for genre, scores in found.items() if scores}


def _accuracy(rates: Rates, accuracy: Accuracy | None) -> Iterator[str]:
    genres = _scores(rates, accuracy) if accuracy else {}
    if not (accuracy and genres):
        yield "The tagger's accuracy on these features was not measured."
        return
    for genre, scores in genres.items():
        solid = {name: own for name, own in scores.items() if own.support >= _MIN_SUPPORT}
        if solid:
            yield f"On a test set of {genre}, the tagger's {_described(solid)}."
        if lacking := [name for name in rates.overall.features if name not in solid]:
            yield (
                f"The test set of {genre} had under {_MIN_SUPPORT} labelled instances, too few to "
                f"measure accuracy, of {_each(lacking)}."
            )
    yield accuracy.labels.rstrip(". ") + "."


def _described(scores: Mapping[str, FeatureAccuracy]) -> str:
    def shown(score: float | None) -> str:
        return "undefined" if score is None else f"{score:.2f}"

    if len(scores) <= _MAX_SPELT_OUT:
        each = (
            f"{shown(s.precision)} and {shown(s.recall)} for {name} "
            f"({counted(round(s.support), 'instance')})"
            for name, s in scores.items()
        )
        return f"precision and recall were {'; '.join(each)}"
    precision, recall = (
        f"from {shown(min(known, default=None))} to {shown(max(known, default=None))}"
        for known in (
            [s.precision for s in scores.values() if s.precision is not None],
            [s.recall for s in scores.values() if s.recall is not None],
        )
    )
    return (
        f"precision ranged {precision} and its recall {recall} over the {len(scores)} of these "
        f"features that had {_MIN_SUPPORT} or more labelled instances"
    )


def _checking(rates: Rates) -> Iterator[str]:
    features = rates.overall.features
    if not rates.corrected:
        yield "The rates are raw: they were not corrected for the tagger's mistakes."
        return
    tags = [f"{rate.checked_tags:,} of {name}" for name, rate in features.items() if rate.corrected]
    yield (
        f"A sample of {counted(rates.overall.checked_texts, 'text')} was checked for false tags "
        f"and missed instances; its tags numbered {_each(tags)}. Corrected rates are the tagged "
        "rates plus the weighted mean of (checked − tagged), the difference estimator."
    )
    if raw := [name for name, rate in features.items() if not rate.corrected]:
        yield f"The rates of {_each(raw)} are raw."


def _checking_of_shares(rates: Rates) -> Iterator[str]:
    if checks := rates.checked_tokens:
        each = (
            f"{own.checked:,} of {name} ({own.excluded:,} excluded, {own.variant_recoded:,} "
            "given another variant)"
            for name, own in checks.items()
        )
        yield f"A stratified random sample of tokens was checked: {'; '.join(each)}."
    kinds: dict[tuple[str, ...], list[str]] = {}
    for name, share in (rates.overall.contexts or {}).items():
        kinds.setdefault(tuple(share.corrected.by if share.corrected else ()), []).append(name)
    how: dict[tuple[str, ...], str] = {
        (): "are raw",
        ("tokens",): "were corrected by the checked tokens, which cannot show missed instances",
        ("texts",): "were corrected for the tagger's mistakes, but not the parser's, by the "
        "checked texts",
        ("tokens", "texts"): "were corrected by the checked tokens, and for the tagger's misses "
        "by the checked texts",
    }
    for by, names in kinds.items():
        yield f"The shares of {_each(names)} {how[by]}."


def _inference(rates: Rates) -> Iterator[str]:
    unit = rates.overall.unit
    if rates.overall.units > 1:
        yield f"Intervals are 95% bootstrap intervals that resample {unit}s."
    if any(group.units == 1 and group.density.interval for group in rates.groups):
        yield f"The interval of one {unit}'s density resamples consecutive stretches of their text."
    if rates.differences:
        yield (
            "Differences between groups were tested by t tests on bootstrap standard errors, with "
            "Holm's correction over the features and pairs of groups for each measure."
        )


def accuracy_table(rates: Rates, accuracy: Accuracy) -> Table:
    rows: list[list[Cell]] = [
        [genre, name, Number(s.precision), Number(s.recall), Number(s.f1), count(s.support)]
        for genre, scores in _scores(rates, accuracy).items()
        for name, s in scores.items()
    ]
    columns = ["Genre", "Feature", "Precision", "Recall", "F1", "Support"]
    return Table("accuracy", "The tagger's measured accuracy", columns, rows, accuracy.labels)
