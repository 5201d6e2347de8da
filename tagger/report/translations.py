"""How good the benchmark's translations are, and how far from people's AAE."""

from collections import Counter
from collections.abc import Mapping, Sequence

from tagger.features import feature_title
from tagger.report.page import Plot, Section
from tagger.report.plots import interval_plot
from tagger.report.tables import MISSING, Cell, Number, Table, count, filled
from tagger.report.wording import listed
from tagger.studies.benchmark.bleu import CHANGED_BELOW
from tagger.studies.benchmark.judging import Judgement
from tagger.studies.benchmark.llm_judge import MeanScore
from tagger.studies.benchmark.profile import FeatureProfile

# By task and translator.
Profiles = Mapping[tuple[str, str], FeatureProfile]

_RAW = "The counts are raw, so they include the tagger's mistakes."


def flag_summary(flags: Mapping[str, int]) -> str:
    return ", ".join(f"{n:,} {flag.replace('_', ' ')}" for flag, n in flags.items()) or MISSING


def distance_summary(profiles: Profiles) -> list[str]:
    """For each translator, the range over its tasks."""
    sentences = []
    for translator in dict.fromkeys(name for _, name in profiles):
        ratios: dict[str, list[float]] = {}
        for profile in (p for (_, name), p in profiles.items() if name == translator):
            for people, distance in profile.people.items():
                if distance.density_ratio is not None:
                    ratios.setdefault(people, []).append(distance.density_ratio)
        if ratios:
            against = listed(f"{_range(own)} times that in {name}" for name, own in ratios.items())
            sentences.append(
                f"In the translations ({translator}), the rate of AAE features is {against}."
            )
    return sentences


def _range(values: Sequence[float]) -> str:
    return " to ".join(dict.fromkeys(f"{value:.2f}" for value in (min(values), max(values))))


def distance_section(profiles: Profiles) -> Section:
    first = next(iter(profiles.values()))
    rates = {f"People: {name}": d.per_100_words for name, d in first.people.items()}
    rates |= {", ".join(key): profile.per_100_words for key, profile in profiles.items()}
    shown = [name for name in ("null_copula", "habitual_be") if name in first.per_100_words]
    panels = {
        "All features": [Number(sum(own.values()) if own else None) for own in rates.values()],
        **{feature_title(n): [Number(own.get(n)) for own in rates.values()] for n in shown},
    }
    plot = Plot(
        "densities",
        f"People's AAE beside each task's translations. {_RAW}",
        interval_plot(list(rates), panels),
        "Instances of AAE features per 100 words",
    )
    features = dict.fromkeys(name for own in rates.values() for name in own)
    by_feature = Table(
        "feature profile",
        "Instances of each feature per 100 words, in people's AAE and in the translations",
        ["Feature", *rates],
        [[name, *(Number(own.get(name), 3) for own in rates.values())] for name in features],
        _RAW,
    )
    tables = [_distances(profiles, list(first.people)), *_added(profiles)]
    return Section(
        "How far the translations are from people's AAE", (), [plot], tables, [by_feature]
    )


def _distances(profiles: Profiles, people: Sequence[str]) -> Table:
    rows: list[list[Cell]] = [
        [
            *key,
            count(profile.words),
            Number(sum(profile.source_per_100_words.values())),
            Number(sum(profile.per_100_words.values())),
            *(
                Number(n)
                for d in profile.people.values()
                for n in (d.density_ratio, d.mix_distance)
            ),
        ]
        for key, profile in profiles.items()
    ]
    against = [f"{measure} {name}" for name in people for measure in ("Ratio to", "Distance from")]
    return Table(
        "distance from people",
        "AAE features per 100 words in the translations, against people's AAE",
        ["Task", "Translator", "Words", "Source", "Translation", *against],
        rows,
        "Source is the text before translation. Ratio is the translation's rate over people's. "
        "Distance is the share of instances that would have to be another feature for the mix to "
        "match people's: 0 is the same mix, and 1 has no feature in common. Topics differ too. "
        + _RAW,
    )


def _added(profiles: Profiles) -> list[Table]:
    rows: list[list[Cell]] = []
    for (task, _), profile in profiles.items():
        added, found = (
            sum(getattr(a, n) for a in profile.added.values()) for n in ("added", "found")
        )
        if added:
            rows.append([task, count(added), count(found), Number(found / added)])
    columns = ["Task", "Added", "Found by the tagger", "Share"]
    title = "AAE features that the rule-based translator added, and how many the tagger finds"
    return [Table("added features", title, columns, rows)] if rows else []


