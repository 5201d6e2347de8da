import csv
import json
import shutil

import numpy as np
import pytest
from correction_simulation import simulate_correction
from scipy import stats

import tagger
from tagger.corpus.labels.reader import read_labels
from tagger.corpus.labels.stored import to_row
from tagger.grammar.sentences import sentence_spans

AINT = {"feature": "aint", "start": 2, "end": 7}


def spoken(speaker, hits, total, **fields):
    return [
        {
            "id": f"{speaker}:{n}",
            "speaker": speaker,
            "text": "I ain't going there.",
            "spans": [AINT] * (n < hits),
            **fields,
        }
        for n in range(total)
    ]


@pytest.fixture
def rates(cli, write):
    def run(rows, *more):
        return cli("rates", write("in.jsonl", rows), "--json", *more)

    return run


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("One. Two?! three", 3),
        ('Mr. J. Lee paid $3.50 "twice." So did I. Yes', 3),
        ("a\nb", 2),
        ("... 😀", 0),
    ],
)
def test_what_counts_as_a_sentence(text, count):
    assert len(sentence_spans(text)) == count


def test_rates_count_sentences_instances_and_words(rates):
    twice = {
        "text": "I ain't, I ain't. No. Fine then.",
        "spans": [AINT, AINT | {"start": 11, "end": 16}],
    }
    (group,) = rates(
        [twice, {"text": "Hello there you.", "spans": []}, {"text": "😀", "spans": []}]
    ).json["groups"]
    aint = group["features"]["aint"]
    assert (group["sentences"], group["words"], aint["count"]) == (4, 10, 2)
    assert (aint["per_10k"], aint["per_100_words"], group["density"]["per_word"]) == (2500, 20, 0.2)


def test_raw_and_tagged_input_agree_and_interviewers_are_left_out(cli, transcript, tmp_path):
    cli("tag", transcript, "-o", tmp_path / "t.jsonl")
    raw, tagged = (
        cli("rates", path, "--by", "gender", "--json").json
        for path in (transcript, tmp_path / "t.jsonl")
    )
    assert raw == tagged
    (group,) = raw["groups"]
    assert group["group"] == {"gender": "f"} and group["features"]["habitual_be"]["per_10k"] > 0
    assert group["features"]["habitual_be"]["per_10k_interval"] is None
    assert "one speaker" in raw["warnings"][0]
    everyone = cli("rates", transcript, "--by", "speaker", "--interviewers", "--json").json
    assert [g["group"]["speaker"] for g in everyone["groups"]] == ["EXA_int_01", "EXA_se0_ag2_f_01"]


def test_metadata_beside_the_transcripts_gives_columns(cli, write, transcript, tmp_path):
    write(f"c/{transcript.name}", transcript.read_text())
    write(
        "c/EXA_metadata_1.txt",
        f"CORAAL.Spkr\tCORAAL.File\tYear.of.Birth\nEXA_se0_ag2_f_01\t{transcript.stem}\t1980\n",
    )
    assert cli("rates", tmp_path / "c", "--by", "Year.of.Birth", "--json").json["groups"][0][
        "group"
    ] == {"year_of_birth": "1980"}
    own = write("mine.csv", "speaker,network\nEXA_se0_ag2_f_01,dense\n")
    crossed = cli(
        "rates", tmp_path / "c", "--metadata", own, "--by", "network,year_of_birth", "--json"
    )
    assert crossed.json["groups"][0]["group"] == {"network": "dense", "year_of_birth": "1980"}
    assert "no text has this column; found:" in cli("rates", tmp_path / "c", "--by", "town").message


def test_intervals_resample_speakers_and_a_zero_is_not_certain(rates):
    def features(hits):
        return rates([row for n, h in enumerate(hits) for row in spoken(f"s{n}", h, 20)]).json[
            "overall"
        ]["features"]

    even, uneven = features([3, 5] * 5), features([0] * 8 + [20] * 2)
    assert even["aint"]["per_10k"] == uneven["aint"]["per_10k"] == 2000
    assert np.ptp(uneven["aint"]["per_10k_interval"]) > 5 * np.ptp(even["aint"]["per_10k_interval"])
    assert even["finna"]["per_10k"] == 0 < even["finna"]["per_10k_interval"][1]


