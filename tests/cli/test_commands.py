import json
import subprocess

import pytest

import tagger


@pytest.mark.parametrize("model", ["default", "rules"])
def test_a_transcript_becomes_tagged_windows(cli, transcript, model):
    records = cli("tag", transcript, "--model", model).records
    (window,) = [record for record in records if record["lines"] == [12, 14]]
    assert window["id"] == f"{transcript.stem}:12" and window["speaker"] == "EXA_se0_ag2_f_01"
    assert window["start_time"] < window["end_time"]
    found = {
        (span["feature"], window["text"][span["start"] : span["end"]]) for span in window["spans"]
    }
    assert found >= {("habitual_be", "be"), ("negative_concord", "nobody")}


def test_rows_keep_their_fields_and_text(cli, write):
    rows = [{"id": 7, "post": " I ain’t\n going 😀", "meta": {"a": [None]}}, {"id": 8, "post": ""}]
    records = cli("tag", write("a.jsonl", rows), "--text-column", "post").records
    assert [len(record.pop("spans")) for record in records] == [1, 0]
    assert records == [
        row | {"covers": ["standard"], "tagged_by": tagger.load().id} for row in rows
    ]


@pytest.mark.parametrize("content", ['{"text": "I ain\'t."}\n', "I ain't.\n"])
def test_standard_input(programs, content):
    run = subprocess.run(
        [programs / "aave-tagger", "tag", "-"], input=content, capture_output=True, text=True
    )
    assert json.loads(run.stdout)["text"] == "I ain't."


def test_show_highlights_and_counts_without_reading_text_as_markup(cli, write):
    out = cli("tag", write("a.txt", "[/red] \x1b[2J I ain't going.\n"), "--show").out
    assert "[/red]" in out and "\x1b" not in out and "ain't [aint]" in out
    assert ["aint", "1"] in [line.split() for line in out.splitlines()]


def test_the_output_is_not_read_as_input_of_a_second_run(cli, write, tmp_path):
    write("a.txt", "Hello.")
    for _ in range(2):
        assert cli("tag", tmp_path, "-o", tmp_path / "out.jsonl").code == 0
    assert len((tmp_path / "out.jsonl").read_text().splitlines()) == 1


@pytest.mark.parametrize(
    ("name", "content", "more", "message"),
    [
        (
            "a.jsonl",
            '{"text": "Fine and long enough."}\n' * 30_000 + "{oops\n",
            [],
            "a.jsonl, line 30001: not valid JSON",
        ),
        ("a.csv", "id,body\n1,hi\n", [], "no column 'text'; found: id, body"),
        ("a.txt", b"\0\1\2\3\xff", [], "a.txt, line 1: this is a binary file"),
        (
            "a.txt",
            "Hi.",
            ["--features", "habitual"],
            "unknown feature 'habitual'. Did you mean 'habitual_be'?",
        ),
        ("a.txt", "Hi.", ["--model", "rules", "--features", "finna"], "does not cover 'finna'"),
        ("a.txt", "Hi.", ["--model", "./nowhere"], "./nowhere: no such model"),
        ("a.txt", "Hi.", ["--model", "nowhere", "--workers", "2"], "nowhere: no such model"),
        ("a.txt", "Hi.", ["--model", "nowhere.yaml"], "nowhere.yaml: no such file"),
        ("a.txt", "Hi.", ["--device", "cuda"], "runs on the CPU only"),
        ("a.txt", "Hi.", ["missing.txt"], "missing.txt: no such file or folder"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_gets_one_message_and_leaves_the_old_output(
    cli, write, tmp_path, name, content, more, message
):
    out = write("out.jsonl", "earlier")
    outcome = cli("tag", write(name, content), "-o", out, *more)
    assert outcome.code == 1 and message in outcome.err.splitlines()[-1]
    assert out.read_text() == "earlier"
    assert {path.name for path in tmp_path.iterdir()} == {name, "out.jsonl"}


@pytest.mark.slow
def test_a_bad_config_key_gets_one_message(cli, write, tmp_path):
    config = write("c.yaml", f"encoder: e\noutput: {tmp_path / 'm'}\ntrain: a.jsonl\nepoch: 2\n")
    assert "c.yaml, line 4: unknown key 'epoch'" in cli("train", config).message
    assert not (tmp_path / "m").exists()


def test_evaluate_groups_and_lists_errors(cli, write):
    rows = [
        {
            "text": "I ain't going.",
            "source": "a",
            "weight": 3,
            "spans": [{"feature": "aint", "start": 2, "end": 7}],
        },
        {"text": "We ain't home.", "source": "b", "weight": 1, "spans": []},
    ]
    gold = write("gold.jsonl", rows)
    found = cli("evaluate", gold, "--model", "rules", "--errors", "--json").json
    anchor = found["overall"]["anchor"]
    assert (anchor["plain"]["micro"]["precision"], anchor["weighted"]["micro"]["precision"]) == (
        0.5,
        0.75,
    )
    assert found["by"]["source"]["a"]["anchor"]["plain"]["micro"]["f1"] == 1
    assert [(e["kind"], e["start"]) for e in found["errors"]] == [("false_positive", 3)]
    assert "false positive, aint: We «ain't» home." in cli("evaluate", gold, "--errors").out
    assert (
        "no column 'town'; found: text, source, weight"
        in cli("evaluate", gold, "--by", "town").message
    )


def test_compare_prints_each_system(cli, examples):
    outcome = cli("compare", examples / "habitual_be.csv", "-m", "rules", "-m", "ours=default")
    rows = [line.split()[:2] for line in outcome.out.splitlines()]
    assert ["habitual_be", "rules"] in rows and ["habitual_be", "ours"] in rows
    assert "training rows are included" in outcome.err
