"""What each version kept, as tables, plots and examples."""

import random
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from tagger.features import feature_title
from tagger.report.page import Opening, Plot, Section
from tagger.report.plots import interval_plot
from tagger.report.tables import MISSING, Cell, Number, Table, count, filled, p_value
from tagger.report.wording import counted, listed
from tagger.stats.regression import ALPHA
from tagger.studies.survival.analysis import Survival
from tagger.studies.survival.figures import ALL, FeatureSurvival, VersionSurvival
from tagger.studies.survival.ledger import TracedInstance
from tagger.studies.survival.outcomes import KEPT
from tagger.studies.survival.sites import CONTROLS

_OUTCOMES = (
    "An instance is kept if its words are unchanged or the version is tagged with the feature "
    "there, standardised if the words round it survive and the feature does not, and otherwise "
    "lost. Added instances are in the version only."
)
_RAW = "The instances are those that the tagger found in the reference, its mistakes included."
_MISHEARD = (
    "A feature's word that is dropped or misheard counts as standardised if its neighbours "
    "survive, and a tag on misheard words counts as added. The report's examples show which it was."
)
_SHARES = ["Instances", "Kept", "Standardised", "Lost", "Added"]
_EXAMPLES = 3
_FEWEST_PLOTTED = 5


def outcome_name(instance: TracedInstance) -> str:
    return "kept" if instance.fate in KEPT else instance.fate


def survival_summary(found: Survival) -> list[Table | str]:
    tables = [_versions_table(found), _features_table(found), _control_table(found)]
    tables += [_differences_table(found, together=True), _groups_table(found, together=True)]
    return [*filled(*tables), *_notes(found)]


def survival_opening(found: Survival) -> Opening:
    purpose = (
        "This report aligns each version with a reference, word by word, and says what became of "
        "the reference's AAE features: whether they were kept, standardised or lost."
    )
    return Opening(purpose, [_finding(name, version) for name, version in found.versions.items()])


def _finding(name: str, version: VersionSurvival) -> str:
    own = version.all_features
    if not own.instances:
        return f"The reference has no instance to keep, and {name} adds {own.added:,}."
    finding = (
        f"Of {counted(own.instances, 'instance')}, {name} keeps {own.kept:,} "
        f"({own.kept_share:.0%}), standardises {own.standardised:,} and loses {own.lost:,}. "
        f"It adds {own.added:,}."
    )
    below = [
        feature_title(feature)
        for feature, figures in version.features.items()
        if (control := figures.control) and control.p_holm is not None
        if control.p_holm < ALPHA and (control.gap or 0) < 0
    ]
    more = f" Changed more often than their controls (p < {ALPHA}): {listed(below)}."
    return finding + (more if below else "")


def survival_sections(
    found: Survival, instances: Sequence[TracedInstance], seed: int
) -> list[Section]:
    sections = [
        Section(
            "What was kept",
            _notes(found),
            list(_kept_plot(found)),
            [_versions_table(found), _features_table(found)],
        ),
        Section(
            "Against the control", plots=list(_gap_plot(found)), tables=[_control_table(found)]
        ),
        Section(
            "Between versions",
            tables=[_differences_table(found, together=True)],
            details=[_differences_table(found, together=False)],
        ),
        Section(
            "By group",
            tables=[_groups_table(found, together=True)],
            details=[_groups_table(found, together=False)],
        ),
        Section("Replacements", tables=[_replacements_table(found)]),
        Section("Examples", details=[_examples_table(v, instances, seed) for v in found.versions]),
    ]
    return [s for s in sections if filled(*s.tables, *s.details)]


