"""How often the 95% intervals of raw and corrected figures cover the truth, with a bad tagger.

python eval/correction_simulation.py
"""

import tempfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

import numpy as np

from tagger.cli.running import run_script
from tagger.records import Record, Result, Span
from tagger.report.tables import Cell, Number, count
from tagger.stats.intervals import Interval
from tagger.studies.contexts import Context
from tagger.studies.rates.checked import CheckedSample
from tagger.studies.rates.checked_tokens import CheckedTokens
from tagger.studies.rates.counter import RateCounter
from tagger.studies.rates.estimates import PER_10K
from tagger.studies.rates.rates import Measured
from tagger.studies.rates.sampling import SampleDrawer, write_sample
from tagger.studies.rates.token_sample import CHECKED, EXCLUDE
from tagger.studies.rates.token_sampling import TokenDrawer
from tagger.support.progress import progress
from tagger.training.card import markdown_table

# Speakers, texts of each, checked texts, and the true rate.
RATE_DESIGNS = [(30, 60, 400, 0.08), (10, 150, 300, 0.08), (30, 60, 400, 0.02)]
# Speakers, places of each, checked tokens (and texts), the true share, and the tagger's recall.
SHARE_DESIGNS = [(30, 30, 150, 0.3, 1.0), (10, 80, 100, 0.1, 1.0), (30, 30, 150, 0.4, 0.7)]
OUTCOMES = ["Mean corrected", "Raw covers, %", "Corrected covers, %"]

_FEATURE = "made_up"
_SPEAKER_SHAPE = 2.0
_RECALL = (0.3, 0.7)
_FALSE_ALARMS = (0.04, 0.16)

_VARIABLE = "null_copula"
_SHARE_SHAPE = 12.0
_INVALID, _INVALID_TAGGED = 0.2, 0.7
_TAG = Span(_VARIABLE, 0, 3)
_BLANK: dict[str, Any] = {column.name: "" for column in fields(Context)}
_TOKENS = {
    variant: replace(Context(**_BLANK), variable=_VARIABLE, variant=variant, start=0, end=3)
    for variant in ("absent", "full")
}


@dataclass(frozen=True)
class Coverage:
    raw_covers: bool
    corrected_covers: bool
    corrected: float | None


def simulate_correction(
    seed: int, scratch: Path, *, speakers: int, texts: int, sample: int, rate: float = 0.08
) -> Coverage:
    """Tag, draw, check and correct once, by the same code as `rates`.

    Speakers differ in their rates, which average `rate`, and in how well they are tagged. The
    tagger misses half of the instances, and most of its tags are wrong.
    """
    rng = np.random.default_rng(seed)
    corpus, truth = [], {}
    for speaker in range(speakers):
        present = rng.random(texts) < rng.beta(_SPEAKER_SHAPE, _SPEAKER_SHAPE * (1 - rate) / rate)
        chance = np.where(present, rng.uniform(*_RECALL), rng.uniform(*_FALSE_ALARMS))
        scores = np.where(rng.random(texts) < chance, rng.uniform(0.5, 1, texts), 0)
        for number, score in enumerate(scores.tolist()):
            spans = (Span(_FEATURE, 0, 4, score),) if score else ()
            columns = {"id": f"{speaker}:{number}", "speaker": f"s{speaker}"}
            corpus.append(Record("some words", columns, spans, covers=frozenset([_FEATURE])))
            truth[columns["id"]] = (Span(_FEATURE, 0, 4),) if present[number] else ()
    drawer = SampleDrawer(sample, seed)
    for text in corpus:
        drawer.add(text, [_FEATURE])
    checked = [
        replace(i, spans=truth[i.fields["id"]], fields={**i.fields, "checked": 1})
        for i in drawer.draw()
    ]
    write_sample(scratch / "checked.jsonl", checked, [_FEATURE])
    counter = RateCounter(checked=CheckedSample(scratch / "checked.jsonl"))
    for text in corpus:
        counter.add(text)
    found = counter.summarise(Measured([_FEATURE], [_FEATURE], [_FEATURE]))[0].features[_FEATURE]
    assert found.corrected is not None
    return Coverage(
        _covers(found.per_10k_interval, PER_10K * rate),
        _covers(found.corrected.per_10k_interval, PER_10K * rate),
        found.corrected.per_10k,
    )


