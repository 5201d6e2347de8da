import csv
import json

import datasets
import pytest

from tagger.llm.messages import Reply
from tagger.studies.benchmark.answers import read_choice, read_label
from tagger.studies.benchmark.llm_judge import read_score, verdict
from tagger.studies.benchmark.sources import read_items
from tagger.studies.benchmark.tasks import load_task
from tagger.studies.benchmark.translation import Translation, read_translation, translate_items

YES_NO = load_task("multirc").labels


@pytest.mark.parametrize(
    ("label", "replies"),
    [
        (
            0,
            ["'0'", "Answer: 0", 'Answer: "0"', "**No.**", "False", "0.0", "<think>yes</think> no"],
        ),
        (1, ["1 ", "The answer is yes.", "Yes, the text says so", "TRUE\n\nIt says so."]),
        (None, ["110", "11", "Neutral", "", "0.5", "1, 0", "0 or 1", "Yes/no", "No idea", "0\n1"]),
        (1, ["Yes, because there is no other way.", "Answer:\nYes", "Yes. It was on May 0 or so."]),
        (
            None,
            ["No-one can tell.", "0: He fell.\n1: He ran.", "Yes.\nActually, the answer is no."],
        ),
        (None, ["No, or maybe"]),
        (None, ["Not true", "Yes. Or rather no.", "-1", "1-0", "Nobody knows."]),
    ],
)
def test_replies_are_read_or_unusable_and_never_guessed(label, replies):
    assert [read_label(reply, YES_NO) for reply in replies] == [label] * len(replies)


def test_log_probabilities_choose_only_among_the_labels():
    assert read_choice(Reply("The", "done", {"The": -0.1, " Yes": -3, "no": -4}), YES_NO) == 1
    assert read_choice(Reply("The", "done", {"The": -0.1, "yes": -14}), YES_NO) is None
    assert read_choice(Reply("spo", "done", {"spo": -1, "food": -2}), [["sport"], ["food"]]) == 0
    assert read_choice(Reply("No", "refusal"), YES_NO) is None


def test_a_judges_score_is_one_number_from_0_to_100():
    replies = ["85", "Score: **72**", "90/100.", "101", "8/10", "70-80", "Good", "1. Fluent"]
    assert [read_score(Reply(r, "done")) for r in replies] == [85, 72, 90] + [None] * 5
    assert read_score(Reply("Fluency: 8", "length")) is None


def test_a_preference_must_hold_in_both_orders():
    orders = [(0, 1), (1, 0), (2, 2), (0, 0), (0, 2), (None, 1)]
    assert [verdict(*both) for both in orders] == [
        "ours",
        "theirs",
        "same",
        "flipped",
        "flipped",
        "unusable",
    ]


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        (Reply('Translation: "He be \\"up\\"."', "done"), Translation('He be "up".')),
        (Reply("AAE: He be up.\n\nNote: I used be.", "done"), Translation("He be up.")),
        (Reply("He be", "length"), Translation("He be", "cut_off")),
        (Reply("I'm sorry, but I can't assist.", "done"), Translation("", "refused")),
    ],
)
def test_a_translation_is_read_without_the_assistants_words(reply, expected):
    assert read_translation(reply, "He is usually up.") == expected


@pytest.mark.parametrize(
    ("passage", "span", "flags"),
    [
        ("Them boxes won't fit, they too wide.", "Them boxes", {}),
        ("Dem crates won't fit, they too wide.", "Those boxes", {"span1_text": "span_missing"}),
        (
            "",
            "Those boxes",
            {"text": "empty", "span1_text": "span_missing", "span2_text": "span_missing"},
        ),
        (
            "those boxes won't fit on the shelves, because they are too wide",
            "Those boxes",
            {"text": "unchanged"},
        ),
    ],
)
def test_spans_follow_their_passage_or_are_flagged(examples, passage, span, flags):
    class Fixed:
        name = "fixed"

        def translate(self, texts):
            return (Translation("Them boxes" if t == "Those boxes" else passage) for t in texts)

    task = load_task("wsc")
    (item,) = translate_items(read_items(examples / "tasks/wsc.jsonl", task)[:1], task, Fixed())
    assert (item.aae["span1_text"], item.flags, item.label) == (span, flags, 1)


