"""The usage study as tables and plots."""

from collections.abc import Iterator
from dataclasses import replace

from tagger.features import feature_title
from tagger.report.page import Opening, Plot, Section
from tagger.report.papers import DUNLAP
from tagger.report.plots import interval_plot, shares_plot
from tagger.report.tables import Cell, Number, Table, count, p_value
from tagger.report.usage_subjects import subject_section
from tagger.report.usage_wording import theme_table, wording_tables
from tagger.report.wording import counted, listed, listed_features
from tagger.stats.regression import ALPHA
from tagger.studies.usage.analysis import HUMAN, ReadingSamples, Usage
from tagger.studies.usage.density import DensityTest

_BANDS = ("negative", "neutral", "positive")
_RAW = "The rates are raw, so they include the tagger's mistakes."
_VADER = "VADER was built on mainstream text and misreads some AAE words."


def usage_opening(usage: Usage) -> Opening:
    means = (f"{Number(p.sentiment.mean)} for {name}" for name, p in usage.corpora.items())
    sentiment = f"Mean sentiment, from −1 to 1, is {listed(means, most=None)}."
    return Opening(
        f"This report compares how often people and LLMs ({listed(usage.comparisons)}) use the "
        "grammatical features of African American English (AAE), and what their texts are about.",
        [*(_verdict(usage, model) for model in usage.comparisons), sentiment],
        [DUNLAP],
    )


def _verdict(usage: Usage, model: str) -> str:
    """By the tests per word where there are any, since punctuation moves those per sentence."""
    by_sentence = usage.comparisons[model].features
    by_word = {name: t.per_100_words for name, t in by_sentence.items() if t.per_100_words}
    tests = by_word or by_sentence
    ps = {name: t.resampled_p_holm for name, t in tests.items() if t.resampled_p_holm is not None}
    if not ps:
        return (
            f"{model} cannot be tested against people in a way that allows for speakers' "
            "variation: that needs two or more speakers or documents in each corpus."
        )
    more, less = (
        [name for name, p in ps.items() if p < ALPHA and sign * tests[name].difference > 0]
        for sign in (1, -1)
    )
    found = [
        f"{listed_features(names)} {how}"
        for how, names in (("more often", more), ("less often", less))
        if names
    ]
    basis = f"raw rates per {'word' if by_word else 'sentence'}, resampled Holm p < .05"
    if not found:
        return f"{model} does not clearly differ from people on any feature ({basis})."
    alike = len(ps) - len(more) - len(less)
    rest = f" There is no clear difference on {counted(alike, 'other feature')}." if alike else ""
    return f"{model} uses {', and '.join(found)} than people do ({basis}).{rest}"


def corpora_table(usage: Usage) -> Table:
    rows: list[list[Cell]] = [
        [
            name,
            count(p.sentences),
            count(p.words),
            p.unit,
            count(p.units),
            "; ".join(f"{n:,} {cause}" for cause, n in p.left_out.items()),
        ]
        for name, p in usage.corpora.items()
    ]
    columns = ["Corpus", "Sentences", "Words", "Resampled by", "How many", "Texts left out"]
    note = "Intervals and tests resample the units that are counted here."
    return Table("corpora", "The corpora of people's and models' texts", columns, rows, note)


def _density_numbers(usage: Usage) -> dict[str, list[Number]]:
    return {
        name: [Number(f.per_10k, 1, f.per_10k_interval) for f in profile.features.values()]
        for name, profile in usage.corpora.items()
    }


def _word_numbers(usage: Usage) -> dict[str, list[Number]]:
    return {
        name: [Number(f.per_100_words, 3, f.per_100_words_interval) for f in own.features.values()]
        for name, own in usage.corpora.items()
    }


def _density_plots(usage: Usage) -> Iterator[Plot]:
    features = list(map(feature_title, usage.corpora[HUMAN].features))
    caption = f"People's texts and each model's, on one scale. {_RAW}"
    for name, title, numbers in (
        ("densities", "Sentences with each feature, per 10,000", _density_numbers(usage)),
        ("densities per word", "Instances of each feature per 100 words", _word_numbers(usage)),
    ):
        if any(number.value is not None for own in numbers.values() for number in own):
            yield Plot(name, caption, interval_plot(features, numbers, same_scale=True), title)


def density_tables(usage: Usage) -> list[Table]:
    tests = [(m, f, t) for m, own in usage.comparisons.items() for f, t in own.features.items()]
    word_tests = [(m, f, t.per_100_words) for m, f, t in tests if t.per_100_words]
    return [
        _rate_table(
            usage,
            "densities",
            "Sentences with each AAE feature per 10,000",
            _density_numbers(usage),
        ),
        _with_lengths(usage, _test_table(usage, "density tests", "10,000 sentences", tests, 1)),
        _rate_table(
            usage,
            "densities per word",
            "Instances of each AAE feature per 100 words",
            _word_numbers(usage),
        ),
        _test_table(usage, "density tests per word", "100 words", word_tests, 3),
    ]


def _with_lengths(usage: Usage, table: Table) -> Table:
    means = (f"{c.words / c.sentences:.1f} in {name}" for name, c in usage.corpora.items())
    lengths = f"They also rise with the words per sentence, which average {listed(means)}."
    return replace(table, note=f"{table.note} {lengths}")


