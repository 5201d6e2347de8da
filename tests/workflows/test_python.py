import inspect
import json
import pickle
import subprocess
import sys
import textwrap

import pandas
import pytest

import tagger
from tagger.cli.main import app

OWN_TAGGER = r"""
import re

from tagger import Result, Span


class Negator:
    features = ("aint", "never")

    def tag(self, texts):
        for text in texts:
            found = re.finditer(r"(?i)\b(?:(?P<aint>ain'?t)|(?P<never>never))\b", text)
            yield Result(text, tuple(Span(m.lastgroup, *m.span()) for m in found))
"""


@pytest.fixture
def own():
    namespace = {}
    exec(OWN_TAGGER, namespace)
    return namespace["Negator"]()


@pytest.fixture
def frame():
    texts = ["I ain't up.", "We never ate, and he ain't.", None]
    return pandas.DataFrame({"text": texts, "speaker": ["a", "b", "b"]})


def test_a_users_own_tagger_goes_through_evaluate_compare_and_rates(own, examples, frame):
    labels = examples / "labelled.jsonl"
    scores = tagger.evaluate(labels, model=own).to_dict()
    assert (
        scores["features"] == ["aint"] and scores["overall"]["anchor"]["plain"]["micro"]["f1"] == 1
    )
    compared = tagger.compare(labels, {"mine": own, "ours": "default"})
    assert list(compared.tables["scores"].System) == ["mine", "ours"]
    rates = tagger.rates(frame, model=own, features="never").to_dict()
    assert rates["tagged_by"] == ["Negator"]
    assert {name: rate["count"] for name, rate in rates["overall"]["features"].items()} == {
        "never": 1
    }


def test_the_command_line_imports_a_users_tagger(cli, write, tmp_path, monkeypatch):
    write("my_negator.py", OWN_TAGGER)
    source = write("a.txt", "We never ate.\n")
    monkeypatch.chdir(tmp_path)
    (record,) = cli("tag", source, "-m", "my_negator:Negator").records
    assert (record["covers"], record["tagged_by"]) == (["aint", "never"], "my_negator:Negator")
    assert "cannot be imported" in cli("tag", source, "-m", "my_negator:Other").message
    assert "a tagger is an object with" in cli("tag", source, "-m", "os:getcwd").message


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (lambda results: results[1:], "result 1 is not a Result for text 1"),
        (lambda results: results * 2, "more results than there were texts"),
        (
            lambda results: [tagger.Result(r.text, (tagger.Span("aint", 0, 99),)) for r in results],
            "outside the text",
        ),
    ],
)
def test_a_tagger_that_loses_its_place_is_stopped(own, frame, fault, message):
    tag = own.tag
    own.tag = lambda texts: fault(list(tag(texts)))
    with pytest.raises(tagger.TaggerError, match=message):
        tagger.rates(frame, model=own)


def test_paths_records_and_frames_give_the_same_figures(frame, tmp_path):
    frame.dropna().to_csv(tmp_path / "a.csv", index=False)
    forms = [
        frame,
        tagger.read(tmp_path / "a.csv"),
        tagger.tag_files(frame),
        tagger.tag_files(frame, tmp_path / "tagged.parquet"),
        tagger.tag_frame(frame),
        pandas.read_parquet(tmp_path / "tagged.parquet"),
    ]
    expected = tagger.rates(tmp_path / "a.csv", by="speaker").to_dict()["groups"]
    assert [group["features"]["aint"]["count"] for group in expected] == [1, 1]
    for data in forms:
        assert tagger.rates(data, by="speaker").to_dict()["groups"] == expected


def test_a_result_is_the_commands_json_and_saves_its_report(cli, transcript, tmp_path):
    found = tagger.rates(transcript, by="speaker", features="aint,habitual_be")
    printed = cli(
        "rates", transcript, "--by", "speaker", "--features", "aint,habitual_be", "--json"
    )
    assert found.to_dict() == printed.json
    assert found.save(tmp_path / "out").is_file()
    assert json.loads((tmp_path / "out/results.json").read_text()) == printed.json
    saved = pandas.read_csv(tmp_path / "out/tables/rates.csv")
    assert list(saved.Instances) == list(found.tables["rates"].Instances)


def test_a_notebook_shows_users_text_as_text():
    rows = [{"text": "Hi.", "spans": [], "covers": ["aint"], "speaker": "<b>$x"}]
    shown = tagger.rates(rows, by="speaker")._repr_html_()
    assert "<table>" in shown and "<b>" not in shown and "&lt;b&gt;<span>$</span>x" in shown


def test_bias_takes_a_frame():
    rows = [{"text": f"Line {n}.", "gold": n % 2, "prediction": int(n % 3 > 0)} for n in range(60)]
    assert tagger.bias(pandas.DataFrame(rows), shuffles=40).to_dict()["rows"] == 60


def test_a_misspelt_option_gets_a_hint(frame):
    with pytest.raises(TypeError, match="Did you mean 'text_column'"):
        tagger.rates(frame, textcolumn="text")


def test_data_of_the_wrong_kind_is_named(frame):
    with pytest.raises(TypeError, match="found a single dict"):
        tagger.rates({"text": ["She be working."]})
    with pytest.raises(TypeError, match="found a single Report"):
        tagger.bias(tagger.rates(frame, model="default"))


def test_a_loaded_tagger_keeps_its_features_through_pickling():
    assert (
        pickle.loads(pickle.dumps(tagger.load(features="core"))).features[-1]
        == "double_comparative"
    )


def test_every_command_that_reads_a_corpus_has_the_reading_options():
    commands = {command.callback.__name__: command.callback for command in app.registered_commands}
    for name in ("tag", "rates", "usage", "evaluate", "compare", "distil", "augment"):
        options = set(inspect.signature(commands[name]).parameters)
        assert options >= {"format", "tiers", "sheet", "where", "metadata", "skip_bad"}, name


def test_public_functions_document_each_argument_and_give_an_example():
    workflows = [
        f for name in tagger.__all__ if "workflows" in (f := getattr(tagger, name)).__module__
    ]
    assert len(workflows) >= 8
    for function in workflows:
        assert ">>> " in function.__doc__
        for argument in inspect.signature(function).parameters:
            assert f"{argument}:" in function.__doc__, (function, argument)


def test_importing_the_package_loads_no_library():
    code = """
        import sys, tagger
        print(*{"numpy", "pandas", "pydantic", "onnxruntime", "yaml"} & set(sys.modules))
    """
    run = subprocess.run([sys.executable, "-c", textwrap.dedent(code)], capture_output=True)
    assert (run.returncode, run.stdout.strip()) == (0, b"")
