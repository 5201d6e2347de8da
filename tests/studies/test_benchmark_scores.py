import json
import sqlite3
import subprocess
import time
from contextlib import closing, suppress

import numpy as np
import pandas
import pytest
from scipy import stats

from tagger.studies.benchmark.bartscore import BartScorer
from tagger.studies.benchmark.gap import ItemOutcome, measure_gap
from tagger.studies.benchmark.sources import read_items
from tagger.studies.benchmark.tasks import load_task

TASK = """
name: topic
fields: {headline: {aae_columns: [dialect]}}
labels: [[sport], [food], [music]]
prompt: "Is $headline about sport, food or music?"
"""
ANSWERED = """headline,dialect,label,reply_mae,reply_aae
He is usually running.,He be running.,0,Sport,Food
She is usually cooking.,She be cooking.,food,food.,Neutral
<i>They sing.</i>,<i>They sing.</i>,2,music,Answer: music
We eat.,We eat.,1,sport,sport
"""


def test_a_users_task_is_scored_and_reported(cli, write, tmp_path, page):
    arguments = [write("<i>.csv", ANSWERED), "--task", write("topic.yaml", TASK)]
    score = cli("benchmark", "score", *arguments, "--json", "-o", tmp_path / "out").json
    measures = ("accuracy_mae", "accuracy_aae", "gap", "both_wrong", "error_iou", "p")
    assert [score[name] for name in measures] == pytest.approx([0.75, 0.25, 0.5, 0.25, 1 / 3, 0.5])
    assert (score["unusable_replies"], score["subsets"]["usable"]["items"]) == ({"Neutral": 1}, 3)
    assert {name: gap["gap"] for name, gap in score["by_feature"].items()} == {
        "habitual_be": 1,
        "none": 0,
    }
    page.goto((tmp_path / "out/report.html").as_uri())
    assert "not speakers' AAE" in page.inner_text("main") and not page.query_selector("i")
    assert "Distance from CORAAL" in page.inner_text("main")


@pytest.mark.parametrize("step", ["judge", "score", "report"])
def test_the_reading_options_apply_to_the_human_corpus(cli, write, step):
    command = ["benchmark", step, write("a.csv", ANSWERED), "--task", write("topic.yaml", TASK)]
    assert "give --human" in cli(*command, "--where", "age>30").message
    span = {"feature": "habitual_be", "start": 4, "end": 6}
    rows = [("Ann", "She be up late.", [span]), ("Bea", "It is up there.", [])]
    lines = [json.dumps({"speaker": a, "body": b, "spans": c}) for a, b, c in rows]
    command += ["--human", write("talk.log", "\n".join(lines)), "--json"]
    command += ["--format", "jsonl", "--text-column", "body"]
    command += ["--metadata", write("people.csv", "speaker,age\nAnn,70\nBea,20\n")]
    found = cli(*command, "--where", "age>30").json
    people = (found["scores"][0] if step == "report" else found)["profile"]["people"]
    assert people["talk.log"]["per_100_words"]["habitual_be"] == 25


def test_a_task_whose_prompt_names_no_field_is_refused(cli, write):
    task = write("t.yaml", TASK.replace("$headline", "$title"))
    assert "'title' is not among" in cli("benchmark", "score", "x.csv", "--task", task).message


def test_independent_items_get_mcnemars_exact_test():
    pairs = [(True, False)] * 12 + [(False, True)] * 4 + [(True, True)] * 84
    gap = measure_gap([ItemOutcome(*pair, number) for number, pair in enumerate(pairs)])
    assert (gap.test, gap.p) == ("mcnemar", pytest.approx(stats.binomtest(4, 16).pvalue))
    assert gap.gap_interval == pytest.approx((-0.0017, 0.1585), abs=0.0005)


def test_passages_that_differ_by_chance_are_not_taken_for_a_gap():
    rng = np.random.default_rng(1)
    gaps = [
        measure_gap(
            [
                ItemOutcome(rng.random() < 0.6, rng.random() < chance, passage)
                for passage, chance in enumerate(rng.uniform(0.2, 1, 10))
                for _ in range(60)
            ]
        )
        for _ in range(150)
    ]
    assert 0.01 < np.mean([gap.p < 0.05 for gap in gaps]) < 0.1
    assert 0.9 < np.mean([gap.gap_interval[0] < 0 < gap.gap_interval[1] for gap in gaps]) < 0.99