def test_an_unusable_answer_is_not_counted_as_no(rates):
    rows = [
        {"text": "Hi there.", "spans": [], "answers": {"aint": a}, "replies": {}}
        for a in (True, False, None)
    ]
    found = rates(rows).json["overall"]["features"]
    assert list(found) == ["aint"] and found["aint"]["per_10k"] == 5000


def test_an_empty_corpus_gets_a_message(rates):
    assert "no text with a word to count" in rates([]).message
    assert "3 left out of interviewers" in rates(spoken("DCA_int_01", 1, 3)).message


def test_a_checked_sample_corrects_by_its_weights(rates, write):
    corpus = [row for n in range(10) for row in spoken(f"s{n}", 5, 20)]
    # 10 of 50 tagged texts are checked, 2 wrong; and 10 of 150 others, 1 missed and 1 unsure.
    tagged, plain = (
        [dict(r, weight=5) for r in corpus[::20]],
        [dict(r, weight=15) for r in corpus[19::20]],
    )
    tagged[0]["spans"] = tagged[1]["spans"] = []
    plain[2]["spans"], plain[3]["spans"] = [AINT], [AINT | {"unsure": True}]
    found = rates(corpus, "--checked", write("checked.jsonl", tagged + plain)).json
    aint = found["overall"]["features"]["aint"]
    assert (found["corrected"], found["warnings"]) == (True, [])
    assert (aint["per_10k"], aint["corrected"]["count"], aint["corrected"]["per_10k"]) == (
        2500,
        55,
        2750,
    )
    assert aint["corrected"]["per_10k_unsure_range"] == [2750, 3500]
    plain[2]["spans"] = [AINT | {"feature": "ant"}]
    mistyped = write("checked.jsonl", tagged + plain)
    assert "s2:19: unknown feature 'ant'" in rates(corpus, "--checked", mistyped).message


@pytest.mark.parametrize("suffix", [".csv", ".jsonl"])
def test_a_drawn_sample_comes_back_only_once_it_is_checked(rates, tmp_path, suffix):
    corpus = [row for n in range(10) for row in spoken(f"s{n}", 2, 20)]
    corpus += [{"text": f"=SUM({{a|b}}) and some more words {n}", "spans": []} for n in range(20)]
    sample = tmp_path / f"sample{suffix}"
    raw = rates(corpus, "--sample-to", sample, "--sample-size", 40).json["overall"]["features"][
        "aint"
    ]
    items = read_labels(sample)
    assert len(items) == 40 and sum(item.weight for item in items) == pytest.approx(220, abs=0.01)
    assert sum(item.weight for item in items if item.unsure) == pytest.approx(20, abs=0.01)
    assert ",=" not in sample.read_text() and ',"=' not in sample.read_text()
    assert "may hold checked work" in rates(corpus, "--sample-to", sample).message
    assert "40 of 40 rows are not marked as checked" in rates(corpus, "--checked", sample).message

    sample.write_text(
        sample.read_text().replace('"checked": 0', '"checked": 1').replace(",0,", ",1,")
    )
    found = rates(corpus, "--checked", sample).json["overall"]
    assert found["checked_texts"] == 40
    assert found["features"]["aint"]["corrected"]["per_10k"] == raw["per_10k"]


def test_a_checked_text_that_the_model_was_trained_on_gets_a_warning(cli, root, write):
    written = [i for i in read_labels(root / "train/written/prose.tsv") if len(i.text.split()) > 9]
    for split, expected in (("train", True), ("dev", False)):
        path = write("c.jsonl", [to_row(i) for i in written if i.fields["split"] == split][:25])
        assert (
            "were in the training data" in cli("rates", path, "--retag", "--checked", path).err
        ) is expected


