"""CORAAL's rates from the rules and the model, beside Dunlap and McCoy's, as the docs' Markdown.

python eval/coraal_rates.py DATA
"""

import csv
from collections.abc import Sequence
from pathlib import Path

from coraal_tags import tagged_coraal
from figures import Figures, density_of

import tagger
from tagger.cli.running import run_script
from tagger.features import feature_title
from tagger.report.rates_tables import group_name
from tagger.report.tables import Number, count, p_value
from tagger.training.card import markdown_table

# Sentences per 10,000, as published.
PAPER = {
    "aint": 85.230,
    "habitual_be": 29.661,
    "negative_concord": 514.858,
    "null_copula": 354.651,
    "perfective_done": 11.443,
    "double_comparative": 3.662,
    "multiple_modals": 25.908,
}
# Pairs of groups of which Masis et al. (2022) found the first higher.
EARLIER = [("ATL", "ROC"), ("ATL", "LES"), ("PRV", "ROC"), ("PRV", "LES"), ("m", "f")]
GROUPINGS = ("component", "gender")


def main(
    data: Path,
    tagged: Path | None = None,
    tagged_by_rules: Path | None = None,
    folder: Path = Path("runs/coraal-rates"),
) -> None:
    """`--tagged` and `--tagged-by-rules` are CORAAL as `tag` wrote it with each model.

    `--folder` gets the model's reports by component and by gender.
    """
    corpus = tagged_coraal(data, tagged)
    rules = tagger.rates(tagged_coraal(data, tagged_by_rules, "rules")).to_dict()
    grouped = []
    for by in GROUPINGS:
        report = tagger.rates(corpus, by=by)
        report.save(folder / by)
        grouped.append(report.to_dict())
    test = data / "labels" / "test.jsonl"
    corrected = tagger.rates(corpus, where={"file": _test_files(data)}, checked=test).to_dict()
    found = [rules["overall"], grouped[0]["overall"], corrected["overall"]]
    print(_rates(*found), _earlier_work(grouped), sep="\n\n")


def _test_files(data: Path) -> list[str]:
    with (data / "coraal-splits.tsv").open(encoding="utf-8", newline="") as file:
        return [r["file"] for r in csv.DictReader(file, delimiter="\t") if r["split"] == "test"]


def _per_10k(rate: Figures | None) -> Number:
    return Number(rate["per_10k"], 0, rate["per_10k_interval"]) if rate else Number(None)


def _rates(rules: Figures, model: Figures, test: Figures) -> str:
    rows = [
        [
            feature_title(name),
            count(published),
            count(rules["features"][name]["per_10k"]),
            _per_10k(model["features"][name]),
            count(test["features"][name]["per_10k"]),
            _per_10k(test["features"][name]["corrected"]),
        ]
        for name, published in PAPER.items()
    ]
    header = ["Feature", "Their rate", "Rules", "Model", "Test files: model", "Corrected"]
    return markdown_table(header, rows)


def _earlier_work(found: Sequence[Figures]) -> str:
    density = {group_name(g["group"]): density_of(g, 2) for rates in found for g in rates["groups"]}
    holm_p = {
        frozenset((group_name(test["first"]), group_name(test["second"]))): test["p_holm"]
        for rates in found
        for test in rates["differences"]
        if test["measure"] == "density"
    }
    rows = [
        [f"{a} above {b}", density[a], density[b], p_value(holm_p.get(frozenset((a, b))))]
        for a, b in EARLIER
    ]
    return markdown_table(["Masis et al. found", "First", "Second", "Holm p"], rows)


if __name__ == "__main__":
    run_script(main)
