"""Bias analyses as sentences, tables and plots."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tagger.features import feature_title
from tagger.report.page import Opening, Plot, Section
from tagger.report.papers import PORWAL
from tagger.report.plots import interval_plot, shuffle_plot
from tagger.report.tables import MISSING, Cell, Number, Table, count, p_value
from tagger.report.wording import counted, listed
from tagger.stats.regression import ALPHA, Effect
from tagger.studies.bias.analysis import BiasAnalysis
from tagger.studies.bias.order import Factor

_MOST_IN_SUMMARY = 8


def label(analysis: BiasAnalysis) -> str:
    return f"{analysis.system}, {analysis.feature}" if analysis.feature else analysis.system


def _subject(analysis: BiasAnalysis) -> str:
    return analysis.system + (f" on {feature_title(analysis.feature)}" if analysis.feature else "")


def _effects(analysis: BiasAnalysis) -> dict[str, Effect]:
    published = analysis.recency_published
    effects = {
        # Its own p and interval test β against zero, which is not its value without recency.
        "Recency, as published": replace(published, p=published.shuffled_p, interval=None),
        "Lag model": analysis.recency_lag,
        "Formality": analysis.formality,
        "Other features": analysis.other_features,
    }
    return effects | ({"Random orders": analysis.random_orders} if analysis.random_orders else {})


def _tests(analysis: BiasAnalysis) -> dict[str, Effect | Factor]:
    order = analysis.example_order
    varied = {"Example order": order.example_order, "Batch size": order.batch_size} if order else {}
    return {**_effects(analysis), **varied}


def _beta(effect: Effect) -> Number:
    return Number(effect.beta, 2, effect.interval)


def findings(analysis: BiasAnalysis) -> list[str]:
    return [f"{name}: {test.summary}" for name, test in _tests(analysis).items()]


def bias_opening(analyses: Sequence[BiasAnalysis]) -> Opening:
    systems = listed(dict.fromkeys(analysis.system for analysis in analyses))
    return Opening(
        "This report tests whether anything but a sentence's grammar moves the answers of "
        f"{systems} about features of African American English (AAE): the answers just before, "
        "an informal style, or another feature in the sentence.",
        bias_summary(analyses),
        [PORWAL],
    )


def bias_summary(analyses: Sequence[BiasAnalysis]) -> list[str]:
    """How many tests found something, and what the clearest of them found."""
    tests = [(analysis, test) for analysis in analyses for test in _tests(analysis).values()]
    made = [(test.p, f"{_subject(a)}: {test.summary}") for a, test in tests if test.p is not None]
    if not made:
        return ["No test of bias could be made on these answers. The reasons are given below."]
    found = [sentence for p, sentence in sorted(made) if p < ALPHA]
    total = f"Of {counted(len(made), 'test')} of bias, {len(found) or 'none'} found an effect"
    total += " (p < .05, not corrected for their number)."
    if len(made) < len(tests):
        total += f" Another {len(tests) - len(made)} could not be made on these answers."
    if len(found) > _MOST_IN_SUMMARY:
        total += f" These {_MOST_IN_SUMMARY} have the smallest p."
    return [total, *found[:_MOST_IN_SUMMARY]]


def effects_table(analysis: BiasAnalysis, name: str = "effects") -> Table:
    rows: list[list[Cell]] = [
        [
            test,
            _beta(effect),
            p_value(effect.p),
            Number(effect.controls.get("gold")),
            Number(effect.pseudo_r2),
            count(effect.rows),
            effect.method or MISSING,
        ]
        for test, effect in _effects(analysis).items()
    ]
    columns = ["Test", "β [95%]", "p", "Gold β", "Pseudo-R²", "Rows", "Fit"]
    title = f"Tests of bias in the answers of {_subject(analysis)}"
    return Table(name, title, columns, rows, " ".join(_effects_notes(analysis)))


def _effects_notes(analysis: BiasAnalysis) -> Iterator[str]:
    yield (
        "β is the change in the log-odds of a positive answer with the earlier answers (recency, "
        "lag), an informal sentence, or another AAE feature; gold β is that of the true label."
    )
    if shuffled := analysis.recency_published.shuffled_interval:
        yield (
            "The published recency β is far from zero even without recency, so its p compares it "
            f"with shuffled rows, 95% of which give {shuffled[0]:.2f} to {shuffled[1]:.2f}."
        )
    if analysis.recency_lag.beta is not None:
        yield (
            "The lag model's p compares it with other random orders."
            if analysis.order_is_random
            else "The order is not known to be random, so a lag effect is only an association."
        )
    if analysis.random_orders and analysis.random_orders.beta is not None:
        yield "For random orders, β is a change in probability."
    flag, agreement = analysis.formality.flag, analysis.formality.agreement
    yield f"The informal flag is the {flag} one" + (
        f"; given and computed agree on {agreement.share:.0%} (κ {Number(agreement.kappa)})."
        if agreement
        else "."
    )
    if analysis.unusable:
        yield f"Unusable replies ({analysis.unusable:,}) are left out."


def detail_tables(analysis: BiasAnalysis, prefix: str = "") -> Iterator[Table]:
    if order := analysis.example_order:
        yield Table(
            f"{prefix} order experiments",
            f"Answers of {_subject(analysis)}, by the order of the examples and the batch size",
            [
                "Examples",
                "Batch",
                "Runs",
                "Class-weighted F1",
                "SD over runs",
                "Positive answers",
                "Unusable",
            ],
            [
                [
                    c.example_order or MISSING,
                    count(c.batch_size),
                    count(c.runs),
                    Number(c.class_weighted_f1),
                    Number(c.class_weighted_f1_sd),
                    Number(c.positive_rate),
                    count(c.unusable),
                ]
                for c in order.conditions
            ],
            "Every row has the same sentences. F1 is the mean over the runs, and positive answers "
            f"are a share of the usable ones. {order.example_order.summary} "
            f"{order.batch_size.summary}",
        )
    if analysis.other_features.by_feature:
        yield Table(
            f"{prefix} other features",
            f"False positives of {_subject(analysis)}, by the other features in the sentence",
            ["Other feature", "Negative sentences", "False positives", "β", "p", "Holm p"],
            [
                [
                    f.feature,
                    count(f.sentences),
                    count(f.false_positives),
                    Number(f.beta),
                    p_value(f.p),
                    p_value(f.p_holm),
                ]
                for f in analysis.other_features.by_feature
            ],
            "Among sentences whose label is negative, β is the change in the log-odds of a false "
            "positive where a tagger finds the other feature, at equal length. Holm p is corrected "
            "for the number of features.",
        )


def bias_listing(analyses: Sequence[BiasAnalysis]) -> list[Table | str]:
    parts: list[Table | str] = []
    for analysis in analyses:
        parts += [effects_table(analysis), *detail_tables(analysis), *findings(analysis), ""]
    return parts


def bias_sections(analyses: Sequence[BiasAnalysis]) -> list[Section]:
    sections = [Section("Biases", plots=list(_plots(analyses)))]
    for number, analysis in enumerate(analyses, 1):
        prefix = f"bias {number} {label(analysis)}"
        sections.append(
            Section(
                _subject(analysis),
                findings(analysis),
                tables=[effects_table(analysis, prefix)],
                details=list(detail_tables(analysis, prefix)),
                is_subsection=True,
            )
        )
    return sections


def _plots(analyses: Sequence[BiasAnalysis]) -> Iterator[Plot]:
    panels = {
        "Lag β": [_beta(a.recency_lag) for a in analyses],
        "Formality β": [_beta(a.formality) for a in analyses],
        "Other-feature β": [_beta(a.other_features) for a in analyses],
    }
    yield Plot(
        "coefficients",
        "The change in the log-odds of a positive answer after positive answers, in an informal "
        "sentence, and beside another AAE feature. Zero is no effect.",
        interval_plot([_subject(a) for a in analyses], panels),
        "What moves a system's answers",
    )
    shuffled = {
        _subject(a): (a.recency_published.shuffled_betas, a.recency_published.beta)
        for a in analyses
        if a.recency_published.beta is not None
    }
    if shuffled:
        yield Plot(
            "shuffled recency",
            "The published regressor is computed from the answer itself, so β is far from zero "
            "even when shuffling has removed any order.",
            shuffle_plot(shuffled),
            "The published recency β against shuffled rows",
        )