@pytest.mark.slow
def test_corrected_intervals_cover_the_truth_where_raw_ones_do_not(tmp_path):
    outcomes = [
        simulate_correction(seed, tmp_path, speakers=20, texts=40, sample=200)
        for seed in range(150)
    ]
    assert 0.9 <= np.mean([outcome.corrected_covers for outcome in outcomes]) < 1
    assert np.mean([outcome.raw_covers for outcome in outcomes]) < 0.5


def test_possible_contexts_are_shared_out_and_exported(cli, write, tmp_path):
    rows = [
        {
            "speaker": "=a",
            "text": "She happy.",
            "spans": [{"feature": "null_copula", "start": 0, "end": 3}],
        },
        {"speaker": "b", "text": "They are running. It's late.", "spans": []},
    ]
    flags = "--contexts", "--features", "null_copula", "--json"
    found = cli("rates", write("a.jsonl", rows), *flags, "-o", tmp_path / "out").json
    assert found["overall"]["contexts"]["null_copula"]["share"] == 0.5
    with (tmp_path / "out/contexts.csv").open() as file:
        tokens = [
            (r["speaker"], r["variant"], r["aae"], r["following_category"])
            for r in csv.DictReader(file)
        ]
    assert tokens == [("'=a", "absent", "1", "adjective"), ("b", "full", "0", "verb_ing")]
    assert "These rates are raw" in (tmp_path / "out/report.html").read_text()


def test_a_sample_holds_every_feature_that_was_asked_for(rates, write, tmp_path):
    corpus = [row for n in range(10) for row in spoken(f"s{n}", 30, 100, covers=["standard"])]
    for row in corpus[50::200]:
        row["spans"] = [AINT | {"feature": "habitual_be"}]
    for row in corpus[60::10]:
        row["spans"] = row["spans"] or [AINT | {"feature": "finna"}]
    sample, asked = tmp_path / "sample.jsonl", ("--features", "aint,habitual_be")
    drawn = rates(corpus, *asked, "--sample-to", sample, "--sample-size", 24).json
    sampled = {f["feature"]: f["sampled"] for f in drawn["forecasts"]}
    assert sampled["habitual_be"] == 4 and "finna" not in sample.read_text()
    assert all(f["margin"] >= f["checking_margin"] > 0 for f in drawn["forecasts"])

    rows = [json.loads(line) | {"checked": 1} for line in sample.read_text().splitlines()]
    found = rates(corpus, *asked, "--checked", write("all.jsonl", rows)).json
    assert {n: r["checked_tags"] for n, r in found["overall"]["features"].items()} == sampled
    assert "4 of habitual_be" in found["methods"]
    without = [row for row in rows if "habitual_be" not in row["stratum"]]
    found = rates(corpus, *asked, "--checked", write("some.jsonl", without)).json
    assert found["overall"]["features"]["habitual_be"]["corrected"] is None
    assert "No tag of habitual_be was among the checked texts" in found["warnings"][0]


def test_training_texts_are_no_fault_in_a_sample_that_the_same_model_drew(root):
    written = read_labels(root / "train/written/prose.tsv")
    items = [i for i in written if len(i.text.split()) > 9 and i.fields["split"] == "train"][:25]
    corpus = list(tagger.tag_files([{"text": item.text} for item in items]))
    for drawn_by, expected in ((corpus[0].model, False), ("an-earlier-model", True)):
        checked = [to_row(item) | {"drawn_by": drawn_by, "id": ""} for item in items]
        warnings = tagger.rates(corpus, checked=checked).warnings
        assert any("were in the training data" in warning for warning in warnings) is expected


def compared(rows, by, measure="per_100_words"):
    found = tagger.rates(rows, by=by, features="aint").content.differences
    return [difference for difference in found if difference.measure == measure]