def instances_table(instances: Sequence[TracedInstance]) -> Table:
    columns = ["id", "speaker", "start", "end", "version", "feature", "outcome", "unchanged"]
    columns += ["reference_words", "version_words", "reference_text", "version_text"]
    rows: list[list[Cell]] = [
        [
            one.record.place,
            one.record.speaker,
            count(one.span.start if one.span else None),
            count(one.span.end if one.span else None),
            one.version,
            one.feature,
            outcome_name(one),
            count(int(one.fate == "unchanged")),
            one.reference_words,
            one.version_words,
            one.reference_quote,
            one.version_quote,
        ]
        for one in instances
    ]
    return Table("outcomes", "Every instance in every version", columns, rows)


def _notes(found: Survival) -> list[str]:
    left_out = (f"Left out: {counted(n, 'text')} {cause}." for cause, n in found.left_out.items())
    return [_RAW, _MISHEARD, *left_out]


def _shares(own: FeatureSurvival) -> list[Cell]:
    return [
        count(own.instances),
        Number(own.kept_share, 2, own.kept_interval),
        Number(own.standardised_share, 2, own.standardised_interval),
        Number(own.lost_share, 2, own.lost_interval),
        count(own.added),
    ]


def _error_rate(version: VersionSurvival) -> Number:
    return Number(version.word_error_rate, 2, version.word_error_interval)


def _occurring(
    versions: Mapping[str, VersionSurvival],
) -> Iterator[tuple[str, str, FeatureSurvival]]:
    """Feature by feature, so that the versions stand together."""
    for feature in next(iter(versions.values())).features:
        figures = {name: version.features[feature] for name, version in versions.items()}
        if any(own.instances or own.added for own in figures.values()):
            yield from ((feature, name, own) for name, own in figures.items())


def _resampling(found: Survival) -> str:
    return f"Intervals and tests resample {found.unit}s."


def _versions_table(found: Survival) -> Table:
    columns = ["Version", "Reference words", "Word error rate", *_SHARES, "Tagged in the version"]
    rows: list[list[Cell]] = [
        [
            name,
            count(version.words),
            _error_rate(version),
            *_shares(version.all_features),
            count(version.all_features.tagged_in_version),
        ]
        for name, version in found.versions.items()
    ]
    title = "What became of the reference's features in each version"
    return Table("versions", title, columns, rows, f"{_OUTCOMES} {_resampling(found)}")


def _features_table(found: Survival) -> Table:
    rows: list[list[Cell]] = [
        [feature, name, *_shares(own), Number(own.added_per_10k_words, 1, own.added_interval)]
        for feature, name, own in _occurring(found.versions)
    ]
    columns = ["Feature", "Version", *_SHARES, "Added per 10,000 words"]
    note = (
        f"Kept, standardised and lost are shares of the reference's instances. {_resampling(found)}"
    )
    return Table("survival", "What became of each feature in each version", columns, rows, note)


def _control_table(found: Survival) -> Table:
    columns = ["Feature", "Version", "Unchanged", "Control", "Places", "Control unchanged"]
    rows: list[list[Cell]] = [
        [
            feature,
            name,
            Number(own.unchanged_share, 2, own.unchanged_interval),
            CONTROLS[feature][0],
            count(control.places),
            Number(control.unchanged_share, 2, control.unchanged_interval),
            Number(control.gap, 2, control.gap_interval),
            p_value(control.p_holm),
        ]
        for feature, name, own in _occurring(found.versions)
        if (control := own.control) and own.instances
    ]
    note = (
        "The control is the same kind of place where the reference has no feature. Both are judged "
        "by their words alone. A gap below zero means that the feature is changed more often. "
        f"Holm's correction is over each version's features. {_resampling(found)}"
    )
    title = "How often each feature's words are unchanged, against a control"
    return Table("control", title, [*columns, "Gap", "p (Holm)"], rows, note)


def _differences_table(found: Survival, *, together: bool) -> Table:
    rows: list[list[Cell]] = [
        [
            own.feature,
            own.first,
            own.second,
            count(own.instances),
            Number(own.difference, 2, own.interval),
            p_value(own.p_holm),
        ]
        for own in found.differences
        if (own.feature == ALL) == together
    ]
    return Table(
        "differences" if together else "differences-by-feature",
        f"Differences between versions in the share kept{'' if together else ', by feature'}",
        ["Feature", "First", "Second", "Instances", "First − second", "p (Holm)"],
        rows,
        f"A paired permutation test swaps the two versions one {found.unit} at a time, on the "
        "texts that both have. Holm's correction is over this table.",
    )


