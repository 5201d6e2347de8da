import pytest

from tagger import TaggerError
from tagger.studies.generation.generate import GenerationConfig
from tagger.studies.tagger_study import StudyConfig
from tagger.support.config import read_config
from tagger.taggers.prompted.tagger import LLMConfig
from tagger.training.config import TrainingConfig

VALID = "encoder: e\noutput: o\ntrain: labels.jsonl\n"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (VALID + "epocs: 2\n", "line 4: unknown key 'epocs'"),
        (VALID + "augment:\n  respell: 0.1\n  recas: 1\n", "line 6: unknown key 'augment.recas'"),
        (VALID + "epochs: many\n", "line 4: epochs: Input should be a valid integer"),
        (VALID + "seed: 1\nseed: 2\n", "line 5: the key 'seed' is given twice"),
        ("output: o\ntrain: a.jsonl\n", "the key 'encoder' is missing"),
        (VALID + "dev: $NOT_SET_ANYWHERE/a.jsonl\n", "line 4: .* is not set"),
        ("encoder: [\n", "line 2: not valid YAML"),
        ("", "expected `key: value` lines"),
    ],
)
def test_a_mistake_is_named_with_its_line(write, content, message):
    with pytest.raises(TaggerError, match=message):
        read_config(write("run.yaml", content), TrainingConfig)


def test_inputs_are_beside_the_config_and_overrides_apply(write):
    path = write("deep/run.yaml", VALID)
    config = read_config(path, TrainingConfig, ["augment.respell=0.5", "learning_rate=1e-3"])
    assert config.train[0].path == path.parent / "labels.jsonl"
    assert (config.augment.respell, config.learning_rate) == (0.5, 0.001)


@pytest.mark.parametrize(
    ("pattern", "schema"),
    [
        ("configs/llm/*.yaml", LLMConfig),
        ("configs/studies/*.yaml", StudyConfig),
        ("configs/train/*.yaml", TrainingConfig),
        ("configs/generate/*.yaml", GenerationConfig),
        ("train/*.yaml", TrainingConfig),
    ],
)
def test_the_shipped_configs_are_valid(root, monkeypatch, pattern, schema):
    monkeypatch.setenv("DATA", "data")
    assert [read_config(path, schema) for path in root.glob(pattern)]


def test_an_override_reaches_into_a_list_and_takes_features_as_the_command_line_does(write):
    path = write("run.yaml", "encoder: e\noutput: o\ntrain: [{path: a.csv}, {path: b.csv}]\n")
    config = read_config(path, TrainingConfig, ["train.1.repeat=0.5", "features=aint,finna"])
    assert [source.repeat for source in config.train] == [1, 0.5]
    assert config.features == ["aint", "finna"]
    for override, cause in [
        ("train.2.repeat=1", "'2' is not a position in a list of 2"),
        ("train.0.repeat=-1", "train.0.repeat: Input should be greater than 0"),
        ("encoder.size=1", "'e' is a single value"),
        ("epochs", "expected key=value"),
        ("epochs={", "the value is not valid YAML"),
    ]:
        with pytest.raises(TaggerError, match=f"--set .*: {cause}"):
            read_config(path, TrainingConfig, [override])


def test_only_an_overrides_path_may_be_in_the_working_folder(write, monkeypatch):
    path = write("deep/run.yaml", VALID)
    for name in ("labels.jsonl", "here.jsonl", "both.jsonl", "deep/both.jsonl"):
        write(name, "")
    monkeypatch.chdir(path.parent.parent)
    config = read_config(path, TrainingConfig, ["dev=[{path: here.jsonl}, both.jsonl]"])
    assert [source.path.resolve() for source in (*config.train, *config.dev)] == [
        path.parent / "labels.jsonl",
        path.parent.parent / "here.jsonl",
        path.parent / "both.jsonl",
    ]
