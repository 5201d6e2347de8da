"""Contexts in made-up sentences. [Brackets] mark the tagger's spans."""

import json
import re
from itertools import islice, repeat

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tagger.errors import TaggerError
from tagger.grammar.words import WORD
from tagger.records import Result, Span
from tagger.studies.contexts import (
    PREDICTORS,
    VARIANTS,
    Context,
    envelope_note,
    find_contexts,
)
from tagger.studies.contexts.envelopes import envelopes

pytest.importorskip("en_core_web_sm")

CASES = {
    "null_copula": {
        "[She] a nurse and they’re teachers.": ["She absent", "they’re contracted"],
        "My cousins are outside.": ["are full"],
        "Is your son home?": ["Is full"],
        "Where [you] at?": ["you absent"],
        "What are you doing?": ["are full"],
        "He isn't ready.": ["isn't full"],
        "That's what [he] doing.": ["he absent"],
        "We're- we're leaving.": ["we're contracted"],
        "[She] is ready.": ["is full"],
        "[She's] ready.": ["She's contracted"],
        "I know who she is.": [],
        "She IS ready.": [],
        "It's cold, that is true and [it] late.": [],
        "What's he doing? What is he doing? What [he] doing?": [],
        "I'm ready and [I] finna go.": [],
        "They were late.": [],
        "There are two stores.": [],
        "[He] ain't home.": [],
        "She's been there and he's got one.": [],
        "We painted my aunt's house.": [],
        "The thing is we left.": [],
        "All I want is peace.": [],
        "Excuse me, is right by the bank.": [],
        "XXX is on the corner and she's XXX.": [],
        "I got A's in math.": [],
        "My grandpa's sixty.": ["grandpa's contracted"],
    },
    "zero_third_s": {
        "She [work] there and he stays home.": ["work absent", "stays present"],
        "He [don't] care and she doesn't know.": ["don't absent", "doesn't present"],
        "Does he have a car?": ["Does present"],
        "My sister has two dogs.": ["has present"],
        "She [got] one, he [be] late and it [can] wait.": [],
        "They [work] and I says so.": [],
        "She is home.": [],
        "Sounds good.": [],
        "A lot of people does that.": [],
        "Some of the food [taste] old.": ["taste absent"],
    },
    "negative_concord": {
        "We didn't see [nobody].": ["nobody concord"],
        "We didn't see anybody anywhere.": ["anybody standard"],
        "I ain't [never] had [no] car.": ["never concord"],
        "I didn't give anything to [nobody].": ["nobody concord"],
        "I can't [hardly] see nothing.": ["nothing concord"],
        "I don't want any, but he won't eat [nothing].": ["any standard", "nothing concord"],
        "Nobody said anything.": ["anything standard"],
        "I can't [hardly] see.": [],
        "Did you see anybody?": [],
        "I didn't go, but anybody can.": [],
        "They don't hire just anybody.": [],
    },
    "was_leveling": {
        "We [was] late and they weren't.": ["was leveled", "weren't standard"],
        "The kids [is] grown and you're next.": ["is leveled", "you're standard"],
        "I know people [that's] hiring.": ["that's leveled"],
        "Were you there?": ["Were standard"],
        "There were two and there [was] three.": [],
        "If I were him, he was wrong.": [],
        "They were- we left.": [],
        "They happy.": [],
    },
    "zero_possessive": {
        "My [aunt] house is by my uncle's shop.": ["aunt absent", "uncle's present"],
        "They sold [they] car and their boat.": ["they absent", "their present"],
        "That's somebody else's coat.": ["else's present"],
        "My [aunt's] house burned.": ["aunt's present"],
        "We ate at my aunt's.": [],
        "My aunt's gonna call and my grandpa's sixty.": [],
        "We met on Mother's Day.": [],
        "Get [y'all] coats from my [parents] house.": [],
    },
}


def contexts(marked, feature):
    spans = [
        Span(feature, match.start() - 2 * index, match.end() - 2 * index - 2)
        for index, match in enumerate(re.finditer(r"\[.*?\]", marked))
    ]
    (found,) = find_contexts([Result(re.sub(r"[\[\]]", "", marked), tuple(spans))], [feature])
    return [context for context in found if context.variable == feature]


