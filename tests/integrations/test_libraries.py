import pickle
import subprocess
import sys

import datasets
import pandas
import pytest
import spacy

import tagger
from tagger.features import all_features

DISPLACY = """
import spacy
nlp = spacy.blank("en")
nlp.add_pipe("aave_tagger")
print(spacy.displacy.render(nlp("She be working."), style="span"))
"""


def test_spacy_finds_the_component_unimported_and_displacy_draws_it():
    run = subprocess.run(
        [sys.executable, "-c", DISPLACY], capture_output=True, text=True, check=True
    )
    assert "habitual_be" in run.stdout


def test_a_pipeline_fills_its_span_group_also_after_saving(tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("aave_tagger", config={"features": ["aint"], "spans_key": "aae"})
    nlp("It is loaded now.")
    nlp.to_disk(tmp_path)
    for pipeline in (nlp, spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp))):
        first, second = pipeline.pipe(["😀 I ain't got no time.", ""])
        assert [(span.text, span.label_) for span in first.spans["aae"]] == [("ain't", "aint")]
        assert first.spans["aae"].attrs["scores"][0] > 0.5 and not second.spans["aae"]


def test_a_frame_keeps_its_index_and_missing_texts_have_no_tag():
    frame = pandas.DataFrame({"body": ["She be working.", None]}, index=[7, 3])
    tagged = tagger.tag_frame(frame, column="body")
    assert tagged.n_habitual_be.to_dict() == {7: 1, 3: 0} and list(frame) == ["body"]
    with pytest.raises(tagger.TaggerError, match="Choose from: body"):
        tagger.tag_frame(frame)


def test_a_data_set_whose_first_batch_has_no_tag():
    data = datasets.Dataset.from_dict({"text": ["Yes."] * 1000 + ["She be working."]})
    tagged = tagger.tag_dataset(datasets.DatasetDict(test=data))["test"]
    assert tagged[0]["spans"] == [] and tagged[1000]["spans"][0]["feature"] == "habitual_be"


def test_a_notebook_shows_the_anchor_and_no_markup_of_the_texts(page):
    (result,) = tagger.load().tag(["She be working. <img src=x> $1 & $2"])
    page.set_content(result._repr_html_())
    assert page.inner_text("mark") == "be habitual_be" and not page.query_selector("img")
    assert page.inner_text("p").endswith("working. <img src=x> $1 & $2")


def test_features_lists_all_twenty_with_definitions_and_examples(cli):
    listed = cli("features").out
    assert len(all_features()) == 20
    assert all(f.definition in listed and f.examples[0] in listed for f in all_features().values())
    assert [feature["code"] for feature in cli("features", "finna", "--json").json] == ["finna"]
    assert "Did you mean 'finna'" in cli("features", "fina").message
