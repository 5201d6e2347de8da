from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from recency_simulation import simulated_runs

import tagger
from tagger.corpus.labels.predictions import Prediction, read_predictions
from tagger.corpus.selection import Selection
from tagger.stats.regression import fit_logit
from tagger.studies.bias.formality import formality, is_informal
from tagger.studies.bias.order import example_order, random_orders
from tagger.studies.bias.other_features import other_features
from tagger.studies.bias.recency import lag_model, lagged_share, published_recency


def row(prediction, gold=False, text="t", **more):
    return Prediction("s", "habitual_be", text, gold, prediction, **more)


def test_the_lag_stays_inside_a_batch_and_skips_unusable_answers():
    answers = [
        (True, "a"),
        (None, "a"),
        (False, "a"),
        (False, "a"),
        (False, "a"),
        (True, "b"),
        (False, "b"),
    ]
    shares = lagged_share([row(answer, batch=batch) for answer, batch in answers], window=3)
    np.testing.assert_allclose(shares, [np.nan, 1, 1, 0.5, 0, np.nan, 1])


@pytest.mark.slow
def test_the_lag_test_keeps_its_level_where_the_published_one_does_not():
    runs = [simulated_runs(np.random.default_rng(seed)) for seed in range(1200)]
    assert (
        0.03
        <= np.mean([lag_model(rows, 5, is_random=True).is_significant for rows in runs])
        <= 0.07
    )
    published = published_recency(runs[0], shuffles=40)
    assert published.p < 0.001 and "no evidence" in published.summary


def test_answers_that_were_given_alone_are_not_said_to_sway_each_other():
    rows = [row(i % 50 < 10, i % 3 == 0) for i in range(200)]
    alone = [replace(one, batch=str(i)) for i, one in enumerate(rows)]
    assert "an association with row order" in published_recency(rows, 40).summary
    assert "earlier answers cannot be the cause" in published_recency(alone, 40).summary


def test_a_planted_effect_is_recovered_and_called_recency_only_in_random_order():
    rows = simulated_runs(np.random.default_rng(0), items=3000, recency=1.5)
    effect = lag_model(rows, 5, is_random=True)
    assert effect.interval[0] < 1.5 < effect.interval[1] and effect.p < 0.01
    assert "recency" in effect.summary
    assert "recency" not in lag_model(rows, 5, is_random=False).summary


def test_item_effects_find_a_planted_effect_and_seldom_one_that_is_not_there():
    def test(seed, recency):
        rng = np.random.default_rng(seed)
        return random_orders(
            simulated_runs(rng, items=60, runs=8, item_spread=1.5, recency=recency), 5
        )

    assert sum(test(seed, 0).is_significant for seed in range(60)) <= 7
    assert test(0, 3).beta > 0 and test(0, 3).summary.startswith("Recency")


def test_under_separation_the_fit_is_firths():
    # For a 2×2 table, Firth's estimate is the log odds ratio with a half added to each cell.
    effect = fit_logit([1] * 10 + [1] * 5 + [0] * 15, [1] * 10 + [0] * 20, "x", {})
    assert effect.method == "firth"
    assert effect.beta == pytest.approx(np.log((10.5 / 0.5) / (5.5 / 15.5)), abs=1e-4)
    assert 0 < effect.interval[0] < effect.beta < effect.interval[1] and effect.p < 0.001


@pytest.mark.parametrize(
    ("outcome", "regressor", "cause"),
    [
        ([0, 1] * 4, [0, 0, 1, 1] * 2, "too few"),
        ([1] * 40, [0, 1] * 20, "every answer is the same"),
        ([0, 1] * 20, [1] * 40, "x is the same in every row"),
        ([0, 1] * 20, [0, 0, 1, 1] * 10, "cannot be told apart from gold"),
    ],
)
def test_what_cannot_be_fitted_gets_a_message_and_no_number(outcome, regressor, cause):
    effect = fit_logit(outcome, regressor, "x", {"gold": ([0, 0, 1, 1] * 10)[: len(outcome)]})
    assert (effect.beta, effect.p) == (None, None) and cause in effect.summary


def test_formality_uses_the_given_flag_and_reports_agreement():
    assert [is_informal(t) for t in ("I- I went.", "Didn't go there.", "I went there.")] == [
        True,
        True,
        False,
    ]
    rows = [row(n % 10 < 8, text="I- I went.", informal=True) for n in range(40)]
    rows += [
        row(n % 10 < 2, text="I- I went." if n < 8 else "I went.", informal=False)
        for n in range(40)
    ]
    found = formality(rows)
    assert (found.flag, found.agreement.share) == ("given", 0.9)
    assert found.beta == pytest.approx(np.log(16), abs=1e-4)
    assert formality(rows, computed=True).flag == "computed"


def test_other_features_look_at_negatives_and_ignore_the_target():
    rows = [row(n % 10 < 7, text="with") for n in range(30)] + [
        row(n % 10 < 1, text="bare") for n in range(30)
    ]
    rows += [row(True, gold=True, text="bare")] * 30
    found = other_features(rows, "habitual_be", {"with": {"aint"}, "bare": {"habitual_be"}})
    assert (found.false_positive_rate_with, found.false_positive_rate_without) == (0.7, 0.1)
    assert found.p < 0.001 and [f.feature for f in found.by_feature] == ["aint"]