def test_a_difference_between_speakers_is_welchs_t_with_holms_correction():
    hits = {"a": [2, 9, 4, 16, 7, 1], "b": [12, 19, 10, 18, 20, 9], "c": [3, 8, 5, 15, 6, 2]}
    rows = [
        row
        for town, own in hits.items()
        for n, count in enumerate(own)
        for row in spoken(f"{town}{n}", count, 20, town=town)
    ]
    first, *others = compared(rows, "town", "per_10k")
    t = stats.ttest_ind(hits["a"], hits["b"], equal_var=False).statistic
    assert (first.first, first.second, first.paired) == ({"town": "a"}, {"town": "b"}, False)
    assert first.difference == pytest.approx(500 * (np.mean(hits["a"]) - np.mean(hits["b"])))
    assert first.p == pytest.approx(2 * stats.t.sf(abs(t), 5), rel=0.15)
    lowest = min([first, *others], key=lambda found: found.p)
    assert lowest.p_holm == pytest.approx(3 * lowest.p) and first.interval[1] < 0


@pytest.mark.slow
def test_stretches_of_an_interview_go_by_time_and_are_compared_within_speakers():
    rows = [
        row
        for n in range(8)
        for start, more in ((30, 0), (330, 9), (650, 0))
        for row in spoken(f"s{n}", 4 * n + more, 40, start_time=start)
    ]
    groups = tagger.rates(rows, by="minutes:5").content.groups
    assert [group.group["minutes"] for group in groups] == ["0–5 min", "5–10 min", "10–15 min"]
    paired = compared(rows, "minutes:5")[0]
    strangers = [row | {"speaker": f"{row['speaker']}-{row['start_time']}"} for row in rows]
    assert paired.paired and paired.p < 0.01 and compared(strangers, "minutes:5")[0].p > 0.05
    with pytest.raises(tagger.TaggerError, match="no text has a start_time"):
        tagger.rates(spoken("a", 1, 2), by="minutes:5")


def test_each_speaker_gets_one_line_and_a_density_with_an_interval(cli, write):
    steady = [row | {"spans": [AINT] * (n % 2)} for n, row in enumerate(spoken("steady", 0, 200))]
    path = write("in.jsonl", steady + spoken("shifting", 100, 200))
    assert cli("rates", path, "--by", "speaker").out.count("steady") == 1
    shifting, steady = (g.density for g in tagger.rates(path, by="speaker").content.groups)
    assert shifting.per_word == steady.per_word == 0.125
    assert shifting.interval[0] < 0.1 < steady.interval[0]


def test_the_methods_give_the_accuracy_of_the_model_that_made_the_tags(root, tmp_path):
    folder = shutil.copytree(root / "tests/release/8baa208/models/onnx", tmp_path / "model")
    rows = [{"text": "I ain't going.", "start_time": 1}]
    assert "was not measured" in tagger.rates(rows, model=folder, features="aint").content.methods
    scores = {"aint": {"precision": 0.91, "recall": 0.8, "f1": 0.85, "support": 40}}
    scores["habitual_be"] = {"precision": 0.25, "recall": 1.0, "f1": 0.4, "support": 1}
    stored = {"format_version": 1, "labels": "Made up.", "genres": {"speech": scores, "x": scores}}
    (folder / "accuracy.json").write_text(json.dumps(stored))
    report = tagger.rates(rows, model=folder, features="aint")
    expected = "of speech, the tagger's precision and recall were 0.91 and 0.80 for aint (40 inst"
    assert expected in report.content.methods and report.models[0] in report.content.methods
    assert list(report.tables["accuracy"]["Genre"]) == ["speech"]
    both = tagger.rates(rows, model=folder, features=["aint", "habitual_be"]).content.methods
    assert "too few to measure accuracy, of habitual_be" in both and "0.25" not in both
    others = [rows[0] | {"spans": [], "covers": ["aint"], "tagged_by": "another"}]
    assert "was not measured" in tagger.rates(others, model=folder).content.methods
