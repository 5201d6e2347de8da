"""Writes a report: one self-contained page, and files for each of its tables and plots."""

import re
from base64 import b64encode
from collections.abc import Iterable
from itertools import count
from pathlib import Path

import jinja2
import yaml

from tagger.features import abbreviate_features, all_features, feature_sets
from tagger.report.folder import PAGE, replace_report
from tagger.report.glossary import terms_in
from tagger.report.latex.table import to_latex
from tagger.report.page import Page, Plot
from tagger.report.plots import rendered
from tagger.report.tables import Table
from tagger.report.wording import listed

_NAME_CHARACTERS = 100


def write_report(folder: Path, page: Page, written: Iterable[str] = ()) -> Path:
    """`written` names the files that this run has put in the folder already."""
    stems = _stems("tables", page.tables) | _stems("plots", page.plots)
    config = yaml.safe_dump(dict(page.settings), sort_keys=False, allow_unicode=True)
    models = f" ({listed(page.models, most=4)})" if page.models else ""
    texts, images = {"config.yaml": config}, {}
    for table in page.tables:
        stem = stems[id(table)]
        texts[f"{stem}.csv"] = table.to_csv()
        texts[f"{stem}.tex"] = to_latex(
            table, Path(stem).name, f"Made with aave-tagger {page.release}{models}."
        )
    for plot in page.plots:
        for suffix, content in rendered(plot.drawing, plot.title).items():
            images[f"{stems[id(plot)]}.{suffix}"] = content
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("tagger.report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
    )
    templates.filters["stem"] = lambda item: stems[id(item)]
    templates.filters["svg"] = lambda plot: b64encode(images[f"{stems[id(plot)]}.svg"]).decode()
    texts[PAGE] = templates.get_template(PAGE).render(
        page=page,
        config=config,
        features=_named(page.features),
        defined=page.named_features(),
        built_in=all_features(),
        terms=terms_in(page.wording()),
    )
    encoded = {name: text.encode(errors="replace") for name, text in texts.items()}
    replace_report(folder, images | encoded, written)
    return folder / PAGE


def _named(features: Iterable[str]) -> str:
    sets = {name: f"the set “{name}” ({len(own)} features)" for name, own in feature_sets().items()}
    return listed(sets.get(name, name) for name in abbreviate_features(frozenset(features)))


def _stems(folder: str, items: Iterable[Table | Plot]) -> dict[int, str]:
    """Each item's path without a suffix, by its `id`. Names that come out alike are numbered."""
    stems: dict[int, str] = {}
    for item in items:
        name = re.sub(r"[^a-z0-9]+", "-", item.name.lower())[:_NAME_CHARACTERS].strip("-")
        candidates = (f"{folder}/{name}{f'-{n}' if n > 1 else ''}" for n in count(1))
        stems[id(item)] = next(stem for stem in candidates if stem not in stems.values())
    return stems