def _groups_table(found: Survival, *, together: bool) -> Table:
    rows: list[list[Cell]] = []
    for group in found.groups:
        label = ", ".join(value or MISSING for value in group.group.values())
        if together:
            for name, version in group.versions.items():
                rows.append([label, name, _error_rate(version), *_shares(version.all_features)])
        else:
            rows += [[label, v, f, *_shares(own)] for f, v, own in _occurring(group.versions)]
    return Table(
        "groups" if together else "groups-by-feature",
        f"What became of {'the features' if together else 'each feature'} in each group",
        ["Group", "Version", "Word error rate" if together else "Feature", *_SHARES],
        rows,
        f"{_resampling(found)} A share that rests on one {found.unit} has none.",
    )


def _replacements_table(found: Survival) -> Table:
    rows: list[list[Cell]] = [
        [feature, name, own.reference, own.version or "(nothing)", count(own.count)]
        for feature, name, _ in _occurring(found.versions)
        for own in found.replacements.get(name, {}).get(feature, ())
    ]
    columns = ["Feature", "Version", "The reference has", "The version has", "Times"]
    return Table(
        "replacements", "The commonest replacements of standardised instances", columns, rows
    )


def _examples_table(version: str, instances: Sequence[TracedInstance], seed: int) -> Table:
    kinds: defaultdict[tuple[str, str], list[TracedInstance]] = defaultdict(list)
    for one in instances:
        if one.version == version and outcome_name(one) != "kept":
            kinds[one.feature, one.fate].append(one)
    rng = random.Random(seed)
    rows: list[list[Cell]] = [
        [*kind, one.reference_quote, one.version_quote or "(nothing)", one.record.place]
        for kind, own in sorted(kinds.items())
        for one in rng.sample(own, min(_EXAMPLES, len(own)))
    ]
    return Table(
        f"examples-{version}",
        f"Examples of what {version} changed",
        ["Feature", "Outcome", "Reference", "Version", "Place"],
        rows,
        f"Up to {_EXAMPLES} of each kind, drawn at random. The change is between « and ».",
    )


def _plotted(found: Survival) -> list[str]:
    """The features that have enough instances for a dot to mean something, or else all."""
    sizes: defaultdict[str, int] = defaultdict(int)
    for feature, _, own in _occurring(found.versions):
        sizes[feature] = max(sizes[feature], own.instances)
    common = [name for name, size in sizes.items() if size >= _FEWEST_PLOTTED]
    return common or [name for name, size in sizes.items() if size]


def _kept_plot(found: Survival) -> Iterator[Plot]:
    if features := _plotted(found):
        series = {
            name: [
                Number((own := v.features[f]).kept_share, 2, own.kept_interval) for f in features
            ]
            for name, v in found.versions.items()
        }
        yield Plot(
            "kept",
            "The share of the reference's instances that each version keeps. The rarest features "
            "may be in the table only.",
            interval_plot([*map(feature_title, features)], {"Share kept": series}, is_score=True),
        )


def _gap_plot(found: Survival) -> Iterator[Plot]:
    versions = found.versions
    features = [f for f in _plotted(found) if any(v.features[f].control for v in versions.values())]
    if features:
        series = {
            name: [
                Number(c.gap, 2, c.gap_interval) if (c := v.features[f].control) else Number(None)
                for f in features
            ]
            for name, v in versions.items()
        }
        yield Plot(
            "gap",
            "Left of zero, a feature's words are changed more often than its control's.",
            interval_plot(
                [*map(feature_title, features)], {"Unchanged share minus the control's": series}
            ),
        )
