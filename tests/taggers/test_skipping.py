from tagger import Result, Span
from tagger.taggers.neural.skipping import Skipping


class Spotter:
    """Tags each word that is a feature's name."""

    def __init__(self, features, score, also=()):
        self.features, self.score, self.also, self.read = features, score, also, []

    def tag(self, texts):
        for text in texts:
            self.read.append(text)
            found = [name for name in self.features if name in (*text.split(), *self.also)]
            spans = tuple(Span(name, 0, 1, self.score) for name in found)
            yield Result(text, spans, scores=dict.fromkeys(self.features, self.score))


def test_the_slow_tagger_reads_each_doubted_text_once_and_the_order_is_kept():
    slow = Spotter(("a",), 0.9)
    texts = ["x", "a one", "y", "a two", "a one", "x", "a three"]
    results = list(Skipping(Spotter(("a",), 0.001), slow, [("a",)]).tag(texts))
    assert slow.read == ["a one", "a two", "a three"]
    assert [result.text for result in results] == texts
    assert [result.has("a") for result in results] == [text[0] == "a" for text in texts]
    assert [result.scores["a"] for result in results[:2]] == [0.001, 0.9]


def test_doubt_about_an_optional_feature_adds_no_usual_tag():
    quick, slow = Spotter(("a", "b", "c"), 0.1), Spotter(("a", "b", "c"), 0.9, also=["a"])
    by_b, by_c = Skipping(quick, slow, [("a", "b"), ("c",)]).tag(["b", "c"])
    assert [span.feature for span in by_b.spans] == ["a", "b"]
    assert [span.feature for span in by_c.spans] == ["c"]
