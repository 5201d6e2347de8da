"""Inputs that could give a wrong figure without a word, each with its right one."""

import pytest

import tagger
from tagger import TaggerError

AINT = {"feature": "aint", "start": 2, "end": 7}
SPEECH = "I ain't going.\nShe be working nights.\nThey left.\n"


def corpus(speakers=("Zoë Park", "Al Reed", "Max Ito"), each=10, **fields):
    return [
        {
            "id": f"{who}:{n}",
            "speaker": who,
            "text": "I ain't going there.",
            "spans": [AINT] * (n < 2),
            **fields,
        }
        for who in speakers
        for n in range(each)
    ]


def overall(data, **options):
    return tagger.rates(data, **options).to_dict()["overall"]


def groups(data, by, **options):
    found = tagger.rates(data, by=by, **options).to_dict()["groups"]
    return {group["group"][by]: group["texts"] for group in found}


@pytest.mark.parametrize("suffix", [".jsonl", ".csv", ".xlsx", ".parquet"])
def test_a_feature_that_was_not_looked_for_is_absent(write, tmp_path, suffix):
    tagged = tmp_path / f"tagged{suffix}"
    tagger.tag_files(write("a.txt", SPEECH), tagged, features="aint")
    assert list(overall(tagged)["features"]) == ["aint"]
    with pytest.raises(TaggerError, match="do not cover habitual_be; add --retag"):
        tagger.rates(tagged, features="habitual_be")
    again = overall(tagged, features="habitual_be", retag=True)
    assert again["features"]["habitual_be"]["count"] == 1


def test_a_rate_is_over_only_the_texts_that_were_read_for_its_feature():
    rows = corpus(["a"], covers=["aint"]) + corpus(["b"], covers=["finna"], spans=[])
    found = tagger.rates(rows, by="speaker")
    assert found.to_dict()["overall"]["features"]["aint"]["per_10k"] == 2000
    assert [list(g["features"]) for g in found.to_dict()["groups"]] == [["aint"], ["finna"]]
    assert "Only some texts were read for aint, finna" in found.warnings[0]


def test_tags_that_do_not_say_cover_the_standard_set_and_what_their_file_mentions():
    rows = [*corpus(), {"text": "I been here.", "spans": [AINT | {"feature": "bare_been"}]}]
    features = overall(rows)["features"]
    assert len(features) == 21 and "zero_past" not in features
    assert features["bare_been"]["per_10k"] == pytest.approx(10_000 / 31)


def test_a_feature_that_the_review_never_covered_stays_raw():
    checked = corpus(covers=["aint"])
    found = tagger.rates(corpus(), checked=checked, features="aint,finna")
    rates = found.to_dict()["overall"]
    assert rates["features"]["aint"]["corrected"]["count"] == 6
    assert rates["features"]["finna"]["corrected"] is None is rates["corrected_density"]
    assert "not checked for finna, so those rates stay raw" in found.warnings[0]


@pytest.mark.parametrize("weights", [[None] * 30, [None] + [2] * 29])
def test_a_stratified_sample_needs_every_weight(weights):
    checked = [
        row | {"stratum": "tagged" if row["spans"] else "plain", "checked": 1, "weight": weight}
        for row, weight in zip(corpus(), weights, strict=True)
    ]
    with pytest.raises(TaggerError, match="Zoë Park:0: no `weight`"):
        tagger.rates(corpus(), checked=checked)


@pytest.mark.parametrize("suffix", [".jsonl", ".csv", ".tsv", ".xlsx", ".parquet"])
def test_twitteraae_gives_the_same_rates_from_every_format(write, tmp_path, suffix):
    lines = [
        f'{n}\t"noon"\t{n % 3}\t[0, 0]\t"0"\t"{text}"\t{share}\t0\t0\t0\n'
        for n, (text, share) in enumerate([("I ain't up", 0.9), ("fine day", 0.2)] * 6)
    ]
    source, tagged = write("tweets.tsv", "".join(lines)), tmp_path / f"tagged{suffix}"
    tagger.tag_files(source, tagged, features="aint")
    assert overall(tagged) == overall(source, features="aint")
    assert overall(tagged)["features"]["aint"]["per_10k"] == 10_000