def test_example_order_is_tested_within_items():
    base = [
        row(n % 2 == 0, n % 2 == 0, f"t{n}", example_order="alternating", run=str(run))
        for n in range(20)
        for run in range(2)
    ]
    swayed = [replace(r, prediction=True, example_order="negatives_first") for r in base]
    found = example_order(base + swayed)
    assert found.example_order.p < 0.01 and found.batch_size.p is None
    assert [(c.runs, c.positive_rate) for c in found.conditions] == [(2, 0.5), (2, 1.0)]
    assert (
        example_order(base + [replace(r, example_order="random") for r in base]).example_order.p
        == 1
    )


def test_the_papers_figures_come_out_of_its_files(cli, real_data):
    recency = cli(
        "bias", real_data / "porwal/negation_llama_zero.csv", "--json", "--shuffles", 60
    ).json
    published = recency["recency_published"]
    figures = published["beta"], published["controls"]["gold"], published["pseudo_r2"]
    assert figures == pytest.approx((-4.88, 2.17, 0.28), abs=0.006)
    assert (recency["recency_lag"]["beta"], recency["recency_lag"]["p"]) == pytest.approx(
        (0.34, 0.65), abs=0.01
    )
    found = cli(
        "bias", real_data / "porwal/formality_negation_gpt_few.csv", "--json", "--shuffles", 40
    ).json
    assert (found["formality"]["beta"], found["formality"]["p"]) == pytest.approx(
        (0.89, 0.02), abs=0.006
    )


def answers(runs=1):
    """Sixty items in batches of ten, in which one speaker has every other row."""
    rng = np.random.default_rng(0)
    return pd.DataFrame(
        {
            "text": f"Text {item}.",
            "gold": item % 2,
            "prediction": int(rng.random() < 0.3 + 0.4 * (item % 2)),
            "speaker": ["Ann", "Bea"][place % 2],
            "run": run,
            "batch": place // 10,
            "position": place % 10,
        }
        for run in range(runs)
        for place, item in enumerate(rng.permutation(60))
    )


class NoTags:
    features = ("aint",)

    def tag(self, texts):
        return map(tagger.Result, texts)


def bias_of(data, **options):
    return tagger.bias(
        data, feature="habitual_be", shuffles=40, model=NoTags(), **options
    ).to_dict()


def test_rows_that_were_not_neighbours_are_not_tested_for_recency():
    rows = answers()
    stretch = bias_of(rows, where="batch>=2")
    assert stretch["rows"] == 40 and stretch["recency_lag"]["beta"] is not None
    assert stretch["recency_lag"] == bias_of(rows[20:])["recency_lag"]
    for data, where in [
        (rows, "speaker=Ann"),
        (rows, "batch=0,2,4"),
        (rows.sort_values("speaker"), "speaker=Ann"),
    ]:
        found = bias_of(data, where=where, random_order=True)
        assert found["rows"] == 30
        for test in ("recency_lag", "recency_published"):
            assert found[test]["beta"] is None and "one after another" in found[test]["summary"]


def test_the_random_orders_test_needs_whole_runs_too():
    rows = answers(runs=4).assign(experiment="random_order", item_order="random")
    assert bias_of(rows, where="run=0,3")["random_orders"]["beta"] is not None
    assert "one after another" in bias_of(rows, where="speaker=Ann")["random_orders"]["summary"]


def test_predictions_are_read_from_any_table(tmp_path, write):
    rows, book = answers().rename(columns={"text": "body"}), tmp_path / "a.xlsx"
    with pd.ExcelWriter(book) as sheets:
        rows[:5].to_excel(sheets, sheet_name="pilot", index=False)
        rows.to_excel(sheets, sheet_name="main", index=False)
    rows.to_parquet(tmp_path / "a.parquet")
    lines = write("a.log", rows.to_json(orient="records", lines=True))
    plain = read_predictions(write("a.csv", answers().to_csv(index=False)))
    assert len(plain) == 60
    for path, options in [
        (book, {"sheet": "main"}),
        (tmp_path / "a.parquet", {}),
        (lines, {"format": "jsonl"}),
    ]:
        assert read_predictions(path, Selection(text_column="body", **options)) == plain


def test_the_command_filters_by_metadata_and_skips_bad_rows(cli, write):
    table = answers().to_csv(index=False)
    bias = ["bias", write("aint.csv", table), "--shuffles", 40, "-m", f"{__name__}:NoTags"]
    people = ["--metadata", write("people.csv", "speaker,age\nAnn,70\nBea,20\n")]
    assert cli(*bias, *people, "--where", "age>30", "--json").json["rows"] == 30
    assert "add a --where condition" in cli(*bias, *people).message
    assert "--tier has no effect" in cli(*bias, "--tier", "Ann").err
    write("aint.csv", table.replace("Text 7.,1", "Text 7.,perhaps"))
    assert "gold must be 0 or 1" in cli(*bias).message
    found = cli(*bias, "--skip-bad-records", "--json").json
    assert (found["rows"], found["recency_lag"]["beta"]) == (59, None)
    assert "skipped 1 bad record" in found["warnings"][0]
