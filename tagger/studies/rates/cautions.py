"""What a reader must be told about the samples and the groups."""

from collections.abc import Sequence

from tagger.records import Record
from tagger.studies.rates.checked import SAME_TEXTS, CheckedSample
from tagger.studies.rates.rates import Group, Measured
from tagger.studies.rates.shares import MIN_CHECKED
from tagger.studies.tagged_corpus import UNNAMED, Tagging
from tagger.support.progress import some_of, warn
from tagger.taggers.neural.seen import digest

_COVERAGE_TOLERANCE = 0.25
# A spreadsheet may have rounded the weights.
_ROUNDING = 0.005


def warn_of_sample(
    checked: CheckedSample, overall: Group, measured: Measured, coverage: float, tagging: Tagging
) -> None:
    matched = checked.matched
    if unchecked := [name for name in measured.features if name not in measured.checked]:
        warn(f"The sample was not checked for {', '.join(unchecked)}, so those rates stay raw.")
    raw = [
        n for n, rate in overall.features.items() if n in measured.checked and not rate.corrected
    ]
    if len(matched) < MIN_CHECKED:
        warn(f"Under {MIN_CHECKED} checked texts were counted, so the rates stay raw.")
    elif raw:
        warn(
            f"No tag of {', '.join(raw)} was among the checked texts, so those rates stay raw. "
            "Draw a sample with --features naming them."
        )
    if len(matched) < checked.size:
        warn(
            f"{checked.size - len(matched):,} of {checked.size:,} checked texts are not among "
            "those counted, and are not used."
        )
    if not checked.is_drawn:
        warn(
            "The checked texts were not drawn by --sample-to. Unless they were taken in random "
            "order from all the texts, the corrected rates are biased."
        )
    _warn_of_learning(checked, tagging)
    # The weights of a whole sample from --sample-to add up to the texts that it was drawn from.
    is_whole = len(matched) == checked.size and all(item.column("drawn_by") for item in matched)
    drawn_from, counted = sum(item.weight for item in matched), overall.texts or 0
    if is_whole and abs(drawn_from - counted) > _ROUNDING * counted:
        warn(
            f"The sample was drawn from {drawn_from:,.0f} texts, but {counted:,} are counted "
            f"here. {SAME_TEXTS} Otherwise the correction assumes the same mistakes throughout."
        )
    elif any(item.weight != 1 for item in matched) and abs(coverage - 1) > _COVERAGE_TOLERANCE:
        warn(
            f"The checked texts' weights add up to {coverage:.0%} of the texts counted, so they "
            "were not drawn from this corpus. The correction assumes the same mistakes throughout."
        )


def _warn_of_learning(checked: CheckedSample, tagging: Tagging) -> None:
    """A model that drew a sample was fixed by then, so its training texts are in it by chance."""
    drawn_by = {item.column("drawn_by") for item in checked.matched}
    if drawn_by <= {*tagging.models}:
        return
    model = tagging.source() or (tagging.model if UNNAMED in tagging.models else None)
    if model is None:
        warn(
            f"The tags come from {some_of(tagging.models)}, which is not known to have drawn this "
            "sample. If it has learnt from the sample, the correction is too small; name it with "
            "--model to have that checked."
        )
        return
    trained_on = model.seen()
    if seen := sum(digest(item) in trained_on for item in checked.matched):
        warn(
            f"{seen:,} checked text(s) were in the training data of the model {model.name!r}, "
            "which is not known to have drawn this sample. If it learnt from the sample, the "
            "correction is too small: draw a new one from this model's tags."
        )


def is_picked_for_review(text: Record) -> bool:
    """Is it from a review or a sample, in which tagged texts are far commoner than in a corpus?"""
    if "drawn_by" in text.fields:
        return text.column("weight") != "1"
    return "reviewer" in text.fields and "checked" in text.fields


def warn_of_picked() -> None:
    warn(
        "Texts from a review or a sample are counted as if they were a corpus. Such a file leaves "
        "out texts, mostly untagged ones, so these rates are probably too high. Count the tagged "
        "file instead, and give a checked sample with --checked."
    )


def warn_of_shares(overall: Group) -> None:
    checks = {n: s.corrected.by if s.corrected else [] for n, s in (overall.contexts or {}).items()}
    if lacking := [name for name, by in checks.items() if "tokens" not in by]:
        warn(f"Too few tokens of {', '.join(lacking)} were checked to correct a share by them.")
    if alone := [name for name, by in checks.items() if by == ["tokens"]]:
        warn(
            "Checked tokens cannot show the instances that the tagger missed, so the corrected "
            f"shares of {', '.join(alone)} may be too low. Give a checked sample of texts too."
        )


def warn_of_groups(overall: Group, groups: Sequence[Group]) -> None:
    if lone := [group for group in groups if group.units == 1]:
        warn(
            f"{len(lone):,} group(s) have one {overall.unit}, and so no tests and no intervals"
            + (
                f", except that a density's interval resamples stretches of that {overall.unit}."
                if any(group.density.interval for group in lone)
                else "."
            )
        )
    if raw := sum(bool(_corrected(overall, among=g) - _corrected(g, among=g)) for g in groups):
        warn(
            f"{raw:,} group(s) have figures that stay raw, or that only one of the samples "
            f"corrects. A correction needs {MIN_CHECKED} of the group's own texts or tokens to be "
            "checked, with some tags of the feature among them. Corrected figures are compared "
            "only where the same samples corrected both."
        )


def _corrected(group: Group, among: Group) -> set[tuple[str, str]]:
    """Which of the figures that `among` has are corrected in `group`, and a share by what."""
    rates = {("rate", n) for n in among.features if group.features[n].corrected}
    shares = {n: (group.contexts or {})[n].corrected for n in among.contexts or ()}
    # Checked texts never correct a group of tokens, so there any correction is all that it can get.
    return rates | {
        (by if among.texts else "share", n) for n, s in shares.items() if s for by in s.by
    }
