"""One group of options serves every command that reads a corpus."""

import pytest
from typer.main import get_command

import tagger
from tagger.cli.main import app
from tagger.corpus.labels.reader import read_labels
from tagger.corpus.selection import Selection

OPTIONS = {"--format", "--tier", "--sheet", "--where", "--metadata", "--skip-bad"}


def commands(group, prefix=""):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{name} ")
        else:
            yield prefix + name, {flag for option in command.params for flag in option.opts}


def test_only_commands_that_are_given_no_corpus_lack_the_options():
    assert {name for name, flags in commands(get_command(app)) if not flags >= OPTIONS} == {
        *("init", "features", "export", "corpus download", "corpus annotate"),
        *("train", "crossval", "study", "generate", "benchmark all"),
        *("benchmark translate", "benchmark run"),
    }


@pytest.mark.parametrize(
    ("name", "flag"),
    [("a.csv", "--tier"), ("a.csv", "--sheet"), ("a.csv", "--speaker"), ("a.srt", "--text-column")],
)
def test_an_option_that_fits_no_input_gets_a_warning(cli, write, name, flag):
    saved = {"a.csv": "text,speaker\nHi.,Ann\n", "a.srt": "1\n00:00:01,000 --> 00:00:02,000\nHi.\n"}
    outcome = cli("inspect", write(name, saved[name]), flag, "Ann")
    assert (outcome.code, outcome.err.count(f"{flag} has no effect here")) == (0, 1)


def test_one_input_that_an_option_fits_is_enough(cli, write, examples):
    table, tiers = write("a.csv", "text\nHi.\n"), examples / "interviews/night-bus.eaf"
    speakers = {record.speaker for record in tagger.read([table, tiers], tiers="Driver")}
    assert len(speakers) == 2
    for command in (
        ["usage", "--human", tiers, "--generated", f"a={table}"],
        ["survival", table, "--version", f"a={tiers}"],
    ):
        outcome = cli(*command, "--tier", "Driver", "--features", "aint")
        assert outcome.code == 0, outcome.err
        assert "no effect" not in outcome.err


def test_a_bad_row_of_labels_is_skipped_on_request(write, capsys):
    path = write("aint.csv", "text,label\nOne.,1\nTwo.,perhaps\nThree.,0,0\nFour.,0\n")
    labels = read_labels(path, Selection(skip_bad_records=True))
    assert [label.text for label in labels] == ["One.", "Four."]
    assert "skipped 2 bad record(s)" in capsys.readouterr().err