def test_training_texts_are_reported_and_can_be_left_out(root):
    written = root / "train/written/prose.tsv"
    whole = tagger.evaluate(written, features="aint")
    seen = whole.to_dict()["seen"]
    assert 0.8 < seen["share"] < 0.95 and "flatters its scores" in whole.warnings[-1]
    unseen = tagger.compare(written, [tagger.load()], features="aint", unseen=True).to_dict()
    (system,) = unseen["systems"]
    assert system["seen"]["texts"] == 0
    assert system["scores"]["texts"] == whole.to_dict()["overall"]["texts"] - seen["texts"]


def test_an_llms_output_is_a_label_file_of_its_answers():
    rows = [
        {"text": text, "spans": [], "answers": {"aint": answer}, "replies": {}}
        for text, answer in [("I ain't.", True), ("I am.", False), ("We ain't.", None)]
    ]
    scores = tagger.evaluate(rows).to_dict()["overall"]["window"]["plain"]["features"]
    assert list(scores) == ["aint"]
    assert (scores["aint"]["support"], scores["aint"]["predicted"]) == (1, 1)


@pytest.mark.parametrize(
    ("column", "unit", "units"),
    [("user", "user", 2), ("Speaker", "speaker", 2), ("topic", "text", 40)],
)
def test_scores_and_rates_resample_the_same_units(column, unit, units):
    rows = [{"text": "I ain't up.", "spans": [AINT], column: n % 2} for n in range(40)]
    scores, rates = tagger.evaluate(rows).to_dict()["overall"], overall(rows)
    assert (scores["unit"], scores["speakers"]) == (rates["unit"], rates["units"]) == (unit, units)
    summary = tagger.compare(rows, "default", features="aint").summary
    notes = " ".join(part if isinstance(part, str) else part.note for part in summary)
    assert ("speaker" in notes) is (unit == "speaker")


def test_a_role_column_marks_interviewers_in_any_case():
    rows = corpus(["Al"], role="Interviewer") + corpus(["Bea"], role="Participant")
    assert groups(rows, "speaker") == {"Bea": 10}
    assert tagger.evaluate(rows, interviewees=True).to_dict()["overall"]["texts"] == 10


@pytest.mark.parametrize(
    ("where", "kept"),
    [
        ("city=Macon, Georgia", ["Macon, Georgia"]),
        ("city=macon, selma", ["Macon", "Selma"]),
        ("city=Macon,Selma", ["Macon", "Selma"]),
        (["city=Selma", "City=Macon, Georgia"], ["Macon, Georgia", "Selma"]),
        (["age>20", "age<=30"], ["Macon"]),
        ({"age": 20}, ["Macon, Georgia"]),
    ],
)
def test_where_keeps_what_a_user_means(where, kept):
    cities = {"Macon, Georgia": 20.0, "Macon": "30", "Selma": None}
    rows = [{"text": "Hi.", "city": city, "age": age} for city, age in cities.items()]
    assert [record.column("city") for record in tagger.read(rows, where=where)] == kept


def test_distil_filters_on_what_coraals_names_say(cli, transcript, tmp_path):
    soft = tmp_path / "soft.jsonl"
    assert cli("distil", transcript, "-m", "default", "-o", soft, "--where", "gender=f").code == 0
    assert {record.speaker for record in tagger.read(soft)} == {"EXA_se0_ag2_f_01"}


def test_metadata_matches_however_a_name_was_typed_and_names_who_has_no_row(write):
    table = write("people.csv", "speaker,town\nzoe\u0308 park,Gary\nAl\u00a0Reed ,gary\n")
    assert groups(corpus(), "town", metadata=table) == {"Gary": 20, "(unknown)": 10}
    assert tagger.rates(corpus(), metadata=table).warnings == [
        "The metadata (people.csv) has no row for Max Ito."
    ]


def test_metadata_ignores_the_style_of_apostrophe_and_names_the_rows_that_match_nobody(write):
    table = write("people.csv", "speaker,town\nDe'Andre,Gary\nAl Reed,Flint\n")
    rows = corpus(["De’Andre", "Al"])
    assert groups(rows, "town", metadata=table) == {"Gary": 10, "(unknown)": 10}
    assert "for Al. Its rows for Al Reed match" in tagger.rates(rows, metadata=table).warnings[0]


def test_metadata_without_a_key_is_told_the_usual_one(write):
    with pytest.raises(TaggerError, match="no column 'speaker'; found: Name, Age"):
        tagger.rates(corpus(), metadata=write("people.csv", "Name,Age\nAl Reed,40\n"))


