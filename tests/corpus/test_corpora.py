"""Folders of shards and transcripts: what is read, what is said of it, and what is kept safe."""

import csv
import gzip
import json
import shutil

import pyarrow.parquet
import pytest
import zstandard

import tagger
from tagger.corpus.reader import CorpusReader
from tagger.corpus.selection import Selection

TALK = "Dee: Where he at?\nRay: He be working nights.\nDee: Oh.\nRay: He ain't here.\n"


def lines(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows).encode()


def texts(data, **selection):
    return [record.text for record in tagger.read(data, **selection)]


def test_a_folders_shards_and_json_are_read_but_not_its_settings_or_twins(write, tmp_path):
    write("a.json.gz", gzip.compress(lines({"text": "a1"}, {"text": "a2"})))
    write("b.jsonl.zst", zstandard.compress(lines({"text": "b"})))
    write("c.json", '[{"text": "c"}]')
    write("d.json", '{"segments": [{"start": 0, "end": 1, "text": "d"}]}')
    write("d.txt", "d")
    write("dataset_info.json", '{"version": 1}')
    assert texts(tmp_path) == ["a1", "a2", "b", "c", "d"]
    assert len(tagger.inspect(tmp_path).to_dict()["passed_over"]) == 2


@pytest.mark.parametrize(
    ("name", "head", "row", "bad"),
    [
        ("a.jsonl", "", '{{"text": "{}"}}\n', '{"text": \n{"body": "x"}\n'),
        ("a.json", "", '{{"text": "{}"}}\n', '[]\n{"text": null}\n'),
        ("a.csv", "id,text\n", '1,"{}"\n', "2,a,b\n3,a,b\n"),
    ],
)
def test_a_bad_record_is_dropped_and_listed_only_when_asked(write, capsys, name, head, row, bad):
    path = write(
        name, head + row.format("one") + bad + row.format("x" * 1_000_001) + row.format("two")
    )
    with pytest.raises(tagger.TaggerError, match=f"line {2 + bool(head)}"):
        texts(path)
    assert texts(path, skip_bad_records=True) == ["one", "two"]
    said = capsys.readouterr().err
    assert "skipped 3 bad record(s)" in said and said.count(f"{name}, line ") == 3


def test_skipping_does_not_hide_a_wrong_column(write):
    with pytest.raises(tagger.TaggerError, match=r"no record could be read.*no field 'text'"):
        texts(write("a.jsonl", lines({"body": "a"}, {"body": "b"})), skip_bad_records=True)


@pytest.mark.parametrize("suffix", ["parquet", "csv"])
def test_nested_fields_group_a_corpus_and_stay_nested_in_parquet(cli, write, tmp_path, suffix):
    rows = [
        {"text": "He be up.", "meta": {"source": "forum", "tags": ["a"], "score": 1}},
        {"text": "We went on home.", "meta": {"source": "news", "tags": [], "score": 0.5}},
    ]
    output = tmp_path / f"out.{suffix}"
    assert cli("tag", write("a.jsonl", lines(*rows)), "-o", output).code == 0
    assert texts(output, where="meta.source=news") == ["We went on home."]
    shown = cli("rates", output, "--by", "meta.source", "--features", "habitual_be").out
    assert "forum" in shown and "news" in shown and "(unknown)" not in shown
    if suffix == "parquet":
        table = pyarrow.parquet.read_table(output).to_pydict()
        assert (table["meta"], table["n_words"]) == ([row["meta"] for row in rows], [3, 4])


def test_cut_off_tweets_get_a_note_and_their_whole_text_can_be_tagged(cli, write, tmp_path):
    cut = {"text": "so… https://t.co/a", "truncated": True}
    whole = {"extended_tweet": {"full_text": "so now he be working"}}
    path, output = write("a.jsonl", lines(cut | whole, {"text": "ok"})), tmp_path / "out.jsonl"
    column = "extended_tweet.full_text,text"
    assert (
        f"1 tweet(s) are cut short; their whole text is in --text-column {column}"
        in cli("tag", path).err
    )
    assert "cut short" not in cli("tag", path, "--text-column", column, "-o", output).err
    assert texts(output) == ["so now he be working", "ok"]


def test_inspect_gives_formats_speakers_and_refusals(cli, write, tmp_path):
    write("in/a.txt", TALK)
    write("in/b.eaf", "<")
    outcome = cli("inspect", tmp_path / "in", "--interviewer", "dee", "--records", 1, "--json")
    found = json.loads(outcome.out)
    (file,) = found["files"]
    assert (outcome.code, file["format"], file["words"]) == (1, "turns", 11)
    assert [tuple(voice.values()) for voice in file["speakers"]] == [
        ("Ray", False, 2, 7),
        ("Dee", True, 2, 4),
    ]
    assert [record["text"] for record in file["first_records"]] == ["Where he at?"]
    assert "b.eaf, line 1" in found["refused"][0]["cause"]
    assert "Ray: He be working nights." in cli("inspect", tmp_path / "in/a.txt").out


