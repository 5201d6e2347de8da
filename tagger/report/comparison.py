"""A comparison of systems as tables and plots."""

import random
from collections.abc import Iterator, Mapping, Sequence

from tagger.corpus.labels.predictions import Prediction
from tagger.features import feature_title
from tagger.report.evaluation import class_weighted
from tagger.report.page import Opening, Plot, Section
from tagger.report.papers import PORWAL
from tagger.report.plots import interval_plot
from tagger.report.tables import MISSING, Cell, Number, Table, count, filled, p_value
from tagger.report.verdict import verdict, why_not_scored
from tagger.report.wording import counted, listed
from tagger.scoring.evaluation import POOLED
from tagger.scoring.scores import WindowScore
from tagger.stats.regression import ALPHA
from tagger.studies.comparison import Comparison

_EXAMPLES_PER_KIND = 4
_REPLY_CHARACTERS = 200
_F1 = "F1 of the positive class"
_PLOT_CAPTION = "Each system's F1 by sentence, where 1 is perfect."


def comparison_opening(comparisons: Sequence[Comparison]) -> Opening:
    systems = dict.fromkeys(system.name for c in comparisons for system in c.systems)
    texts = listed(
        f"the {counted(c.systems[0].scores.texts, 'labelled text')} of {c.task}"
        for c in comparisons
    )
    findings = [sentence for comparison in comparisons for sentence in verdict(comparison)]
    ps = [t.p for c in comparisons for t in (*c.pairs, *c.pooled_pairs) if t.p is not None]
    if ps[1:] and min(ps) < ALPHA:
        findings.append(f"“Better” means p < .05, uncorrected for the {len(ps):,} tests made.")
    findings += dict.fromkeys(sentence for c in comparisons for sentence in why_not_scored(c))
    return Opening(
        f"This report compares how well {listed(systems)} find grammatical features of African "
        f"American English (AAE) in {texts}.",
        findings,
        [PORWAL],
    )


def _scored(comparisons: Sequence[Comparison]) -> Iterator[tuple[str, str, WindowScore]]:
    for comparison in comparisons:
        pooled = [POOLED] if len(comparison.features) > 1 else []
        for feature in (*comparison.features, *pooled):
            for system in comparison.systems:
                scores = system.scores.window.plain
                found = scores.features.get(feature, scores.micro)
                assert isinstance(found, WindowScore)
                yield feature, system.name, found


def comparison_tables(comparisons: Sequence[Comparison]) -> list[Table]:
    scores: list[list[Cell]] = [
        [
            feature,
            system,
            _f1(s),
            class_weighted(s, 2),
            Number(s.auc),
            Number(s.precision),
            Number(s.recall),
            Number(s.negative_class.precision),
            Number(s.negative_class.recall),
            count(s.support),
            count(s.support + s.negative_class.support),
            count(s.unusable),
        ]
        for feature, system, s in _scored(comparisons)
    ]
    pairs: list[list[Cell]] = [
        [
            pair.feature,
            pair.first,
            pair.second,
            Number(pair.f1_difference, 2, pair.f1_difference_interval),
            p_value(pair.p),
            p_value(pair.mcnemar_p),
            count(pair.items),
        ]
        for comparison in comparisons
        for pair in (*comparison.pairs, *comparison.pooled_pairs)
    ]
    unit = " or ".join(dict.fromkeys(c.systems[0].scores.unit for c in comparisons))
    labels = listed(dict.fromkeys(comparison.task for comparison in comparisons))
    trained = dict.fromkeys(s.name for c in comparisons for s in c.systems if s.seen.texts)
    seen = f" Some of the texts were in the training data of {listed(trained)}." if trained else ""
    tables = [
        Table(
            "scores",
            f"How well each system finds AAE features, by sentence, in {labels}",
            [
                "Feature",
                "System",
                "F1",
                "Class-weighted F1",
                "AUC",
                "P+",
                "R+",
                "P-",
                "R-",
                "Positives",
                "Answered",
                "Unusable",
            ],
            scores,
            "P and R are precision and recall, for sentences with (+) and without (-) the feature. "
            "AUC is the area under the ROC curve, for systems that give scores; over all features "
            "it is their mean. "
            f"The intervals resample by {unit}. Unusable replies are in no other column.{seen}",
        ),
        Table(
            "paired tests",
            f"Paired tests of the systems' F1 by sentence, in {labels}",
            ["Feature", "First", "Second", "F1 difference", "p", "McNemar p", "Items"],
            pairs,
            "The difference is the first system's F1 minus the second's, on the items that both "
            f"answered. p is from a permutation test that swaps the two one {unit} at a time; "
            "McNemar's test of accuracy takes items as independent. "
            "Neither is corrected for multiple tests. Where the systems differ on few items, the "
            f"interval is too narrow, so go by p.{seen}",
        ),
        _cost_table(comparisons),
    ]
    return filled(*tables)