TURNS = "Interviewer: Who?\nRay: I ain't going.\n" * 3


@pytest.mark.parametrize(
    "title",
    [
        "Interview with Ray Cole\nDate: 3 May\nInterviewer: Dee Hall",
        "Oral History: Mr. Ray Cole",
        "Recorded at the library on 3 May.",
    ],
)
@pytest.mark.parametrize("suffix", [".jsonl", ".csv"])
def test_a_title_adds_no_speaker_and_no_word(write, tmp_path, title, suffix):
    tagged = tmp_path / f"tagged{suffix}"
    tagger.tag_files(write("a.txt", f"{title}\n\n{TURNS}[End of interview]\n"), tagged)
    found = tagger.rates(tagged, metadata=write("people.csv", "speaker,age\nRay,40\n"))
    said = found.to_dict()
    assert "in 9 words from 1 speaker " in said["methods"]
    assert said["left_out"]["of titles and headings"] == 1
    assert "test set of speech" in said["methods"] and "tweets" not in said["methods"]
    assert not any("metadata" in warning for warning in found.warnings)


@pytest.mark.parametrize(
    ("opening", "words"), [("We stayed on that street for years. " * 10, 70), ("Nora: Come in.", 2)]
)
def test_speech_at_the_top_of_a_transcript_is_no_title(write, opening, words):
    assert overall(write("a.txt", f"{opening}\n\n{TURNS}"))["words"] == 9 + words


@pytest.fixture
def sampled(tmp_path):
    """Ten speakers' texts, and a checked sample that was drawn without the interviewer's."""
    rows, sample = corpus([*"abcdefghi", "Dee"]), tmp_path / "sample.jsonl"
    tagger.rates(rows, interviewer="Dee", sample_to=sample, sample_size=30)
    sample.write_text(sample.read_text().replace('"checked": 0', '"checked": 1'))
    return rows, sample


def test_a_sample_that_was_drawn_from_other_texts_is_noticed(sampled):
    rows, sample = sampled
    forgotten = tagger.rates(rows, checked=sample).warnings
    assert any("drawn from 90 texts, but 100 are counted" in warning for warning in forgotten)
    assert tagger.rates(rows, checked=sample, interviewer="Dee").warnings == []


def test_a_review_or_a_sample_does_not_pass_for_its_corpus(sampled):
    reviewed = [row for row in corpus(checked=1, reviewer="") if row["spans"]]
    for part in (reviewed, sampled[1]):
        assert any("probably too high" in warning for warning in tagger.rates(part).warnings)
    assert tagger.rates(corpus(reviewer="a shopper")).warnings == []


def test_a_few_features_are_drawn_by_group(tmp_path):
    tagger.rates(corpus(), by="speaker", features="aint,finna").save(tmp_path)
    drawn = (tmp_path / "plots/rates-by-group.svg").read_text(encoding="utf-8")
    assert "Al Reed" in drawn and drawn.count(", per 100 words") == 2


def test_metadata_may_name_a_file_with_its_suffix(write, examples):
    table = write("files.csv", "file,town\ngarden.TextGrid,Gary\nold/Night-Bus.eaf,Flint\n")
    records = tagger.read(examples / "interviews", metadata=table)
    assert {(r.column("file"), r.column("town")) for r in records} == {
        ("garden", "Gary"),
        ("night-bus", "Flint"),
    }


def test_a_newer_label_format_is_refused(cli, write):
    path = write("new.jsonl", corpus(label_format=2))
    for command in ("rates", "evaluate"):
        assert "label format 2 needs a newer aave-tagger" in cli(command, path).message


def test_usage_tests_per_word_and_warns_when_punctuation_differs():
    def texts(stop):
        text = f"I ain't up{stop} They left{stop} We ate{stop} It rained{stop}"
        return [{"text": text, "spans": [AINT], "covers": ["aint"]} for _ in range(60)]

    found = tagger.usage(texts("."), {"bare": texts("")})
    test = found.to_dict()["comparisons"]["bare"]["features"]["aint"]
    assert test["p"] < 0.001
    assert (test["per_100_words"]["difference"], test["per_100_words"]["p"]) == (0, 1)
    assert "compare the rates and tests per 100 words" in found.warnings[0]
