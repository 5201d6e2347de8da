"""The subjects that each feature takes in the usage study."""

from tagger.features import feature_title
from tagger.report.page import Plot, Section
from tagger.report.plots import interval_plot
from tagger.report.tables import Cell, Number, Table, count, p_value
from tagger.stats.proportions import Difference
from tagger.studies.usage.analysis import HUMAN, Usage
from tagger.studies.usage.subjects import SubjectRate


def _difference(test: Difference | None) -> Number:
    return Number(test.difference, 4, test.interval) if test else Number(None)


def _minus_people(model: SubjectRate, people: SubjectRate) -> Number:
    """A rate of 0 has no test, but its distance from people's is known."""
    if model.rate is None or people.rate is None:
        return Number(None)
    return Number(model.rate - people.rate, 4, model.test.interval if model.test else None)


def subject_section(usage: Usage) -> Section:
    models, plots, tables = list(usage.comparisons), [], []
    for feature, by_subject in usage.subjects.items():
        if not by_subject:
            continue
        rows: list[list[Cell]] = [
            [
                subject,
                corpus,
                count(r.instances),
                count(r.occurrences),
                Number(r.rate, 4),
                _difference(r.test),
                p_value(r.test.p if r.test else None),
                "".join(r.examples),
            ]
            for subject, by_corpus in by_subject.items()
            for corpus, r in by_corpus.items()
        ]
        columns = [
            "Subject",
            "Corpus",
            "Instances",
            "Occurrences",
            "Rate",
            "Minus people",
            "p",
            "Example",
        ]
        title = f"The rate of {feature_title(feature)} after each subject"
        note = (
            "The rate is instances per occurrence of the subject, raw from the tagger. Minus "
            "people is a model's rate less people's, and is not tested where the model has no "
            "instance. p takes occurrences as independent, and is not corrected for multiple tests."
        )
        tables.append(Table(f"subjects {feature}", title, columns, rows, note))
        series = {
            model: [_minus_people(rates[model], rates[HUMAN]) for rates in by_subject.values()]
            for model in models
        }
        plots.append(
            Plot(
                f"subjects {feature}",
                "Left of zero, a model uses the feature less than people do after this subject. "
                "There is no estimate where the subject is not in the model's texts.",
                interval_plot(
                    list(by_subject), {"Instances per occurrence, model minus people": series}
                ),
                title,
            )
        )
    finding = (
        "The ten subjects with which people use each feature most."
        if tables
        else "People's corpus has no instance with a subject."
    )
    return Section("Subjects", [finding], plots, details=tables)