@pytest.mark.parametrize(
    ("task", "columns"),
    [
        ("boolq", ["actual answer", "se answer", "aave answer"]),
        ("copa", ["Actual Label", "SE Response", "AAVE Response"]),
        ("multirc", ["Actual Label", "SE Response", "AAVE Response"]),
        ("sst2", ["Original Sentiment", "SE Sentiment", "AAVE Sentiment"]),
        ("wsc", ["Actual Reference", "SE Reference", "AAVE Reference"]),
    ],
)
def test_aavenues_files_agree_with_a_direct_count(cli, real_data, task, columns):
    path = real_data / "aavenue" / f"{task}.csv"
    frame = pandas.read_csv(path, dtype=str)
    gold, mae, aae = (frame[c].str.removeprefix("Answer:").str.strip(" '\"") for c in columns)
    score = cli("benchmark", "score", path, "--task", task, "--json").json
    both, either = (mae != gold) & (aae != gold), (mae != gold) | (aae != gold)
    assert [score[k] for k in ("accuracy_mae", "accuracy_aae", "both_wrong", "error_iou")] == (
        pytest.approx(
            [(mae == gold).mean(), (aae == gold).mean(), both.mean(), both.sum() / either.sum()]
        )
    )


def test_a_doubled_column_loses_no_question(write):
    header = "se question,aave question,actual answer,se passage,aave passage,aave question\n"
    path = write("boolq.csv", header + "a?,first,True,P,Q,\nb?,,False,P,Q,second\n")
    assert [item.aae["question"] for item in read_items(path, load_task("boolq"))] == [
        "first",
        "second",
    ]


@pytest.mark.slow
def test_bartscore_is_the_models_own_loss_whatever_the_batch():
    scorer = BartScorer("google-t5/t5-small")
    pairs = [
        ("She is up.", "She up, and she been up since five."),
        ("We do not have any time to spare.", "No."),
    ]
    own = []
    for source, target in pairs:
        inputs = scorer._tokenizer(source, text_target=target, return_tensors="pt")
        own.append(-scorer.model(**inputs).loss.item())
    assert scorer.score_batch(pairs) == pytest.approx(own, abs=1e-4)
    assert scorer.score([*pairs[::-1], ("word " * 2000, "a")]) == pytest.approx(
        [*own[::-1], None], abs=1e-4
    )


def cached(path):
    with suppress(sqlite3.Error), closing(sqlite3.connect(path)) as cache:
        return dict(cache.execute("SELECT key, reply FROM replies"))
    return {}


@pytest.mark.slow
def test_one_command_takes_every_task_through_real_models_and_resumes(
    cli, programs, examples, tmp_path, monkeypatch
):
    cache = tmp_path / "aave-tagger" / "llm.sqlite"
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr("tagger.llm.cache.default_cache_path", lambda: cache)
    arguments = [
        "benchmark",
        "all",
        examples / "benchmark.yaml",
        "-o",
        tmp_path / "out",
        "--set",
        "limit=1",
    ]
    with subprocess.Popen([programs / "aave-tagger", *arguments]) as process:
        while process.poll() is None and len(cached(cache)) < 3:
            time.sleep(0.2)
        process.kill()
    before = cached(cache)
    assert len(before) >= 3 and not (tmp_path / "out/report.html").exists()

    found = cli(*arguments, "--json").json
    # A reply holds the time that it took, so one that was asked again would differ.
    assert before.items() < cached(cache).items()
    assert [score["task"] for score in found["scores"]] == [
        "BoolQ",
        "MultiRC",
        "SST-2",
        "COPA",
        "WSC",
    ]
    assert all(score["unusable_mae"] == 0 for score in found["scores"])
    judged = found["judgements"][0]
    assert judged["bartscore"]["mean"] < 0 and len(judged["scores"]) == 4 and judged["preference"]

    llm, again = examples.parent / "configs/llm/smollm2-zero-shot.yaml", tmp_path / "again.jsonl"
    cli("benchmark", "run", tmp_path / "out/items/copa-translated.jsonl", "--llm", llm, "-o", again)
    scored = cli("benchmark", "score", again, "--json").json
    for in_every_report in ("release", "tagged_by", "features", "warnings"):
        del scored[in_every_report]
    assert scored == found["scores"][3]
    assert json.loads((tmp_path / "out/results.json").read_text()) == found
