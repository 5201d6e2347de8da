"""The AAE variant's share of a variable's tokens: raw, and corrected by checked samples."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeVar

import numpy as np

from tagger.records import Record, Result
from tagger.stats.intervals import Interval, hull
from tagger.stats.proportions import exact_interval
from tagger.stats.resampling import Array, ratio
from tagger.studies.contexts import VARIANTS, Context
from tagger.studies.rates.checked_tokens import FoundToken, is_aae
from tagger.studies.rates.estimates import (
    Draws,
    Resampled,
    text_spread,
    typical_text_weight,
    unseen_mistakes,
)
from tagger.studies.rates.tally import Counts, ShareSource, ShareSum, VariantCount
from tagger.studies.rates.token_sample import position

# Fewer checked texts or tokens than this cannot correct a group.
MIN_CHECKED = 20

ContextFinder = Callable[[Iterable[Result], Iterable[str]], Iterator[list[Context]]]
Check = Literal["tokens", "texts"]
_Grouped = TypeVar("_Grouped")


@dataclass(frozen=True)
class CorrectedShare:
    share: float | None
    interval: Interval | None
    # Checked tokens show which of the found tokens are wrong, and checked texts which were missed.
    by: Sequence[Check]


@dataclass(frozen=True)
class Share:
    """Of a variable's possible contexts, those with the AAE variant."""

    variants: Mapping[str, int]
    share: float | None
    interval: Interval | None
    checked_tokens: int
    corrected: CorrectedShare | None

    @property
    def tokens(self) -> int:
        return sum(self.variants.values())


def _change(token: Context, source: ShareSource, weight: float) -> dict[Any, float]:
    return {
        ShareSum(token.variable, source, "aae"): weight * is_aae(token),
        ShareSum(token.variable, source, "tokens"): weight,
    }


def count_token(
    token: FoundToken, group_of: Callable[[Context], _Grouped]
) -> dict[_Grouped, Counts]:
    """What it adds to its group, and to the one that a recoded predictor moves it to."""
    found, checked, weight = token.found, token.checked, token.weight
    own: Counter[Any] = Counter([VariantCount(found.variable, found.variant)])
    counts = {group_of(found): own}
    if weight is not None:
        source: ShareSource = "aae" if is_aae(found) else "other"
        own[ShareSum(found.variable, source, "checked")] = 1
        own.update({ShareSum(found.variable, source, "weight"): weight})
        own.update(_change(found, source, -weight))
        if checked:
            there = counts.setdefault(group_of(checked), Counter())
            there.update(_change(checked, source if there is own else "moved", weight))
    return counts


def count_retagged(
    item: Record, text: Record, found: Sequence[Context], find: ContextFinder
) -> Counts:
    """How a text's tokens change when they are found from its checked tags, `item`'s."""
    tagged = {(span.feature, position(text, span.start)) for span in text.spans}
    # On an unsure word the tagger's call stands.
    kept = tuple(s for s in item.unsure if (s.feature, position(item, s.start)) in tagged)
    checked = Result(item.text, item.spans + kept)
    changes = tagged ^ {(span.feature, position(item, span.start)) for span in checked.spans}
    variables = [
        name
        for name in VARIANTS
        if item.is_read_for(name) and text.is_read_for(name) and name in dict(changes)
    ]
    counts: Counts = Counter()
    if variables:
        before = {(t.variable, position(text, t.start)): t for t in found}
        for token in before.values():
            if token.variable in variables:
                counts.update(_change(token, "retagged", -item.weight))
        for token in next(find([checked], variables)):
            was_found = (token.variable, position(item, token.start)) in before
            counts.update(_change(token, "retagged" if was_found else "missed", item.weight))
    return counts


def _found(sums: Resampled, variable: str) -> dict[ShareSource, Array]:
    aae, *others = (sums[VariantCount(variable, variant)] for variant in VARIANTS[variable])
    return {"aae": aae, "other": np.sum(others, axis=0)}