def simulate_share(
    seed: int,
    scratch: Path,
    *,
    speakers: int,
    tokens: int,
    sample: int,
    share: float,
    recall: float,
) -> Coverage:
    """The same for a share, by a sample of tokens, and also of texts if `recall` is under 1.

    Each text has one place. A fifth of the places are outside the envelope, yet are found, most
    of them as the AAE variant; and the tagger takes some mainstream variants for it too.
    """
    rng = np.random.default_rng(seed)
    corpus, truth = [], {}
    for speaker in range(speakers):
        own = rng.beta(_SHARE_SHAPE * share, _SHARE_SHAPE * (1 - share))
        chances = [(1 - _INVALID) * own, (1 - _INVALID) * (1 - own), _INVALID]
        tagged = {"absent": recall, "full": rng.uniform(*_FALSE_ALARMS), EXCLUDE: _INVALID_TAGGED}
        for number, code in enumerate(rng.choice(list(tagged), tokens, p=chances).tolist()):
            columns = {"id": f"{speaker}:{number}", "speaker": f"s{speaker}"}
            spans = (_TAG,) * (rng.random() < tagged[code])
            said = "she late" if code == "absent" else "she is"
            corpus.append(Record(said, columns, spans, covers=frozenset([_VARIABLE])))
            truth[columns["id"]] = code
    found = list(zip(corpus, _find_made_up((text.result for text in corpus), ()), strict=True))
    token_drawer, text_drawer = TokenDrawer(sample, seed), SampleDrawer(sample, seed)
    for text, contexts in found:
        text_drawer.add(text, [_VARIABLE])
        for context in contexts:
            token_drawer.add(text, context)
    rows = [row | {CHECKED: truth[row["id"]]} for row in token_drawer.draw()]
    token_drawer.write(scratch / "tokens.jsonl", rows)
    checked, texts = CheckedTokens([scratch / "tokens.jsonl"]), None
    if recall < 1:
        items = [
            replace(i, spans=(_TAG,) * (truth[i.place] == "absent"), covers=frozenset([_VARIABLE]))
            for i in text_drawer.draw()
        ]
        texts = CheckedSample([replace(i, fields={**i.fields, "checked": 1}) for i in items])
    counter = RateCounter(checked=texts, find=_find_made_up, constraints=())
    for text, contexts in found:
        counter.add(text, [checked.take(text, context) for context in contexts])
    names = [_VARIABLE]
    shares = counter.summarise(Measured((), names, names if texts else (), names))[0].contexts
    assert shares is not None
    corrected = shares[_VARIABLE].corrected
    assert corrected is not None
    raw = shares[_VARIABLE].interval
    return Coverage(_covers(raw, share), _covers(corrected.interval, share), corrected.share)


def _find_made_up(results: Iterable[Result], _: Iterable[str]) -> Iterator[list[Context]]:
    """As with the real finder, an absent copula that has no tag is no token at all."""
    for result in results:
        yield [_TOKENS["absent"]] if result.spans else [_TOKENS["full"]] * ("is" in result.text)


def _covers(interval: Interval | None, truth: float) -> bool:
    return interval is not None and interval[0] <= truth <= interval[1]


def main(runs: int = 400) -> None:
    def outcomes(simulate: Callable[..., Coverage], digits: int, **design: float) -> list[Cell]:
        with tempfile.TemporaryDirectory() as scratch:
            seeds = progress(range(runs), "Simulating", "runs")
            found = [simulate(seed, Path(scratch), **design) for seed in seeds]
        mean, raw, corrected = np.mean(
            [(o.corrected or 0, o.raw_covers, o.corrected_covers) for o in found], axis=0
        )
        return [Number(mean, digits), Number(100 * raw, 1), Number(100 * corrected, 1)]

    rates = [
        [
            *map(count, (speakers, speakers * each, sample, PER_10K * rate)),
            *outcomes(
                simulate_correction, 0, speakers=speakers, texts=each, sample=sample, rate=rate
            ),
        ]
        for speakers, each, sample, rate in RATE_DESIGNS
    ]
    shares = []
    for design in SHARE_DESIGNS:
        speakers, each, sample, share, recall = design
        named = dict(zip(("speakers", "tokens", "sample", "share", "recall"), design, strict=True))
        sizes = [*map(count, (speakers, speakers * each, sample)), Number(recall), Number(share)]
        shares.append([*sizes, *outcomes(simulate_share, 3, **named)])
    of_rates = ["Speakers", "Texts", "Checked", "True per 10,000", *OUTCOMES]
    of_shares = ["Speakers", "Places", "Checked", "Recall", "True share", *OUTCOMES]
    print(markdown_table(of_rates, rates), markdown_table(of_shares, shares), sep="\n\n")


if __name__ == "__main__":
    run_script(main)