@pytest.mark.parametrize(
    ("variable", "marked"), [(variable, marked) for variable in CASES for marked in CASES[variable]]
)
def test_what_counts(variable, marked):
    found = contexts(marked, variable)
    assert [f"{c.word} {c.variant}" for c in found] == CASES[variable][marked]


@pytest.mark.parametrize("variable", VARIANTS)
def test_what_a_coder_is_told_is_what_the_finder_does(variable):
    envelope = envelopes()[variable]
    assert tuple(envelope.examples) == VARIANTS[variable]
    for variant in VARIANTS[variable][1:]:
        assert [c.variant for c in contexts(envelope.examples[variant], variable)] == [variant]
    assert [text for text in envelope.near_misses if contexts(text, variable)] == []


@pytest.mark.parametrize(
    ("predicate", "category"),
    [
        ("gonna win", "gonna"),
        ("going to school", "verb_ing"),
        ("going to work", "verb_ing"),
        ("going to work on it", "gonna"),
        ("gonna work", "gonna"),
        ("way too humble", "adjective"),
        ("still friends with him", "noun_phrase"),
        ("about twenty-one", "noun_phrase"),
        ("right around the corner", "locative"),
        ("like, on the porch", "locative"),
        ("like my sister", "other"),
        ("like we won", "quotative"),
        ("not ready", "adjective"),
        ("at work", "locative"),
        ("my neighbor", "noun_phrase"),
        ("named after him", "participle"),
        ("like, no", "quotative"),
    ],
)
def test_every_variant_gets_the_same_category(predicate, category):
    for subject in ("[She]", "She's", "She is"):
        (found,) = contexts(f"{subject} {predicate}.", "null_copula")
        assert (found.subject, found.following_category) == ("she", category)


def predictors(marked, variable):
    (token,) = contexts(marked, variable)
    return {name: getattr(token, name) for name in PREDICTORS}


@pytest.mark.parametrize(
    ("variable", "aae", "mainstream", "expected"),
    [
        ("null_copula", "My [cousins] outside.", "My cousins are outside.", {"copula": "are"}),
        ("null_copula", "[They] ready.", "They is ready.", {"copula": "are"}),
        ("null_copula", "One of [them] sick.", "One of them is sick.", {"copula": "is"}),
        (
            "null_copula",
            "The kids over [there] hungry.",
            "The kids over there are hungry.",
            {"subject": "kids", "subject_type": "noun_phrase", "copula": "are"},
        ),
        (
            "zero_third_s",
            "She [watch] 'em.",
            "She watches 'em.",
            {"lemma": "watch", "preceding_sound": "sibilant", "following_category": "vowel"},
        ),
        (
            "zero_third_s",
            "He [have] one.",
            "He has one.",
            {"lemma": "have", "following_category": "consonant", "following_phone": "W"},
        ),
        (
            "zero_third_s",
            "It [don't], uh, matter.",
            "It doesn't, uh, matter.",
            {"lemma": "do", "polarity": "negative", "following_sound": "pause"},
        ),
        (
            "zero_third_s",
            "She [call] NAME daily.",
            "She calls NAME daily.",
            {"following_sound": "", "following_phone": ""},
        ),
        (
            "zero_third_s",
            "She [like] zorbling.",
            "She likes zorbling.",
            {"following_sound": "sibilant", "following_phone": ""},
        ),
        (
            "negative_concord",
            "I don't go [no] more.",
            "I don't go anymore.",
            {"lemma": "anymore", "following": ""},
        ),
        (
            "was_leveling",
            "We [wasn't] ready.",
            "We weren't ready.",
            {"subtype": "past", "polarity": "negative", "following_category": "adjective"},
        ),
        ("was_leveling", "You [is] late.", "You're late.", {"subtype": "present"}),
        ("zero_possessive", "I met [they] aunt.", "I met their aunt.", {"subtype": "they"}),
        (
            "zero_possessive",
            "I took my [niece] bike.",
            "I took my niece's bike.",
            {"subtype": "noun", "lemma": "niece", "preceding_phone": "S"},
        ),
    ],
)
def test_no_predictor_gives_the_variant_away(variable, aae, mainstream, expected):
    found = predictors(aae, variable)
    assert found == predictors(mainstream, variable)
    assert {name: found[name] for name in expected} == expected


