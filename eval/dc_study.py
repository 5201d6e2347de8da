"""Washington DC in 1968 (DCA) against 2016 (DCB), as the docs' Markdown.

python eval/dc_study.py DATA

This is the study of docs/how-to/variation-study.md, as far as it goes without a checked sample.
"""

from pathlib import Path

from coraal_tags import tagged_coraal
from figures import Figures

import tagger
from tagger.cli.running import run_script
from tagger.features import feature_title
from tagger.report.tables import Number, p_value
from tagger.training.card import markdown_table

YEARS = {"DCA": "1968", "DCB": "2016"}
HIERARCHY = ("noun_phrase", "locative", "adjective", "verb_ing", "gonna")


def main(data: Path, tagged: Path | None = None, folder: Path = Path("runs/dc")) -> None:
    """`--tagged` is CORAAL, or its DC part, as `tag` wrote it. `--folder` gets the reports."""
    corpus, where = tagged_coraal(data, tagged), {"component": list(YEARS)}
    report = tagger.rates(corpus, by="component", contexts=True, where=where)
    report.save(folder / "components")
    tagger.rates(corpus, by="speaker", where=where).save(folder / "speakers")
    found = report.to_dict()
    sizes = (
        f"{group['group']['component']} has {group['units']} speakers and {group['words']:,} words."
        for group in found["groups"]
    )
    print(" ".join(sizes), _shares(found), _hierarchy(found), sep="\n\n")


def _share(share: Figures | None) -> str:
    if share is None:
        return str(Number(None))
    return f"{Number(share['share'], 2, share['interval'])} of {sum(share['variants'].values()):,}"


def _levels(found: Figures, variable: str, predictor: str) -> dict[str, list[str]]:
    """Each level's share in each year."""
    shares = {
        (c["level"], c["group"].get("component")): c
        for c in found["constraints"]
        if (c["variable"], c["predictor"]) == (variable, predictor)
    }
    return {level: [_share(shares.get((level, name))) for name in YEARS] for level, _ in shares}


def _shares(found: Figures) -> str:
    rows: list[list[object]] = []
    for test in (test for test in found["differences"] if test["measure"] == "share"):
        name = test["feature"]
        shares = (_share(group["contexts"][name]) for group in found["groups"])
        difference = Number(test["difference"], 2, test["interval"])
        rows.append([feature_title(name), *shares, difference, p_value(test["p_holm"])])
        for subtype, own in sorted(_levels(found, name, "subtype").items()):
            rows.append([f"… subtype `{subtype}`", *own, "", ""])
    return markdown_table(["Raw share of tokens", *YEARS.values(), "Difference", "Holm p"], rows)


def _hierarchy(found: Figures) -> str:
    levels = _levels(found, "null_copula", "following_category")
    rows = [[f"`{level}`", *levels[level]] for level in HIERARCHY]
    return markdown_table(["Copula absence before", *YEARS.values()], rows)


if __name__ == "__main__":
    run_script(main)
