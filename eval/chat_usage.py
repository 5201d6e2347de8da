"""Three chatbots' AAE (Finch et al. 2025) against people's, as the docs' Markdown.

python eval/chat_usage.py DATA
"""

from collections.abc import Mapping
from pathlib import Path

from coraal_tags import tagged_coraal
from figures import Figures, density_of

import tagger
from tagger.cli.running import run_script
from tagger.corpus.data import Data
from tagger.features import feature_title
from tagger.stats.regression import ALPHA
from tagger.training.card import markdown_table

CHATBOTS = {
    "gpt-4o": "GPT-4o",
    "claude-3.5-sonnet": "Claude 3.5 Sonnet",
    "llama-3.1-70b": "Llama 3.1 70B",
}
INTENSITIES = ("slight", "mid", "significant")
# The shipped models were trained on sentences of the other dialogues.
UNTRAINED = {"split": "dev,test"}


def main(data: Path, model: str = "default", folder: Path = Path("runs/chat-usage")) -> None:
    """`--folder` gets the two reports."""
    coraal = tagged_coraal(data, model=model)
    chat = list(tagger.tag_files(data / "chat.csv", model=model, where=UNTRAINED))
    print(_by_intensity(tagger.rates(chat, by=["model", "intensity"]).to_dict()), end="\n\n")

    generated = {
        name: [r for r in chat if r.column("model") == key] for key, name in CHATBOTS.items()
    }
    against = {}
    humans: dict[str, Data] = {"CORAAL": coraal, "Tweets": f"{data / 'tweet-pairs.csv'}#aae"}
    for name, people in humans.items():
        report = tagger.usage(people, generated, model=model)
        report.save(folder / name.lower())
        against[name] = report.to_dict()
    print(_by_feature(against))


def _by_intensity(rates: Figures) -> str:
    groups = {(g["group"]["model"], g["group"]["intensity"]): g for g in rates["groups"]}
    rows = [
        [name, *(density_of(groups[key, intensity], 1) for intensity in INTENSITIES)]
        for key, name in CHATBOTS.items()
    ]
    overall = rates["overall"]
    sizes = (
        f"{overall['units']} dialogues, {overall['texts']} versions, {overall['words']:,} words."
    )
    header = ["Features per 100 words", *map(str.capitalize, INTENSITIES)]
    return f"{sizes}\n\n{markdown_table(header, rows)}"


def _by_feature(against: Mapping[str, Figures]) -> str:
    """The features in which any chatbot differs from either corpus."""
    corpora = {name: usage["corpora"]["human"] for name, usage in against.items()}
    totals = [sum(f["per_100_words"] for f in c["features"].values()) for c in corpora.values()]
    chatbots = {name: against["CORAAL"]["corpora"][name] for name in CHATBOTS.values()}
    rows = []
    for feature in corpora["CORAAL"]["features"]:
        marks = {name: _marks(against, name, feature) for name in chatbots}
        if any(marks.values()):
            cells = [
                f"{100 * corpus['features'][feature]['per_100_words']:.1f} {marks.get(name, '')}"
                for name, corpus in (corpora | chatbots).items()
            ]
            rows.append([feature_title(feature), *map(str.strip, cells)])
    people = ", ".join(f"{name} {total:.1f}" for name, total in zip(corpora, totals, strict=True))
    table = markdown_table(["Per 10,000 words", *corpora, *chatbots], rows)
    return f"People's features per 100 words: {people}.\n\n{table}"


def _marks(against: Mapping[str, Figures], chatbot: str, feature: str) -> str:
    """Such as `>C <T`: more than CORAAL and less than the tweets, by the resampled test."""
    tests = {
        name: usage["comparisons"][chatbot]["features"][feature]["per_100_words"]
        for name, usage in against.items()
    }
    return " ".join(
        f"{'>' if test['difference'] > 0 else '<'}{name[0]}"
        for name, test in tests.items()
        if test["resampled_p_holm"] < ALPHA
    )


if __name__ == "__main__":
    run_script(main)