def _rate_table(usage: Usage, name: str, title: str, numbers: dict[str, list[Number]]) -> Table:
    rows = [list(row) for row in zip(usage.corpora[HUMAN].features, *numbers.values(), strict=True)]
    return Table(name, f"{title}, in people's and models' texts", ["Feature", *numbers], rows, _RAW)


def _test_table(
    usage: Usage, name: str, per: str, tests: list[tuple[str, str, DensityTest]], digits: int
) -> Table:
    rows: list[list[Cell]] = [
        [
            model,
            feature,
            Number(t.difference, digits, t.interval),
            t.test,
            p_value(t.p),
            p_value(t.p_holm),
            Number(t.difference if t.resampled_interval else None, digits, t.resampled_interval),
            p_value(t.resampled_p_holm),
        ]
        for model, feature, t in tests
    ]
    columns = [
        "Corpus",
        "Feature",
        "Difference",
        "Test",
        "p",
        "Holm p",
        "Resampled",
        "Resampled Holm p",
    ]
    units = " or ".join(dict.fromkeys(corpus.unit for corpus in usage.corpora.values()))
    note = (
        f"The first test takes {per.split()[-1]} as independent, so its p can be far too small. "
        f"The resampled columns allow for the variation by {units}, and are the ones to trust. "
        f"Holm's correction is over features. {_RAW}"
    )
    return Table(
        name, f"A model's rate of each AAE feature minus people's, per {per}", columns, rows, note
    )


def sentiment_table(usage: Usage) -> Table:
    rows: list[list[Cell]] = [
        [name, *(Number(getattr(profile.sentiment, key), 3) for key in ("mean", *_BANDS))]
        for name, profile in usage.corpora.items()
    ]
    columns = ["Corpus", "Mean", "Below -0.5", "Between", "Above 0.5"]
    note = f"The mean score, from −1 to 1, and the shares of sentences in three bands. {_VADER}"
    return Table("sentiment", "Sentiment per sentence, by VADER", columns, rows, note)


def usage_sections(usage: Usage, samples: ReadingSamples) -> list[Section]:
    corpora = usage.corpora
    shares = {band: [getattr(p.sentiment, band) for p in corpora.values()] for band in _BANDS}
    return [
        Section("Corpora", tables=[corpora_table(usage)]),
        Section(
            "Densities",
            plots=list(_density_plots(usage)),
            tables=density_tables(usage),
            details=[
                _examples(
                    "feature",
                    {n: {f: d.examples for f, d in p.features.items()} for n, p in corpora.items()},
                )
            ],
        ),
        subject_section(usage),
        Section(
            "Sentiment",
            plots=[
                Plot(
                    "sentiment",
                    f"Negative is below −0.5, and positive above 0.5. {_VADER}",
                    shares_plot(list(corpora), shares),
                    "Shares of sentences by sentiment",
                )
            ],
            tables=[sentiment_table(usage)],
            details=[
                _examples("sentiment", {n: dict(p.sentiment.examples) for n, p in corpora.items()})
            ],
        ),
        Section(
            "Themes",
            tables=[theme_table(usage)],
            details=[
                _examples(
                    "theme",
                    {n: {k: t.examples for k, t in p.themes.items()} for n, p in corpora.items()},
                )
            ],
        ),
        Section("Wording", details=list(wording_tables(usage))),
        *_stability_sections(usage),
        Section(
            "Reading samples",
            ["Up to 10 interviews and 250 short texts of each corpus, drawn at random."],
            details=[
                Table(
                    f"reading {number} {name}",
                    f"Texts drawn at random from the corpus {name}",
                    ["From", "Text"],
                    sample,
                )
                for number, (name, sample) in enumerate(samples.items(), 1)
            ],
        ),
    ]


def _examples(what: str, by_corpus: dict[str, dict[str, list[str]]]) -> Table:
    rows = [
        [key, corpus, text]
        for key in by_corpus[HUMAN]
        for corpus, examples in by_corpus.items()
        for text in examples[key]
    ]
    return Table(
        f"{what} examples",
        f"Sentences for each {what}, drawn at random from each corpus",
        [what.title(), "Corpus", "Sentence"],
        rows,
    )


def _stability_sections(usage: Usage) -> Iterator[Section]:
    if usage.stability:
        ranges = [
            Number(s.mean, 3, (min(s.samples), max(s.samples))) for s in usage.stability.values()
        ]
        drawing = interval_plot(
            list(map(feature_title, usage.stability)),
            {"Instances per 100 words": ranges},
            intervals="the samples' ranges",
        )
        plot = Plot(
            "stability",
            f"Dots are the samples' means. {_RAW}",
            drawing,
            "People's rates in ten random samples",
        )
        yield Section("Stability", plots=[plot], details=[_stability_table(usage)])


def _stability_table(usage: Usage) -> Table:
    rows: list[list[Cell]] = [
        [
            feature,
            count(s.sample_size),
            *(Number(v, 3) for v in (s.mean, s.sd, min(s.samples), max(s.samples))),
        ]
        for feature, s in usage.stability.items()
    ]
    columns = ["Feature", "Sentences per sample", "Mean", "SD", "Lowest", "Highest"]
    title = "Instances per 100 words in ten random samples of people's sentences"
    return Table("stability", title, columns, rows, _RAW)
