import csv
import json
import re

import numpy as np
import openpyxl
import pytest
from correction_simulation import simulate_share

import tagger

ABSENT = {"feature": "null_copula", "start": 0, "end": 3}
# Text, its tags, and what a checker makes of its token.
KINDS = {
    "absent": ("She happy.", [ABSENT], "absent"),
    "invalid": ("She running.", [ABSENT], "exclude"),
    "full": ("She is happy.", [], "full"),
    "missed": ("She tired.", [], None),
}


def corpus(speakers=4, **counts):
    return [
        {
            "id": f"s{speaker}:{kind}{number}",
            "speaker": f"s{speaker}",
            "town": "ab"[speaker % 2],
            "text": KINDS[kind][0],
            "spans": KINDS[kind][1],
            "covers": ["null_copula"],
            "tagged_by": "default-1",
        }
        for speaker in range(speakers)
        for kind, count in counts.items()
        for number in range(count)
    ]


def verdict(place):
    return KINDS[re.search("[a-z]+", place.partition(":")[2])[0]][2]


def read(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def save(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def copula(report):
    return report.to_dict()["overall"]["contexts"]["null_copula"]


@pytest.fixture
def drawn(tmp_path):
    """A corpus of 64 tokens, and 40 of them, checked."""
    rows, path = corpus(absent=3, invalid=2, full=11), tmp_path / "tokens.jsonl"
    tagger.rates(rows, token_sample_to=path, sample_size=40)
    return rows, path, [row | {"checked_variant": verdict(row["id"])} for row in read(path)]


@pytest.mark.slow
def test_checked_tokens_correct_a_share_and_the_token_file(drawn, tmp_path):
    rows, path, checked = drawn
    assert sum(row["weight"] for row in checked) == pytest.approx(64)
    recoded = next(row for row in checked if row["checked_variant"] == "absent")
    recoded["following_category"] = "Verb ing"
    report = tagger.rates(rows, checked=save(path, checked), by="town")
    share = copula(report)
    assert (share["share"], share["checked_tokens"]) == (20 / 64, 40)
    assert share["corrected"]["share"] == pytest.approx(12 / 56)
    assert any("instances that the tagger missed" in warning for warning in report.warnings)
    assert "40 of null_copula (8 excluded, 0 given another variant)" in report.content.methods
    levels = {c.level: c for c in report.content.constraints if not c.group}
    assert levels["adjective"].corrected.share == pytest.approx(11 / 55)
    assert (levels["verb_ing"].tokens, levels["verb_ing"].corrected.share) == (8, 1)
    report.save(tmp_path / "out")
    with (tmp_path / "out/contexts-corrected.csv").open() as file:
        kept = {row["id"]: row for row in csv.DictReader(file)}
    assert len(kept) == 56 and sum(row["checked"] == "1" for row in kept.values()) == 32
    assert kept[recoded["id"]]["following_category"] == "verb_ing"
    assert len((tmp_path / "out/contexts.csv").read_text().splitlines()) == 65
    assert "Corrected" in (tmp_path / "out/plots/shares.svg").read_text()


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda rows: rows[1:], "40 tokens of null_copula were drawn, but the file has 39"),
        (lambda rows: [rows[0] | {"checked_variant": ""}, *rows[1:]], "line 1: no `checked_var"),
        (lambda rows: [r | {"checked_variant": "absnt"} for r in rows], "Did you mean 'absent'"),
        (lambda rows: [r | {"tagged_by": "other-1"} for r in rows], "from the tags of other-1"),
        (lambda rows: [r | {"token": "t0"} for r in rows], "none of its tokens is among"),
        (lambda rows: [r | {"token_format": 2} for r in rows], "needs a newer aave-tagger"),
    ],
)
def test_a_token_sample_that_would_mislead_is_refused(drawn, spoil, message):
    rows, path, checked = drawn
    with pytest.raises(tagger.TaggerError, match=message):
        tagger.rates(rows, checked=save(path, spoil(checked)))


