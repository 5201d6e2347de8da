"""The options for reading a corpus, in a review."""

import json
import shlex

import pandas as pd
import pytest

from tagger import TaggerError
from tagger.review.ending import finished, settle_command
from tagger.review.opening import open_review


def decide_all(session, verdict):
    while (index := session.index) is not None:
        for tag in session.tags(index):
            session.decide(tag, verdict)
        session.finish()


def test_decisions_stay_with_their_texts_when_the_condition_changes(write_tagged):
    """Copies of a text without an id differ only by their order in the whole file."""
    rows = [(name, "She {be|hb} working.", 0.9) for name in ("Ann", "Bea", "Cy")]
    tagged = write_tagged("t.jsonl", rows, id="")
    for name, verdict in [("Bea", "reject"), ("Ann", "accept")]:
        with open_review(tagged, where=f"speaker={name}") as page:
            assert page.open()["setup"]["speakers"] == [name]
            assert len(page.session.queue) == 1 and not finished(page.session)
            decide_all(page.session, verdict)
            assert "--where" in finished(page.session).title
    with open_review(tagged) as page:
        verdicts = [list(page.session.review(i).verdicts.values()) for i in range(3)]
        assert verdicts == [["accept"], ["reject"], []] and not finished(page.session)


def test_the_conversation_keeps_the_texts_that_are_left_out(tagged, write):
    people = write("people.csv", "speaker,age\nAnn,20\nBea,70\n")
    with open_review(tagged, metadata=people, where="age>30") as page:
        assert page.session.queue == [1]
        lines = page.conversation(5, 5)["lines"]
        assert [line["speaker"] for line in lines] == ["Ann", "Bea", "<b>Cy</b>", "Ann"]


def test_settling_a_part_keeps_the_rest_of_the_final_file(tagged, saved):
    with open_review(tagged, reviewer="a") as page:
        decide_all(page.session, "accept")
        first = page.session.store.path
    with open_review(tagged, reviewer="b", against=first, where="speaker=Ann,Bea") as page:
        decide_all(page.session, "reject")
        files, words = [first, page.session.store.path], shlex.split(settle_command(page.session))
        assert words[3:5] == ["--where", "speaker=Ann,Bea"]
    for name, tags in [("Bea", 1), ("Ann", 2)]:
        with open_review(tagged, settle=files, where=f"speaker={name}") as page:
            assert page.agreement()["overall"]["tags"] == tags
            decide_all(page.session, "unsure")
    assert saved("t.settled.jsonl")["f:1"] == {"be habitual_be unsure", "read"}
    assert saved("t.settled.jsonl")["f:2"] == {"be habitual_be accepted", "read"}


def test_a_sheet_of_marked_texts_is_chosen_and_filtered(tmp_path):
    with pd.ExcelWriter(book := tmp_path / "a.xlsx") as sheets:
        for name in ("one", "two"):
            rows = {"marked": [f"She {{be|hb}} at {name}."] * 2, "city": ["DC", "NY"]}
            pd.DataFrame(rows).to_excel(sheets, sheet_name=name, index=False)
    with open_review(book, sheet="two", where="city=NY") as page:
        assert page.session.queue == [1]
        assert page.session.texts.records[1].text == "She be at two."


def test_a_tagged_file_is_read_in_the_stated_format_past_bad_lines(tagged, write):
    path = write("t.log", "{broken\n" + tagged.read_text(encoding="utf-8"))
    with open_review(path, format="jsonl", skip_bad_records=True) as page:
        assert len(page.session.queue) == 3


def test_a_random_sample_is_never_filtered(cli, tagged, write):
    row = json.loads(tagged.read_text(encoding="utf-8").splitlines()[0])
    line = json.dumps(row | {"stratum": "aint", "weight": 4, "checked": 0})
    sample = write("s.jsonl", line)
    for inputs in ([sample], [tagged, "--sample", sample]):
        assert "reviewed whole" in cli("review", *inputs, "--where", "speaker=Ann").message
    with pytest.raises(TaggerError, match="leave out --skip-bad-records"):
        open_review(write("s.jsonl", "{broken\n" + line), skip_bad_records=True).__enter__()
    assert not sample.with_name("s.reviewed.jsonl").exists()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--interviewer", "Ann"], "add a --where condition"),
        (["--where", "speaker=Dee"], "no row has speaker=Dee"),
    ],
)
def test_an_option_that_could_do_nothing_is_refused(cli, tagged, options, cause):
    assert cause in cli("review", tagged, "--no-browser", *options).message