def test_an_interviewer_is_carried_to_rates_and_both_commands_say_what_they_read(
    cli, write, tmp_path
):
    output = tmp_path / "out.jsonl"
    said = "Speakers: Ray (7 words). Interviewers: Dee (4 words)."
    tagging = cli("tag", write("a.txt", TALK), "--interviewer", "Dee", "-o", output)
    assert tagging.err == f"Read 4 texts and 11 words from 1 file(s) (turns). {said}\n"
    counting = cli("rates", output, "--json", "--features", "aint")
    assert counting.json["overall"]["words"] == 7
    assert said in counting.err.splitlines()[-1]
    assert "no speaker is called Dea" in cli("inspect", output, "--interviewer", "Dea").err


def test_progress_runs_from_nothing_to_the_files_size(write):
    rows = [{"text": f"Number {n}."} for n in range(20_000)]
    reader = CorpusReader([write(f"{n}.jsonl", lines(*rows)) for n in "ab"], Selection())
    shares = [reader.source.position / reader.source.size for _ in reader.records()]
    assert shares == sorted(shares)
    assert shares[0] < 0.1 and 0.2 < shares[10_000] < 0.35 and shares[-1] == 1


def test_an_input_that_is_cut_short_during_a_run_is_noticed(write):
    path = write("a.txt", "He be up.\n" * 5)
    records = tagger.read([write("first.txt", "Hi.\n"), path])
    next(records)
    path.write_text("He be up.\n")
    with pytest.raises(tagger.TaggerError, match=r"a\.txt: the file was cut short"):
        list(records)


@pytest.mark.parametrize("name", ["garden.TextGrid", "posts.csv", "labels.jsonl", "notes.json"])
def test_a_file_in_an_input_folder_is_never_replaced(cli, write, examples, tmp_path, name):
    folder = shutil.copytree(examples / "interviews", tmp_path / "in")
    own = {
        "posts.csv": "text\nHi.\n",
        "labels.jsonl": lines({"text": "Be", "spans": [{"feature": "aint", "start": 0, "end": 2}]}),
        "notes.json": '{"year": 1}',
    }
    before = (write(f"in/{name}", own[name]) if name in own else folder / name).read_bytes()
    assert "not an earlier run's output" in cli("tag", folder, "-o", folder / name).message
    assert (folder / name).read_bytes() == before


@pytest.mark.parametrize("name", ["out.jsonl", "out.xlsx", "out.TextGrid"])
def test_our_own_output_there_is(cli, examples, tmp_path, name):
    shutil.copy(examples / "interviews/night-bus.eaf", tmp_path)
    first, second = (cli("tag", tmp_path, "-o", tmp_path / name) for _ in range(2))
    assert (second.code, second.err) == (0, first.err)


def test_passages_are_ranked_by_instances_within_a_length(write):
    def row(name, text):
        places = [n for n in range(len(text)) if text.startswith("ain't", n)]
        spans = [{"feature": "aint", "start": n, "end": n + 5, "score": 1} for n in places]
        return {"url": name, "text": text, "spans": spans, "covers": ["aint"]}

    long = "ain't " + "so " * 30 + "we ain't no ain't go ain't on " + "so " * 30 + "ain't it ain't"
    path = write("a.jsonl", lines(row("a", "He ain't"), row("b", long), row("c", long)))
    found = tagger.passages(path, top=4, words=7).to_dict()["passages"]
    assert [(one["document"], one["instances"], one["words"]) for one in found] == [
        ("b", 3, 7),
        ("b", 2, 7),
        ("a", 1, 2),
        ("b", 1, 7),
    ]
    best = found[0]
    assert best["text"] == long[best["start"] : best["end"]] == "we ain't no ain't go ain't on"
    assert {best["text"][span["start"] : span["end"]] for span in best["spans"]} == {"ain't"}


def test_a_word_count_is_of_the_tagged_column(cli, write, tmp_path):
    path = write("a.csv", "body,text\nHe be up early.,x\n")
    cli("tag", path, "--text-column", "body", "-o", tmp_path / "out.csv")
    (row,) = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    assert row["n_words"] == "4"


@pytest.mark.parametrize(
    ("fans", "bound", "kept", "warning"),
    [
        ("1200", "500", ["a"], ""),
        ("1,200", "500", [], "1,200 is read as 1.2"),
        ("1200", "1,000", ["a"], "1,000 is read as 1,"),
        ("12,5", "12", ["a"], ""),
    ],
)
def test_a_comma_that_may_mark_thousands_is_warned_of(capsys, fans, bound, kept, warning):
    rows = [{"text": "a", "fans": fans}, {"text": "a", "fans": fans}, {"text": "b", "fans": 9000}]
    assert texts(rows, where=f"fans>={bound}") == [*kept, *kept, "b"]
    said = capsys.readouterr().err
    assert warning in said and said.count("warning") == bool(warning)