def _cost_table(comparisons: Sequence[Comparison]) -> Table:
    rows: list[list[Cell]] = []
    for comparison in comparisons:
        for system in comparison.systems:
            usage = system.usage
            spent: list[float | None] = [None] * 4
            if usage:
                spent[:2] = usage.calls, usage.cached_calls
            if usage and not usage.calls_without_token_counts:
                spent[2:] = usage.prompt_tokens, usage.reply_tokens
            rows.append(
                [comparison.task, system.name, Number(system.seconds, 1), *map(count, spent)]
            )
    columns = [
        "Labels",
        "System",
        "Seconds",
        "Calls",
        "From cache",
        "Prompt tokens",
        "Reply tokens",
    ]
    note = "An LLM's time and tokens are summed over its calls, as they were when first made."
    return Table("cost", "The time and tokens that each system took", columns, rows, note)


def comparison_sections(comparisons: Sequence[Comparison]) -> list[Section]:
    """With several features, one plot has them all, and their own plots follow the tables."""
    by_feature: dict[str, dict[str, WindowScore]] = {}
    for feature, system, score in _scored(comparisons):
        by_feature.setdefault(feature, {})[system] = score
    plots = [_feature_plot(name, scores) for name, scores in by_feature.items() if name != POOLED]
    tables = comparison_tables(comparisons)
    if len(plots) == 1:
        return [Section("Scores", plots=plots, tables=tables)]
    series = {
        system: [_f1(scores.get(system)) for scores in by_feature.values()]
        for system in dict.fromkeys(system for scores in by_feature.values() for system in scores)
    }
    drawing = interval_plot(list(map(feature_title, by_feature)), {_F1: series}, is_score=True)
    overview = Plot("f1", _PLOT_CAPTION, drawing, "F1 on each feature")
    return [Section("Scores", plots=[overview], tables=tables), Section("By feature", plots=plots)]


def _f1(score: WindowScore | None) -> Number:
    return Number(score.f1, 2, score.f1_interval) if score else Number(None)


def _feature_plot(feature: str, scores: Mapping[str, WindowScore]) -> Plot:
    panels = {
        _F1: list(map(_f1, scores.values())),
        "Class-weighted F1": list(map(class_weighted, scores.values())),
    }
    drawing = interval_plot(list(scores), panels, is_score=True)
    return Plot(f"f1 {feature}", _PLOT_CAPTION, drawing, f"F1 on {feature_title(feature)}")


def mistakes_section(predictions: Sequence[Prediction]) -> Section:
    groups: dict[tuple[str, str], dict[str, list[Prediction]]] = {}
    for row in predictions:
        if row.prediction != row.gold and row.experiment is None:
            kinds = {None: "unusable", True: "false positive", False: "false negative"}
            group = groups.setdefault((row.system, row.feature or MISSING), {})
            group.setdefault(kinds[row.prediction], []).append(row)
    tables, drawn = [], f"Up to {_EXAMPLES_PER_KIND} of each kind, drawn at random."
    for number, ((system, feature), by_kind) in enumerate(groups.items(), 1):
        rows = [
            [kind, row.text, (row.reply or "")[:_REPLY_CHARACTERS]]
            for kind, found in sorted(by_kind.items())
            for row in random.Random(0).sample(found, min(len(found), _EXAMPLES_PER_KIND))
        ]
        totals = listed(
            f"{len(found):,} {kind}" if kind == "unusable" else counted(len(found), kind)
            for kind, found in sorted(by_kind.items())
        )
        about = "" if feature == MISSING else f" on {feature_title(feature)}"
        title = f"Where {system} disagrees with the labels{about}: {totals}"
        columns = ["Kind", "Text", "Reply"]
        tables.append(Table(f"examples {number} {system}", title, columns, rows, drawn))
    return Section(
        "Where systems and labels disagree", [] if tables else ["There are none."], details=tables
    )