def test_the_rules_keep_labels_and_copas_question_and_record_their_changes(cli, examples, tmp_path):
    def translated(*options):
        cli(
            "benchmark",
            "translate",
            examples / "tasks/copa.jsonl",
            "-o",
            tmp_path / "a.jsonl",
            *options,
        )
        return [json.loads(line) for line in (tmp_path / "a.jsonl").read_text().splitlines()]

    first, second = translated("--rate", 1, "--features", "null_copula")
    assert [(i["label"], i["aae"]["question"]) for i in (first, second)] == [
        (0, "cause"),
        (1, "effect"),
    ]
    assert second["changes"] == {
        "premise": [{"feature": "null_copula", "before": "She is", "after": "She"}]
    }
    assert translated("--seed", 4) == translated("--seed", 4)
    translated("--rate", 1)
    added = cli("benchmark", "judge", tmp_path / "a.jsonl", "--json").json["profile"]["added"]
    assert added["null_copula"] == {"added": 1, "found": 1}


def test_superglues_nested_file_and_a_datasets_folder_give_the_same_items(examples, tmp_path):
    task = load_task("multirc")
    items = read_items(examples / "tasks/multirc.jsonl", task)
    flat = datasets.Dataset.from_list(
        [i.mae | {"label": i.label, "idx": {"answer": 0}} for i in items]
    )
    flat.save_to_disk(tmp_path / "saved")
    (tmp_path / "hub").mkdir()
    flat.to_parquet(tmp_path / "hub/validation.parquet")
    assert [(item.mae["answer"], item.label) for item in items] == [("Bread", 1), ("Shoes", 0)]
    for source in ("saved", "hub", "hub/validation.parquet"):
        assert read_items(tmp_path / source, task) == items


def test_a_test_split_without_labels_is_refused(cli, write):
    source = write("sst2.csv", "sentence,label\nfine,-1\n")
    message = cli("benchmark", "translate", source, "-o", source.with_suffix(".jsonl")).message
    assert "line 2" in message and "validation split" in message


def test_a_rating_sheet_is_blind_and_comes_back_with_means_and_agreement(cli, write, tmp_path):
    pairs = write(
        "sst2.csv",
        "sentence,translated,label\n"
        + "".join(f"=they are fun {n},=dey fun {n},1\n" for n in range(4)),
    )
    judge = ["benchmark", "judge", pairs, "--against", "rules", "--json"]
    cli(*judge, "--sheet-to", tmp_path / "sheet.csv")
    sheet = (tmp_path / "sheet.csv").read_text("utf-8-sig")
    assert "rules" not in sheet and ",=" not in sheet
    assert "may hold ratings" in cli(*judge, "--sheet-to", tmp_path / "sheet.csv").message

    def rated(name, ours, theirs):
        rows = csv.DictReader(sheet.splitlines())
        lines = (f"{r['code']};{ours if 'dey' in r['translation'] else theirs}" for r in rows)
        return ["--ratings", write(name, "\n".join(["Code;Rating (1-10)", *lines]))]

    ratings = cli(*judge, *rated("a.csv", 9, 3), *rated("b.csv", "8,0", 3)).json["ratings"]
    assert ratings["means"] == {"as in sst2.csv": 8.5, "rules": 3}
    assert ratings["agreement"] == pytest.approx(1 - 0.5 / 15.5)
    assert "from 1 to 10" in cli(*judge, *rated("c.csv", 11, 3)).message


def test_a_ready_made_translation_that_stops_mid_sentence_is_flagged(write):
    source = "It is a long film. " * 20
    rows = "".join(f"{source},{'It a long film. ' * 15}{end},1\n" for end in ("It a", "Real long."))
    items = read_items(write("a.csv", f"sentence,translated,label\n{rows}"), load_task("sst2"))
    assert [item.flags for item in items] == [{"sentence": "cut_off"}, {}]


def test_a_dry_run_of_everything_counts_the_calls_and_makes_none(cli, examples):
    plans = cli("benchmark", "all", examples / "benchmark.yaml", "--dry-run", "--json").json
    assert [plan["calls"] for plan in plans.values()] == [18, 10 * (4 + 2), 10 * 2]
    assert not any(plan["cached_calls"] for plan in plans.values())
