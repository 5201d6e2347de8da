"""A researcher's own table of labels, and the slips that would flatter a score."""

import pandas as pd
import pytest

import tagger

LABELLED = pd.DataFrame({"text": ["She be working.", "Be quiet.", "We left."], "label": [0, 1, 0]})


def warnings_of(labels):
    return " ".join(tagger.evaluate(labels, features="habitual_be").warnings)


def test_tags_that_take_the_place_of_a_label_column_are_not_silent():
    assert "is ignored" not in warnings_of(LABELLED)
    assert "`label` is ignored in 3 row(s)" in warnings_of(tagger.tag_frame(LABELLED))
    assert "`label` is ignored in 3 row(s)" in warnings_of(tagger.tag_files(LABELLED))


def test_a_score_against_a_taggers_output_is_called_agreement_until_it_is_checked(tmp_path):
    tagger.tag_files(LABELLED[["text"]], tmp_path / "tagged.jsonl")
    assert "measure agreement" in warnings_of(tmp_path / "tagged.jsonl")
    checked = pd.read_json(tmp_path / "tagged.jsonl", lines=True).assign(checked=1)
    assert "measure agreement" not in warnings_of(checked)


def test_a_missing_text_column_names_the_option(write):
    for labels in (write("a.csv", "body,label\nhi,0\n"), [{"body": "hi", "label": 0}]):
        with pytest.raises(tagger.TaggerError, match=r"found: body, label.*--text-column"):
            warnings_of(labels)