def _checked_tokens(sums: Resampled, variable: str) -> dict[ShareSource, int]:
    return {s: sums.total(ShareSum(variable, s, "checked")) for s in ("aae", "other")}


def checks_of(sums: Resampled, variable: str, *, has_texts: bool) -> list[Check]:
    """Tokens correct a group if enough were checked, with some of each kind, or else all."""
    found, checked = _found(sums, variable), _checked_tokens(sums, variable)
    tokens = sum(count[0] for count in found.values())
    is_enough = sum(checked.values()) >= min(MIN_CHECKED, tokens) and all(
        checked[source] or not count[0] for source, count in found.items()
    )
    usable: dict[Check, bool] = {"tokens": is_enough, "texts": has_texts}
    return [check for check, is_usable in usable.items() if tokens and is_usable]


def share_draws(sums: Resampled, variable: str, by: Sequence[Check] = ()) -> Draws:
    """With `by`, the AAE tokens and all the tokens each get their weighted (checked − found)."""
    found = _found(sums, variable)
    aae, tokens = found["aae"], found["aae"] + found["other"]
    units = sums.units_with(VariantCount(variable, variant) for variant in VARIANTS[variable])
    raw = Draws(ratio(aae, tokens), units, hits=aae[0], total=tokens[0], scale=1)
    if not by:
        return raw
    spreads: dict[ShareSource, Array | float] = {}
    # How many tokens there would be in each draw if the sample had caught its rarest mistakes.
    unseen = {source: np.zeros(len(tokens)) for source in ("aae", "other", "missed")}
    if "tokens" in by:
        spreads["moved"] = 1.0
        for seed, (source, checked) in enumerate(_checked_tokens(sums, variable).items(), 1):
            if checked:
                spread = ratio(found[source], sums[ShareSum(variable, source, "weight")])
                # A resample with none of these checked tokens has nothing to spread.
                spreads[source] = np.nan_to_num(spread)
                unseen[source] = unseen_mistakes(found[source][0] / checked - 1, len(aae), seed)
    if "texts" in by:
        spreads["missed"] = text_spread(sums)
        unseen["missed"] = unseen_mistakes(typical_text_weight(sums) - 1, len(aae))
        if "tokens" not in by:  # or a false tag would be taken off twice
            spreads["retagged"] = text_spread(sums)
    for source, spread_by in spreads.items():
        aae = aae + spread_by * sums[ShareSum(variable, source, "aae")]
        tokens = tokens + spread_by * sums[ShareSum(variable, source, "tokens")]

    def shares(more_aae: Array | float = 0, fewer_others: Array | float = 0) -> Array:
        return np.clip(ratio(aae + more_aae, tokens + more_aae - fewer_others), 0, 1)

    lower, upper = shares(-unseen["aae"]), shares(unseen["missed"], unseen["other"])
    return replace(raw, values=shares(), lower=lower, upper=upper, corrected_by=by)


def _interval(draws: Draws) -> Interval | None:
    """At least Clopper and Pearson's, since a few tokens, or tokens all alike, hardly vary."""
    interval, share = draws.interval(ceiling=1), draws.value
    if interval is None or share is None:
        return None
    return hull(interval, exact_interval(share * draws.total, (1 - share) * draws.total))


def share_of(sums: Resampled, variable: str, *, has_texts: bool = False) -> Share:
    """`has_texts` says that the group's checked texts can correct the variable's feature."""
    raw, corrected = share_draws(sums, variable), None
    if by := checks_of(sums, variable, has_texts=has_texts):
        draws = share_draws(sums, variable, by)
        corrected = CorrectedShare(draws.value, _interval(draws), by)
    return Share(
        {variant: sums.total(VariantCount(variable, variant)) for variant in VARIANTS[variable]},
        raw.value,
        _interval(raw),
        sum(_checked_tokens(sums, variable).values()),
        corrected,
    )
