"""Which features recognisers, transcribers and rewriters erase: the tables of docs/results.md.

    python eval/survival.py DATA [--model M]

A model's tags are kept in `--folder`, so a second run only aligns and counts. The reports are
saved there too.

survival-labels.jsonl has 100 model-labelled outcomes, drawn at random from the test split, a third
from each set, after the rules were fixed. The labeller saw both texts but not the outcome. `start`
is the anchor's offset in the reference, or null for a tag in the version only, which is labelled
"added" if it is a new instance and "none" if it is not.
"""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import tagger
from tagger import Record, Result, Span
from tagger.cli.running import run_script
from tagger.corpus.formats.jsonl import read_objects, write_objects
from tagger.features import feature_title
from tagger.grammar.rewriting.rewriter import Rewriter
from tagger.grammar.words import folded_words
from tagger.report.survival import outcome_name
from tagger.report.tables import MISSING, Number
from tagger.studies.survival.ledger import Ledger
from tagger.studies.survival.pairing import PairedText
from tagger.taggers.loading import find_model
from tagger.training.card import markdown_table

RECOGNISERS = ["amazon", "deepspeech", "google", "ibm", "microsoft"]
TRANSCRIBERS = ["rev", "rev_aa", "amberscript"]
TITLES = {
    "recognisers": "Five speech recognisers",
    "transcribers": "Three human transcriptions, against CORAAL's own",
    "tweets": "Tweets that people rewrote in Mainstream American English",
}
LABELS = Path(__file__).with_name("survival-labels.jsonl")
BE = "habitual_be"
FEWEST_SHOWN = 50
REWRITTEN_SENTENCES = 600


class KeptTags:
    """A tagger that keeps its tags in a file, and tags no text twice."""

    def __init__(self, model: str, folder: Path) -> None:
        self._model = find_model(model)
        self.id, self.features = self._model.id, self._model.select()
        self._path = folder / f"{Path(self.id).name}-{self._model.fingerprint()}.jsonl"
        rows = read_objects(self._path) if self._path.exists() else ()
        self._spans = {row["text"]: [Span(**span) for span in row["spans"]] for _, row in rows}

    def tag(self, texts: Iterable[str]) -> Iterator[Result]:
        asked = list(texts)
        if new := [text for text in dict.fromkeys(asked) if text not in self._spans]:
            self._spans |= {r.text: list(r.spans) for r in tagger.load(self._model).tag(new)}
            known = self._spans.items()
            write_objects(
                self._path, ({"text": t, "spans": [*map(Span.to_json, own)]} for t, own in known)
            )
        return (Result(text, tuple(self._spans[text])) for text in asked)


@dataclass(frozen=True)
class Compared:
    # The figures of each version, and the rows of the report's outcomes.csv.
    versions: Mapping[str, Any]
    outcomes: Sequence[Mapping[str, str]]


def _compared(folder: Path, data: Any, versions: Any, **options: Any) -> Compared:
    report = tagger.survival(data, versions, **options)
    report.save(folder)
    with (folder / "outcomes.csv").open(encoding="utf-8-sig", newline="") as file:
        return Compared(report.to_dict()["versions"], list(csv.DictReader(file)))


def main(data: Path, model: str = "default", folder: Path = Path("runs/survival")) -> None:
    tags = KeptTags(model, folder)
    lines, files = data / "versions" / "recognisers.csv", data / "versions" / "coraal"
    tweets = data / "tweet-pairs.csv"
    transcripts = {name: files.with_name(name) for name in TRANSCRIBERS}
    # Interviewers' lines are transcribed too, and Martin's labels cover them.
    everyone = partial(_compared, model=tags, interviewers=True)
    found = {
        "recognisers": everyone(folder / "recognisers", lines, RECOGNISERS, reference="reference"),
        "transcribers": everyone(folder / "transcribers", files, transcripts),
        "tweets": everyone(folder / "tweets", tweets, ["mae"], reference="aae"),
    }
    tagged_lines = list(tagger.tag_files(lines, model=tags, text_column="reference"))
    references = [
        *([line] for line in tagged_lines),
        *(list(tagger.tag_files(file, model=tags)) for file in sorted(files.iterdir())),
        *([tweet] for tweet in tagger.tag_files(tweets, model=tags, text_column="aae")),
    ]
    parts = [f"The tagger is `{tags.id}`."]
    for name, own in found.items():
        parts += [f"### {TITLES[name]}", _overview(own.versions)]
    martin = _against_martin(found["recognisers"], tagged_lines)
    parts += ["### Habitual *be* against Martin's labels", martin]
    checks = [
        *_copies(references, tags.features),
        _rewritten(data / "unlabelled" / "mainstream.jsonl", tags, folder / "rewritten"),
        *_against_labels(found),
    ]
    parts += ["### Checks of the outcomes", markdown_table(["Check", "Result"], checks)]
    print("\n\n".join(parts))


def _overview(versions: Mapping[str, Any]) -> str:
    together = [version["all_features"] for version in versions.values()]
    rows: list[Sequence[object]] = [
        ["Word error rate", *(Number(version["word_error_rate"]) for version in versions.values())],
        [
            f"Kept, of {together[0]['instances']:,} instances",
            *(Number(own["kept_share"], 2, own["kept_interval"]) for own in together),
        ],
        ["Standardised", *(Number(own["standardised_share"]) for own in together)],
        ["Lost", *(Number(own["lost_share"]) for own in together)],
        ["Added", *(f"{own['added']:,}" for own in together)],
        [
            "Its tags over the reference's",
            *(Number(own["tagged_in_version"] / own["instances"]) for own in together),
        ],
    ]
    by_feature = [version["features"] for version in versions.values()]
    for feature, first in by_feature[0].items():
        if first["instances"] >= FEWEST_SHOWN:
            cells = (_kept_and_gap(own[feature]) for own in by_feature)
            rows.append([f"{feature_title(feature)} ({first['instances']:,})", *cells])
    return markdown_table(["", *(f"`{name}`" for name in versions)], rows)


