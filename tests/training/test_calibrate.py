import json
import shutil

import numpy as np
import pytest

import tagger
from tagger.records import Record, Result, Span
from tagger.taggers.neural.model_folder import Manifest
from tagger.training.thresholds import counting_thresholds
from tagger.training.tuning import measure


@pytest.mark.parametrize(("instances", "lowest", "highest"), [(40, 0.61, 0.65), (80, 0.41, 0.45)])
def test_the_threshold_gives_as_many_tags_as_there_are_labels(instances, lowest, highest):
    """The labels are on the words with the highest scores."""
    scores = [score for score in (0.755, 0.655, 0.605, 0.455, 0.405) for _ in range(20)]
    anchor, covers = Span("aint", 0, 5), frozenset({"aint"})
    items = [Record("ain't", spans=(anchor,) * (n < instances), covers=covers) for n in range(100)]
    results = [Result("ain't", (Span("aint", 0, 5, score),)) for score in scores]
    assert lowest <= counting_thresholds(items, results, ["aint"])["aint"] <= highest


def test_the_command_changes_the_folder_and_refuses_a_small_sample(
    cli, write, tiny_models, tmp_path
):
    folder = shutil.copytree(tiny_models / "onnx", tmp_path / "model")
    before = tagger.load(folder).id
    row = json.dumps({"marked": "We {ain't|aint} got no ladder."}) + "\n"
    assert "the labels have 5" in cli("calibrate", write("a.jsonl", row * 5), "-m", folder).message
    assert tagger.load(folder).id == before
    found = cli("calibrate", write("b.jsonl", row * 40), "-m", folder, "--json").json
    assert found["thresholds"] == Manifest.read(folder).thresholds
    assert tagger.load(folder).id != before


def test_a_score_whose_denominator_is_zero_is_absent():
    no, yes = np.array([False]), np.array([True])
    assert measure(tagged=no, gold=yes) == {"recall": 0, "f1": 0, "support": 1}
    assert measure(tagged=yes, gold=no) == {"precision": 0, "f1": 0, "support": 0}