def test_only_the_features_looked_for_get_tokens():
    result = Result("They're sure she works and didn't see any of their kids.")
    (everything,) = find_contexts([result], ["standard"])
    (some,) = find_contexts([result], ["zero_third_s", "habitual_be"])
    assert {c.variable for c in everything} == set(VARIANTS)
    assert some == [c for c in everything if c.variable == "zero_third_s"]


def test_features_without_an_envelope_are_named():
    assert "for habitual_be, my_own, so" in envelope_note(["habitual_be", "null_copula", "my_own"])
    assert envelope_note(VARIANTS) is None


def test_a_long_text_gives_whole_words_of_context():
    (token,) = contexts(f"{'yesterday ' * 30}and\nshe is late {'somehow ' * 30}", "null_copula")
    assert token.left_context == f"{'yesterday ' * 9}and she"
    assert token.right_context == f"late{' somehow' * 11}"


def test_columns():
    (token,) = contexts("🙂 My brother’s not gonna win.", "null_copula")
    assert token == Context(
        variable="null_copula",
        variant="contracted",
        start=5,
        end=14,
        word="brother’s",
        subject="brother",
        subject_type="noun_phrase",
        following="gonna",
        following_category="gonna",
        subtype="",
        copula="is",
        lemma="be",
        polarity="negative",
        preceding_sound="vowel",
        following_sound="consonant",
        preceding_phone="ER",
        following_phone="N",
        left_context="🙂 My",
        right_context="not gonna win.",
    )
    (verb,) = contexts("Everybody [know] it.", "zero_third_s")
    assert (verb.subject_type, verb.following_category) == ("other_pronoun", "vowel")
    (negation,) = contexts("We don't have any bread.", "negative_concord")
    assert (negation.subject, negation.following_category) == ("we", "determiner")


def test_streams_one_list_for_each_text():
    found = find_contexts([Result(""), Result("We're late."), Result("Okay.")], ["null_copula"])
    assert [len(contexts) for contexts in found] == [0, 1, 0]
    assert list(islice(find_contexts(repeat(Result("Okay.")), VARIANTS), 2)) == [[], []]


def test_answers_without_anchors_are_refused():
    with pytest.raises(TaggerError, match="marks words"):
        list(find_contexts([Result("She a nurse.", answers={"null_copula": True})], VARIANTS))


PIECES = """she is they're he's don't any no works were was their like of and what whatchu
- , ? would-be XXX 🙂"""


@given(st.lists(st.sampled_from(PIECES.split()), max_size=10).map(" ".join), st.booleans())
def test_each_token_is_a_whole_word_counted_once(text, is_tagged):
    words = [match.span() for match in WORD.finditer(text)]
    spans = tuple(Span(name, *word) for name in VARIANTS for word in words if is_tagged)
    (found,) = find_contexts([Result(text, spans)], VARIANTS)
    assert all((c.start, c.end) in words and c.variant in VARIANTS[c.variable] for c in found)
    subtypes = {"was_leveling": ("past", "present"), "zero_possessive": ("noun", "they")}
    assert all(c.subtype in subtypes.get(c.variable, [""]) for c in found)
    assert all(c.subject_type != "unknown" or c.variable == "negative_concord" for c in found)
    assert len({(c.variable, c.start) for c in found}) == len(found)


def test_the_labels_hold_no_text(root):
    for line in (root / "eval" / "context-labels.jsonl").read_text().splitlines():
        record = json.loads(line)
        assert set(record) == {"id", "contexts"}
        for context in record["contexts"]:
            assert set(context) == {"variable", "variant", "start"}
            assert context["variant"] in VARIANTS[context["variable"]]


def test_the_predictor_labels_hold_no_text(root):
    for line in (root / "eval" / "predictor-labels.jsonl").read_text().splitlines():
        label = json.loads(line)
        assert set(label) <= {"id", "variable", "variant", "start", "predictors"}
        for name, code in label.get("predictors", {}).items():
            assert name in PREDICTORS
            assert name not in ("subject", "following", "lemma") or re.fullmatch(
                "[0-9a-f]{8}", code
            )