def test_a_workbook_explains_itself_and_comes_back(tmp_path):
    rows, path = corpus(absent=3, invalid=2, full=11), tmp_path / "tokens.xlsx"
    texts = tmp_path / "texts.xlsx"
    tagger.rates(rows, token_sample_to=path, sample_to=texts, sample_size=40)
    book = openpyxl.load_workbook(path)
    explained = [cell.value for row in book["Instructions"] for cell in row]
    assert "absent, contracted, full, exclude, unsure" in explained
    assert any(str(cell).startswith("7. Envelope of `null_copula`: Present") for cell in explained)
    sheet = book.active
    columns = {cell.value: cell for cell in sheet[1]}
    assert sheet.column_dimensions[columns["codes"].column_letter].width > 25
    assert any("exclude" in rule.formula1 for rule in sheet.data_validations.dataValidation)
    for row in sheet.iter_rows(min_row=2):
        code = verdict(row[columns["id"].column - 1].value)
        row[columns["checked_variant"].column - 1].value = f"{code.title()} "
    book.save(path)
    book = openpyxl.load_workbook(texts)
    assert "null_copula" in [cell.value for row in book["Instructions"] for cell in row]
    for row in book.active.iter_rows(min_row=2):
        row[1].value = 1
    book.save(texts)
    corrected = copula(tagger.rates(rows, checked=[texts, path]))["corrected"]
    assert (corrected["share"], corrected["by"]) == (pytest.approx(12 / 56), ["tokens", "texts"])


def test_checked_texts_restore_missed_tokens_and_no_mistake_is_taken_off_twice(tmp_path):
    rows, path = corpus(absent=3, invalid=2, full=4, missed=1), tmp_path / "tokens.jsonl"
    tagger.rates(rows, token_sample_to=path)
    save(path, [row | {"checked_variant": verdict(row["id"])} for row in read(path)])
    is_absent = re.compile("absent|missed").search
    truth = [row | {"spans": [ABSENT] * bool(is_absent(row["id"]))} for row in rows]
    texts = save(tmp_path / "texts.jsonl", truth)
    for checked, expected in ([path], 3 / 7), ([texts], 4 / 8), ([path, texts], 4 / 8):
        share = copula(tagger.rates(rows, checked=checked, contexts=True))
        assert (share["share"], share["corrected"]["share"]) == pytest.approx((5 / 9, expected))


def test_shares_that_different_samples_corrected_are_not_compared(tmp_path):
    rows, path = corpus(absent=6, full=6), tmp_path / "tokens.jsonl"
    texts = save(tmp_path / "texts.jsonl", rows)
    tagger.rates(rows, token_sample_to=path)
    tokens = [row | {"checked_variant": row["variant"]} for row in read(path)]
    of_one_town = [row | {"drawn": 24} for row in tokens if row["speaker"] in ("s0", "s2")]
    for checked, is_alike in (tokens, True), (of_one_town, False):
        report = tagger.rates(rows, by="town", checked=[texts, save(path, checked)])
        assert all(group.contexts["null_copula"].corrected for group in report.content.groups)
        tests = [d for d in report.content.differences if d.measure == "share" and d.corrected]
        assert len(tests) == is_alike
        assert any("only one of the samples" in said for said in report.warnings) != is_alike


def test_a_predictor_groups_tokens_unless_the_corpus_has_such_a_column():
    rows = corpus(absent=1, invalid=2, full=3)
    report = tagger.rates(rows, by="town,following_category")
    assert [
        (*g.group.values(), g.contexts["null_copula"].share) for g in report.content.groups
    ] == [
        ("a", "adjective", 0.25),
        ("a", "verb_ing", 1),
        ("b", "adjective", 0.25),
        ("b", "verb_ing", 1),
    ]
    assert {(g.words, len(g.features)) for g in report.content.groups} == {(None, 0)}
    assert [d.paired for d in report.content.differences] == [False, False, True, True]
    assert list(report.tables["shares"]["town"]) == ["all", "a", "a", "b", "b"]
    own = tagger.rates([row | {"subject": row["town"]} for row in rows], by="subject").content
    assert [(g.group["subject"], g.contexts) for g in own.groups] == [("a", None), ("b", None)]