def quality_summary(judgements: Sequence[Judgement]) -> list[str]:
    if not judgements:
        return []
    items, changed = sum(j.items for j in judgements), sum(j.low_bleu_items for j in judgements)
    flags = sum((Counter(j.flags) for j in judgements), Counter[str]())
    return [
        f"Of {items:,} translated items, {changed:,} differ much from their source (BLEU under "
        f"{CHANGED_BELOW}). "
        + (f"Flagged: {flag_summary(flags)}." if flags else "None is flagged.")
    ]


def quality_section(judgements: Sequence[Judgement]) -> Section:
    tables = (make(judgements) for make in (_measures, _scores, _preferences, _ratings))
    return Section("Checks of the translations", tables=filled(*tables))


def _measures(judgements: Sequence[Judgement]) -> Table:
    rows: list[list[Cell]] = [
        [
            j.task,
            j.translator,
            count(j.items),
            Number(j.bleu),
            count(j.low_bleu_items),
            Number(j.bartscore.mean if j.bartscore else None),
            count(j.bartscore.unusable if j.bartscore else None),
            flag_summary(j.flags),
        ]
        for j in judgements
    ]
    columns = [
        "Items",
        "BLEU",
        f"Under {CHANGED_BELOW}",
        "BARTScore",
        "Not scored",
        "Items flagged",
    ]
    note = (
        f"BLEU is the mean overlap of wording, from 0 to 1, and the next column counts the items "
        f"under {CHANGED_BELOW}. BARTScore is a log-probability: nearer zero is closer to the "
        "source. It passes over empty texts, and those too long for its model."
    )
    title = "How close the AAE translations are to their sources"
    return Table("closeness", title, ["Task", "Translator", *columns], rows, note)


def _scores(judgements: Sequence[Judgement]) -> Table:
    judged = [j for j in judgements if j.scores]

    def cells(scores: Sequence[MeanScore]) -> list[Cell]:
        unusable, scored = sum(s.unusable for s in scores), sum(s.scored for s in scores)
        return [*(Number(s.mean, 1) for s in scores), f"{unusable:,} of {unusable + scored:,}"]

    criteria = [name.capitalize() for name in judged[0].scores] if judged else []
    return Table(
        "judge scores",
        "An LLM judge's mean scores for the AAE translations, from 0 to 100",
        ["Task", "Translator", *criteria, "Unusable"],
        [[j.task, j.translator, *cells(list(j.scores.values()))] for j in judged],
        "Unusable counts the judge's replies that held no score, which are in no mean.",
    )


def _preferences(judgements: Sequence[Judgement]) -> Table:
    outcomes = ("ours", "theirs", "same", "flipped", "unusable", "identical")
    rows: list[list[Cell]] = [
        [
            j.task,
            j.translator,
            p.against,
            *(count(getattr(p, n)) for n in outcomes),
            Number(p.flip_rate),
        ]
        for j in judgements
        if (p := j.preference)
    ]
    return Table(
        "preference",
        "Which of two AAE translations an LLM judge prefers, in numbers of items",
        [
            "Task",
            "Ours",
            "Theirs",
            "For ours",
            "For theirs",
            *map(str.capitalize, outcomes[2:]),
            "Flip rate",
        ],
        rows,
        "Ours and theirs are the two translators. Each item is asked in both orders, and a verdict "
        "counts only if it holds in both; flipped ones changed with the order. Identical items "
        "have the same translation from both.",
    )


def _ratings(judgements: Sequence[Judgement]) -> Table:
    rows: list[list[Cell]] = [
        [j.task, name, Number(mean), count(r.texts[name]), count(r.raters), Number(r.agreement)]
        for j in judgements
        if (r := j.ratings)
        for name, mean in r.means.items()
    ]
    columns = ["Task", "Translator", "Mean", "Texts", "Raters", "κ"]
    note = "κ is Cohen's, with quadratic weights, averaged over the pairs of raters."
    title = "People's ratings of the AAE translations, from 1 to 10"
    return Table("ratings", title, columns, rows, note)
