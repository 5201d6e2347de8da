"""How often each recency test rejects, on simulated answers whose recency is known.

python eval/recency_simulation.py
"""

import math

import numpy as np

from tagger.cli.running import run_script
from tagger.corpus.labels.predictions import Prediction
from tagger.report.tables import Cell, Number, Table
from tagger.report.terminal import print_lines, print_tables
from tagger.studies.bias.order import random_orders
from tagger.studies.bias.recency import fit_published, lag_model
from tagger.support.progress import progress

_WINDOW = 5
_BATCH_SIZE = 10
# As with most features, positives are the rarer class.
_POSITIVE_SHARE = 0.25
_GOLD_EFFECT = 2.2
_INTERCEPT = -1.8


def simulated_runs(
    rng: np.random.Generator,
    *,
    items: int = 200,
    runs: int = 1,
    recency: float = 0.0,
    item_spread: float = 0.0,
) -> list[Prediction]:
    """A made-up system's answers. Each run asks about the same items in a new random order.

    `recency` is the lag model's true β, and `item_spread` the SD of the items' own log-odds.
    """
    gold = rng.random(items) < _POSITIVE_SHARE
    leaning = _INTERCEPT + _GOLD_EFFECT * gold + rng.normal(0, item_spread, items)
    rows = []
    for run in range(runs):
        answers: list[bool] = []
        for place, item in enumerate(rng.permutation(items)):
            batch, position = divmod(place, _BATCH_SIZE)
            earlier = answers[place - min(position, _WINDOW) :]
            pull = recency * (sum(earlier) / len(earlier) - 0.5) if earlier else 0
            answers.append(rng.random() < 1 / (1 + math.exp(-leaning[item] - pull)))
            rows.append(
                Prediction(
                    "simulated",
                    None,
                    f"item {item}",
                    bool(gold[item]),
                    answers[-1],
                    run=str(run),
                    batch=str(batch),
                    position=position,
                    item_order="random",
                )
            )
    return rows


def main(runs: int = 400, sets: int = 10) -> None:
    rows: list[list[Cell]] = []
    for recency in (0.0, 1.0, 2.0):
        outcomes = []
        for seed in progress(range(runs), f"True β {recency}", "runs"):
            rng = np.random.default_rng(seed)
            answers = simulated_runs(rng, recency=recency)
            lag = lag_model(answers, 5, is_random=True)
            published = fit_published(
                *np.array([(r.prediction, r.gold) for r in answers], dtype=float).T
            )
            repeated = simulated_runs(rng, items=60, runs=6, recency=recency, item_spread=1)
            within = random_orders(repeated, 5)
            outcomes.append(
                (lag.beta, lag.is_significant, published.is_significant, within.is_significant)
            )
        beta, *rejected = np.mean(np.array(outcomes, dtype=float), axis=0)
        rows.append(
            [Number(recency, 1), Number(beta), *(Number(100 * share, 1) for share in rejected)]
        )
    columns = ["True β", "Mean lag β", "Lag test, %", "Published regression, %", "Item effects, %"]
    note = "200 items in batches of 10; for item effects, 60 items in six random orders."
    print_tables([Table("simulation", f"Rejections at 5% in {runs} runs", columns, rows, note)])
    print_lines([_level(runs, sets)])


def _level(runs: int, sets: int) -> str:
    """One set of 400 runs is itself uncertain by two points, so the level is measured on more."""
    rejected = [
        lag_model(simulated_runs(np.random.default_rng(seed)), 5, is_random=True).is_significant
        for seed in progress(range(runs * sets), "No recency", "runs")
    ]
    shares = ", ".join(f"{share:.1%}" for share in np.reshape(rejected, (sets, runs)).mean(axis=1))
    return f"With no recency the lag test rejects in {np.mean(rejected):.1%}; set by set: {shares}"


if __name__ == "__main__":
    run_script(main)
