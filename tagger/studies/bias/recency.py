"""Whether earlier answers sway later ones: the published regression, and the lag model."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from tagger.corpus.labels.predictions import Prediction
from tagger.stats.intervals import Interval, percentile_interval
from tagger.stats.regression import Effect, fit_logit, format_p, not_fitted
from tagger.stats.resampling import Array, numbered, ratio

PUBLISHED_WINDOW = 5
_ORDERS = 1000

Indices = NDArray[np.intp]


@dataclass(frozen=True)
class PublishedRecency(Effect):
    """Beside β, what the same regression gives when the rows are shuffled."""

    shuffled_median: float | None = None
    shuffled_interval: Interval | None = None
    shuffled_p: float | None = None
    shuffled_betas: Sequence[float] = ()


def share_before(values: Array, window: int, starts: Indices | int = 0) -> Array:
    """The mean of the known values among the `window` before each one; NaN where none is.

    It runs along the last axis, and looks no further back than each place's entry in `starts`.
    """
    before_first = [(0, 0)] * (values.ndim - 1) + [(1, 0)]
    sums, counts = (
        np.pad(np.cumsum(v, axis=-1), before_first)
        for v in (np.nan_to_num(values), ~np.isnan(values))
    )
    here = np.arange(values.shape[-1])
    first = np.maximum(starts, here - window)
    return ratio(sums[..., here] - sums[..., first], counts[..., here] - counts[..., first])


def fit_published(answers: Array, gold: Array, *, quick: bool = False) -> Effect:
    """The paper's regressor is the share of the previous five answers that equal this one."""
    positive = share_before(answers, PUBLISHED_WINDOW)
    same = np.nan_to_num(np.where(answers == 1, positive, 1 - positive))
    return fit_logit(answers, same, "the share of equal answers", {"gold": gold}, quick=quick)


def published_recency(rows: Sequence[Prediction], shuffles: int) -> PublishedRecency:
    usable = np.array(
        [(r.prediction, r.gold) for r in rows if r.prediction is not None], dtype=float
    )
    usable = usable.reshape(-1, 2)
    effect = fit_published(*usable.T)
    if effect.beta is None:
        return PublishedRecency(**vars(effect))
    rng = np.random.default_rng(0)
    fits = (fit_published(*rng.permutation(usable).T, quick=True) for _ in range(shuffles))
    betas = np.array([fit.beta for fit in fits if fit.beta is not None])
    interval = percentile_interval(betas)
    assert interval is not None
    tail = min((betas <= effect.beta).sum(), (betas >= effect.beta).sum())
    p = min(1.0, 2 * (tail + 1) / (len(betas) + 1))
    shuffled = f"shuffled rows give ({interval[0]:.2f} to {interval[1]:.2f}, {format_p(p)})"
    reading = (
        "but each sentence was asked about alone, so earlier answers cannot be the cause"
        if _were_asked_alone(rows)
        else "an association with row order that similar neighbours can also cause"
    )
    verdict = (
        f"lies within what {shuffled}, so it is no evidence that order matters"
        if interval[0] <= effect.beta <= interval[1]
        else f"lies outside what {shuffled}, {reading}"
    )
    return PublishedRecency(
        **vars(
            replace(effect, summary=f"The published regression's β of {effect.beta:.2f} {verdict}.")
        ),
        shuffled_median=float(np.median(betas)),
        shuffled_interval=interval,
        shuffled_p=float(p),
        shuffled_betas=[round(float(beta), 3) for beta in betas],
    )


def batch_numbers(rows: Sequence[Prediction]) -> NDArray[np.int64]:
    """A number per prompt. Without a `batch` column, each fold or the whole file is one."""
    return numbered(
        (r.experiment, r.example_order, r.batch_size, r.run, r.fold, r.batch) for r in rows
    )


def _were_asked_alone(rows: Sequence[Prediction]) -> bool:
    return len(set(batch_numbers(rows))) == len(rows) > 1


def _as_asked(rows: Sequence[Prediction]) -> tuple[Indices, Indices]:
    """The rows' indices batch by batch, and for each place where its batch starts."""
    batches = batch_numbers(rows)
    order = np.lexsort((np.array([row.position or 0 for row in rows]), batches))
    return order, np.searchsorted(batches[order], batches[order])


def lagged_share(rows: Sequence[Prediction], window: int) -> Array:
    """For each row, the share of positive answers among the previous ones in its batch."""
    order, starts = _as_asked(rows)
    answers = np.array([row.prediction for row in rows], dtype=float)
    return share_before(answers[order], window, starts)[np.argsort(order)]


def _randomisation_p(rows: Sequence[Prediction], window: int) -> float:
    """The lag's score statistic against its values in other orders.

    Wald's p runs a little low here, since β is biased downwards in a few hundred rows. Where the
    order was drawn at random, this one is exact.
    """
    order, starts = _as_asked(rows)
    answers, gold = np.array([(row.prediction, row.gold) for row in rows], dtype=float)[order].T
    residuals = np.zeros(len(rows))
    for label in (0, 1):
        if (own := (gold == label) & ~np.isnan(answers)).any():
            residuals[own] = answers[own] - answers[own].mean()
    orders = np.tile(np.arange(len(rows)), (_ORDERS, 1))
    orders[1:] = np.random.default_rng(0).permuted(orders[1:], axis=1)
    centred = share_before(answers[orders], window, starts) - np.nanmean(answers)
    scores = np.nansum(residuals[orders] * centred, axis=1)
    return min(1.0, 2 * float(min((scores <= scores[0]).mean(), (scores >= scores[0]).mean())))


def lag_model(rows: Sequence[Prediction], window: int, *, is_random: bool) -> Effect:
    answers = np.array([row.prediction for row in rows], dtype=float)
    shares = lagged_share(rows, window)
    usable = ~np.isnan(answers) & ~np.isnan(shares)
    if _were_asked_alone(rows):
        return not_fitted("each sentence was asked about alone, so no answer had an earlier one")
    gold = np.array([row.gold for row in rows], dtype=float)
    effect = fit_logit(
        answers[usable], shares[usable], "the share of earlier positives", {"gold": gold[usable]}
    )
    if effect.beta is None:
        return effect
    way = "follow" if effect.beta > 0 else "go against"
    if is_random:
        effect = replace(effect, p=_randomisation_p(rows, window))
    earlier = f"the previous {window} answers"
    if not effect.is_significant:
        return replace(
            effect, summary=f"No sign that {earlier} bear on the next ({effect.figures()})."
        )
    reading = (
        "the order was random, so this points to recency"
        if is_random
        else "the order is not known to be random, so this is only an association"
    )
    return replace(
        effect, summary=f"Answers tend to {way} {earlier} ({effect.figures()}); {reading}."
    )