def _kept_and_gap(own: Mapping[str, Any]) -> str:
    kept, control = Number(own["kept_share"]), own["control"]
    if control is None or control["gap"] is None:
        return f"{kept} ({MISSING})"
    star = "\\*" if control["p_holm"] is not None and control["p_holm"] < 0.05 else ""
    return f"{kept} ({control['gap']:+.2f}{star})"


def _against_martin(found: Compared, lines: Sequence[Record]) -> str:
    """His counts are by line, so ours are for the lines where he and the tagger both have one."""
    habitual = [record for record in lines if record.column(BE) not in ("", "0")]
    other = [record for record in lines if record.column(BE) == "0"]
    his = {record.place for record in habitual}

    def with_be(records: Sequence[Record], version: str) -> Number:
        has_be = ["be" in folded_words(record.column(version)).split() for record in records]
        return Number(sum(has_be) / len(has_be))

    def kept(version: str) -> list[bool]:
        return [
            one["outcome"] == "kept"
            for one in found.outcomes
            if (one["version"], one["feature"]) == (version, BE)
            and one["start"]
            and one["id"] in his
        ]

    ours = [found.versions[name]["features"][BE] for name in RECOGNISERS]
    agreed = [kept(name) for name in RECOGNISERS]
    rows: list[Sequence[object]] = [
        [
            f"Martin's {len(habitual):,} lines with habitual *be*: the version has *be*",
            *(with_be(habitual, name) for name in RECOGNISERS),
        ],
        [
            f"His {len(other):,} lines with other *be*: the version has *be*",
            *(with_be(other, name) for name in RECOGNISERS),
        ],
        [
            f"The tagger's {len(agreed[0]):,} instances in his habitual lines: kept",
            *(Number(sum(own) / len(own)) for own in agreed),
        ],
        [
            f"All the tagger's {ours[0]['instances']:,} instances: words unchanged",
            *(Number(own["unchanged_share"]) for own in ours),
        ],
        [
            "The control, other *be*: words unchanged",
            *(Number(own["control"] and own["control"]["unchanged_share"]) for own in ours),
        ],
    ]
    return markdown_table(["", *(f"`{name}`" for name in RECOGNISERS)], rows)


def _share(hits: int, total: int) -> str:
    return f"{hits:,} of {total:,} ({hits / total:.1%})" if total else MISSING


def _copies(references: Sequence[Sequence[Record]], features: Sequence[str]) -> Iterator[list[str]]:
    """Each copy is one untagged line, so the words alone must keep every instance."""
    copiers: dict[str, Callable[[str], str]] = {
        "a copy": str,
        "a copy in lower case with no punctuation": lambda t: re.sub(r"[^\w\s]", "", t.lower()),
    }
    texts = [
        PairedText(
            "",
            records,
            [True] * len(records),
            {
                name: [Record(copy(" ".join(record.text for record in records)))]
                for name, copy in copiers.items()
            },
        )
        for records in references
        if any(record.spans for record in records)
    ]
    ledger = Ledger(texts, list(copiers), features)
    for text in texts:
        ledger.add(text)
    for name in copiers:
        kept = [outcome_name(one) == "kept" for one in ledger.instances if one.version == name]
        yield [f"Instances kept by {name}", _share(sum(kept), len(kept))]


def _rewritten(mainstream: Path, model: KeptTags, folder: Path) -> list[str]:
    texts = [row.text for row in tagger.read(mainstream) if row.column("split") != "train"]
    sample = texts[:: max(1, len(texts) // REWRITTEN_SENTENCES)]
    rewritten = list(Rewriter().rewrite(sample))
    pairs = enumerate(zip(rewritten, sample, strict=True))
    rows = [{"id": number, "text": new.text, "source": old} for number, (new, old) in pairs]
    added = {
        (str(number), span.feature, str(span.start))
        for number, new in enumerate(rewritten)
        for span in new.spans
    }
    outcomes = Counter(
        one["outcome"]
        for one in _compared(folder, rows, ["source"], model=model).outcomes
        if (one["id"], one["feature"], one["start"]) in added
    )
    return [
        "Features that the rule-based rewriter added and the tagger found, which come back as "
        "standardised in the original",
        _share(outcomes["standardised"], outcomes.total()),
    ]


def _against_labels(found: Mapping[str, Compared]) -> Iterator[list[str]]:
    """Another tagger may not find every labelled instance, so each row says how many it scores."""
    outcomes = {
        (name, one["id"], one["start"], one["feature"], one["version"]): one["outcome"]
        for name, own in found.items()
        for one in own.outcomes
    }
    labels = [row for _, row in read_objects(LABELS)]
    pairs = []
    for row in labels:
        start = "" if row["start"] is None else str(row["start"])
        if ours := outcomes.get((row["set"], row["id"], start, row["feature"], row["version"])):
            pairs.append((row["outcome"], ours))
    yield [f"Of {len(labels)} labelled outcomes, those that this tagger finds", str(len(pairs))]
    right = [label == ours for label, ours in pairs]
    yield ["Outcomes that agree with the label", _share(sum(right), len(right))]
    for outcome in ("kept", "standardised", "lost", "added"):
        right = [label == ours for label, ours in pairs if ours == outcome]
        yield [f"Among those reported as {outcome}", _share(sum(right), len(right))]
    right = [(label == "kept") == (ours == "kept") for label, ours in pairs if ours != "added"]
    yield ["The reference's instances, as kept or not kept", _share(sum(right), len(right))]


if __name__ == "__main__":
    run_script(main)
