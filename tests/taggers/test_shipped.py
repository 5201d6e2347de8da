import json

import pytest

import tagger
from tagger.features import feature_sets
from tagger.taggers.neural.kind import SHIPPED, TrainedModel

BOTH = ["default", pytest.param("large", marks=pytest.mark.slow)]
# Outputs are told apart by the id, so other weights or thresholds need another.
DIGESTS = {"default-2": "9ee07cd4", "large-1": "2995f5b1"}


@pytest.mark.parametrize("name", BOTH)
def test_it_keeps_its_published_figures_on_the_near_miss_set(root, name):
    published = json.loads((SHIPPED[name].folder / "accuracy.json").read_bytes())["near_misses"]
    report = tagger.evaluate(sorted(root.glob("eval/near-miss-*.tsv")), model=name, features="all")
    found = report.to_dict()["overall"]["anchor"]["plain"]
    assert set(published) == set(TrainedModel(name).available)
    # Another processor may round one borderline word the other way.
    assert {
        feature: scores["f1"] for feature, scores in found["features"].items()
    } == pytest.approx({feature: scores["f1"] for feature, scores in published.items()}, abs=0.04)
    assert found["micro"]["f1"] > 0.95


@pytest.mark.parametrize(("name", "megabytes"), [("default", 35), ("large", 12)])
def test_it_is_within_its_size_limit_and_is_what_its_id_says(name, megabytes):
    model = TrainedModel(name)
    assert sum(file.stat().st_size for file in model.folder.iterdir()) <= megabytes * 10**6
    assert model.digest() == DIGESTS[model.id]
    assert model.select() == feature_sets()["standard"]


@pytest.mark.parametrize("name", BOTH)
def test_it_gives_the_same_standard_tags_when_the_extended_ones_are_wanted_too(name):
    texts = ["She be working nights.", "We walked home.", "", "I ain't see nobody yesterday."]
    usual, whole = (list(tagger.load(name, features=f).tag(texts)) for f in (None, "all"))
    assert [[span.feature for span in result.spans] for result in usual] == [
        ["habitual_be"],
        [],
        [],
        ["aint", "negative_concord"],
    ]
    assert whole[:3] == usual[:3]
    assert {span.feature for span in set(whole[3].spans) ^ set(usual[3].spans)} == {
        "aint_for_didnt"
    }