def test_a_feature_with_no_envelope_is_named(tmp_path):
    rows = [row | {"covers": ["habitual_be"]} for row in corpus(full=2)]
    report = tagger.rates(rows, contexts=True)
    assert report.content.overall.contexts is None and "habitual_be" in report.warnings[0]
    with pytest.raises(tagger.TaggerError, match="no token to sample"):
        tagger.rates(rows, token_sample_to=tmp_path / "tokens.csv")


def test_features_with_no_envelope_are_named_beside_those_that_have_one():
    rows = [row | {"covers": ["null_copula", "habitual_be"]} for row in corpus(full=2)]
    (warning,) = tagger.rates(rows, contexts=True).warnings
    assert warning.startswith("No envelope of variation is defined for habitual_be, so")
    assert not tagger.rates(rows).warnings


def test_subtypes_have_shares_of_their_own_in_each_group():
    leveled = [{"feature": "was_leveling", "start": 5, "end": 8}]
    texts = [("They was late.", leveled), ("They were late.", []), *[("They are late.", [])] * 2]
    rows = [
        {"speaker": name, "town": name[0], "text": text, "spans": spans, "covers": ["was_leveling"]}
        for name in ("a1", "a2", "b1", "b2")
        for text, spans in texts[name[0] == "b" :]
    ]
    report = tagger.rates(rows, by="town", contexts=True)
    shares = report.tables["subtypes"].set_index(["Subtype", "Group"])["Share with the AAE variant"]
    assert dict(shares["past"]) == {"all": 2 / 6, "a": 2 / 4, "b": 0}
    assert set(shares["present"]) == {0}
    assert "subtypes" in [getattr(part, "name", "") for part in report.summary]
    only_past = tagger.rates([row for row in rows if " w" in row["text"]], contexts=True)
    assert list(only_past.tables["subtypes"]["Subtype"]) == ["past"]


def test_the_token_file_hides_none_of_the_corpuss_columns(drawn, tmp_path):
    rows, path, checked = drawn
    own = {name: f"my {name}" for name in ("lemma", "polarity", "copula", "subtype", "checked")}
    rows = [row | own | {"subject": "school"} for row in rows]
    report = tagger.rates(rows, checked=save(path, checked))
    assert sum("Both the corpus and its tokens" in warning for warning in report.warnings) == 6
    report.files["contexts.csv"](tmp_path / "found.csv")
    report.files["contexts-corrected.csv"](tmp_path / "corrected.csv")
    for name in ("found.csv", "corrected.csv"):
        first = next(csv.DictReader((tmp_path / name).read_text().splitlines()))
        assert own.items() <= first.items()
        assert (first["token_copula"], first["subject"]) == ("is", "she")
        assert first["input_subject"] == "school"
    assert first["token_checked"] in ("0", "1")


def test_the_forecast_is_the_spread_that_checking_then_has(tmp_path):
    rows, path = corpus(absent=20, full=30), tmp_path / "tokens.jsonl"
    (forecast,) = tagger.rates(rows, token_sample_to=path, sample_size=60).content.forecasts
    assert (forecast.found, forecast.sampled) == (200, 60)
    rng, shares = np.random.default_rng(0), []
    for _ in range(1000):
        aae, other = (np.arange(n) >= 0.15 * n for n in (80, 120))
        kept = [len(valid) * rng.choice(valid, 30, replace=False).mean() for valid in (aae, other)]
        shares.append(kept[0] / sum(kept))
    assert forecast.checking_margin == pytest.approx(1.96 * np.std(shares), rel=0.1)


@pytest.mark.slow
def test_corrected_shares_cover_the_truth_where_raw_ones_do_not(tmp_path):
    design = {"speakers": 20, "tokens": 20, "sample": 80, "share": 0.2, "recall": 0.9}
    outcomes = [simulate_share(seed, tmp_path, **design) for seed in range(40)]
    assert np.mean([outcome.corrected for outcome in outcomes]) == pytest.approx(0.2, abs=0.025)
    assert np.mean([outcome.corrected_covers for outcome in outcomes]) >= 0.9
    assert np.mean([outcome.raw_covers for outcome in outcomes]) < 0.5
