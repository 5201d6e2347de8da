"""Every bias test, for each system and feature of a prediction log."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tagger.corpus.labels.predictions import Prediction
from tagger.stats.regression import Effect, not_fitted
from tagger.studies.bias.formality import Formality, formality
from tagger.studies.bias.order import ExampleOrderResult, example_order, random_orders
from tagger.studies.bias.other_features import OtherFeatures, other_features
from tagger.studies.bias.recency import PublishedRecency, lag_model, published_recency
from tagger.support.progress import progress
from tagger.taggers.protocol import Tagger

SHUFFLES = 200


@dataclass(frozen=True)
class BiasAnalysis:
    system: str
    feature: str | None
    rows: int
    unusable: int
    order_is_random: bool
    recency_published: PublishedRecency
    recency_lag: Effect
    formality: Formality
    other_features: OtherFeatures
    example_order: ExampleOrderResult | None
    random_orders: Effect | None


def analyse_all(
    predictions: Sequence[Prediction],
    tagger: Tagger,
    *,
    window: int = 5,
    shuffles: int = SHUFFLES,
    computed_flag: bool = False,
) -> list[BiasAnalysis]:
    """`tagger` finds the other features. Prompted systems come first, as the ones of interest."""
    texts = list(dict.fromkeys(row.text for row in predictions if not row.gold))
    results = progress(tagger.tag(texts), "Finding other features", "texts", total=len(texts))
    found = {r.text: {name for name in tagger.features if r.has(name)} for r in results}
    groups: dict[tuple[str, str | None], list[Prediction]] = {}
    for row in predictions:
        groups.setdefault((row.system, row.feature), []).append(row)
    ordered = sorted(groups.values(), key=lambda rows: rows[0].reply is None)
    return [
        _analyse(rows, found, window, shuffles, computed_flag)
        for rows in progress(ordered, "Testing biases", "systems")
    ]


def _analyse(
    rows: Sequence[Prediction],
    found: Mapping[str, set[str]],
    window: int,
    shuffles: int,
    computed_flag: bool,
) -> BiasAnalysis:
    by_experiment: dict[str | None, list[Prediction]] = {}
    for row in rows:
        by_experiment.setdefault(row.experiment, []).append(row)
    plain = by_experiment.get(None, rows)
    # Repeats of the same sentences are not independent rows, so these tests take the first run.
    main = [row for row in plain if row.run_key == plain[0].run_key]
    is_random = all(row.item_order == "random" for row in main)
    if lag := _out_of_order(main):
        published = PublishedRecency(**vars(lag))
    else:
        lag = lag_model(main, window, is_random=is_random)
        published = published_recency(main, shuffles)
    varied = by_experiment.get("example_order")
    reordered = by_experiment.get(
        "random_order", plain if is_random and len(main) < len(plain) else None
    )
    return BiasAnalysis(
        system=rows[0].system,
        feature=rows[0].feature,
        rows=len(main),
        unusable=sum(row.prediction is None for row in main),
        order_is_random=is_random,
        recency_published=published,
        recency_lag=lag,
        formality=formality(main, computed=computed_flag),
        other_features=other_features(main, rows[0].feature, found),
        example_order=example_order(varied) if varied else None,
        random_orders=(
            _out_of_order(reordered) or random_orders(reordered, window) if reordered else None
        ),
    )


def _out_of_order(rows: Sequence[Prediction]) -> Effect | None:
    """What stands in for a test of recency where a row's neighbours are not known."""
    if any(row.item_order == "unknown" for row in rows):
        return not_fitted(
            "these rows were not asked one after another; test the whole original file"
        )
    return None
