import json

import pytest
from scipy import stats
from statsmodels.stats.proportion import proportion_confint, proportions_ztest

from tagger.stats.proportions import two_proportions

# Dunlap and McCoy's sentences per 10,000, for a model and for people, with the corpora's sizes.
INTERVIEWS = [
    (11.443, 29.661),
    (633.468, 354.651),
    (0.102, 11.443),
    (0.715, 85.230),
    (22.580, 514.858),
    (0.817, 3.662),
    (0.204, 25.908),
]
TWEETS = [
    (87.853, 44.115),
    (254.841, 254.637),
    (3.262, 13.505),
    (116.256, 242.332),
    (204.953, 249.835),
    (0.562, 1.125),
    (1.069, 2.176),
]
PAPER = [
    [(round(rate * size / 10_000), size) for rate, size in zip(rates, sizes, strict=True)]
    for table, sizes in ((INTERVIEWS, (97_874, 109_234)), (TWEETS, (177_797, 133_288)))
    for rates in table
]


@pytest.mark.parametrize(("model", "people"), PAPER)
def test_the_papers_counts_give_the_libraries_tests_and_intervals(model, people):
    found = two_proportions(model, people)
    assert found.test == "chi-squared"
    assert found.p == pytest.approx(
        proportions_ztest(*zip(model, people, strict=True))[1], rel=1e-6
    )
    # Newcombe's interval, built from each side's Wilson interval.
    (a, (a_low, a_high)), (b, (b_low, b_high)) = (
        (k / n, proportion_confint(k, n, method="wilson")) for k, n in (model, people)
    )
    low, high = (
        a - b - abs(complex(a - a_low, b_high - b)),
        a - b + abs(complex(a_high - a, b - b_low)),
    )
    assert found.interval == pytest.approx((low, high))


def test_fishers_test_takes_over_where_an_expected_count_is_under_five():
    assert two_proportions((1, 1000), (9, 1000)).test == "chi-squared"
    sparse = two_proportions((1, 1000), (8, 1000))
    assert (sparse.test, sparse.p) == ("fisher", stats.fisher_exact([[1, 999], [8, 992]]).pvalue)
    assert two_proportions((0, 50), (0, 70)).p == 1


def corpus(unit, texts_by_name):
    def spans(text):
        start = text.find("ain't")
        return [{"feature": "aint", "start": start, "end": start + 5}] if start >= 0 else []

    return [
        {unit: name, "text": text, "spans": spans(text)}
        for name, texts in texts_by_name.items()
        for text in texts
    ]


def test_usage_compares_people_with_a_model(cli, write, tmp_path, page):
    people = {
        "a": ["I just ain't going."] * 30 + ["He ain't sad."] * 10,
        "b": ["I walked home."] * 40,
        "c": ["He left."] * 40,
    }
    model = {
        name: ["I love giving back to my <b>church</b>!", "I ain't done."] + ["Wonderful day."] * 38
        for name in "xyz"
    }
    human, generated = (
        write("h.jsonl", corpus("speaker", people)),
        write("g.jsonl", corpus("document", model)),
    )
    found = cli(
        "usage", "--human", human, "--generated", f"m={generated}", "--json", "-o", tmp_path / "out"
    ).json

    aint = found["comparisons"]["m"]["features"]["aint"]
    assert aint["difference"] == pytest.approx(10_000 * (3 - 40) / 120)
    assert aint["p_holm"] < 0.001 and aint["resampled_p"] > 0.05  # one speaker holds every instance
    assert found["comparisons"]["m"]["features"]["finna"]["p"] == 1
    subjects = found["subjects"]["aint"]
    assert list(subjects) == ["i", "he"]
    assert (subjects["i"]["human"]["rate"], subjects["i"]["m"]["rate"]) == (30 / 70, 3 / 6)
    assert subjects["he"]["m"]["test"] is None
    profile = found["corpora"]["m"]
    assert (
        profile["sentiment"]["positive"] > 0.9 > found["corpora"]["human"]["sentiment"]["positive"]
    )
    assert (
        profile["themes"]["giving back"]["documents"],
        profile["themes"]["sport"]["sentences"],
    ) == (3, 0)
    assert found["comparisons"]["m"]["repeated_phrases"][0]["documents"] == 3
    assert found["comparisons"]["m"]["distinctive_words"][0]["word"] in ("wonderful", "day")
    assert len(found["stability"]["aint"]["samples"]) == 10

    page.goto((tmp_path / "out/report.html").as_uri())
    assert page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True] * 5
    assert (
        "<b>church</b>" in page.locator("main").text_content()
        and not page.locator("main b").count()
    )


@pytest.mark.slow
def test_twitteraae_files_are_filtered_and_sampled(cli, write):
    lines = [
        [
            str(n),
            '"Mon Jan 01"',
            f"u{n}",
            "[0, 0]",
            '"0"',
            json.dumps(f"me &amp; tweet{n}\nain’t here"),
            str(share),
            "0",
            "0",
            "0",
        ]
        for n, share in enumerate([0.9, 0.5] * 10)
    ]
    tweets = write("twitteraae_all", "".join("\t".join(cells) + "\n" for cells in lines))
    assert cli("tag", tweets).records[0]["text"] == "me & tweet0\nain’t here"
    arguments = [
        "usage",
        "--human",
        tweets,
        "--generated",
        f"m={write('g.csv', 'out,x' + chr(10) + 'Hello there.,1')}#out",
        "--json",
    ]
    assert cli(*arguments).json["corpora"]["human"]["units"] == 10
    assert (
        cli(*arguments, "--tweets", 4, "--min-proportion", 0.4).json["corpora"]["human"]["units"]
        == 4
    )
    assert cli(*arguments, "--tweets", 4).json == cli(*arguments, "--tweets", 4).json


def test_an_empty_corpus_and_a_nameless_one_get_a_message(cli, write, transcript):
    assert (
        "no text with a word"
        in cli("usage", "--human", transcript, "--generated", f"m={write('e.txt', '')}").message
    )
    assert (
        "expected NAME=INPUT"
        in cli("usage", "--human", transcript, "--generated", transcript).message
    )
