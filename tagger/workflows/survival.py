"""`tagger.survival`."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from tagger.corpus.data import Data, Inputs
from tagger.corpus.selection import Selection
from tagger.errors import TaggerError
from tagger.report.result import Report
from tagger.report.survival import (
    instances_table,
    survival_opening,
    survival_sections,
    survival_summary,
)
from tagger.studies.survival.analysis import analyse_survival
from tagger.studies.survival.pairing import no_anchors, pair_columns, pair_files
from tagger.studies.tagged_corpus import Tagging
from tagger.support.arguments import names_in
from tagger.support.atomic import write_text
from tagger.support.progress import collected_warnings
from tagger.taggers.loading import ModelLike


def survival(
    data: Data,
    versions: Iterable[str] | Mapping[str, Data],
    *,
    reference: str | None = None,
    by: Iterable[str] | None = None,
    model: ModelLike = "default",
    features: Iterable[str] | None = None,
    retag: bool = False,
    device: str | None = None,
    **selection: Any,
) -> Report:
    """Measure which features a recogniser, a transcriber or a rewriter keeps, and which it erases.

    Args:
        data: A table or DataFrame with a column for each version, or the reference's own files.
        versions: The names of the versions' columns, or each version's file or folder by its
            name. Files in folders are paired by their names, without the suffix.
        reference: The column that holds the reference, if not `text`.
        by: Columns of the reference to group by, such as `speaker`. Several are crossed.
        model: Tags whatever has no tags yet: a name that `tagger.load` takes, or any object
            with the `Tagger` protocol. It must mark words, which a prompted LLM does not.
        features: Names of features or sets, if not all that were looked for.
        retag: Tag again the files that already have tags.
        device: Where a torch model runs, such as `cuda`.
        **selection: The options of `tagger.rates`. They choose among the reference's texts.

    Example:
        >>> found = tagger.survival("lines.csv", ["whisper", "google"], reference="transcript")
        >>> found.to_dict()["versions"]["whisper"]["features"]["habitual_be"]["kept_share"]
        >>> tagger.survival("checked/", {"whisper": "automatic/"}).save("runs/survival")
    """
    chosen, columns = Selection.of(selection), names_in(by) or []
    tagging = Tagging(model, features, device=device, retag=retag)
    if not tagging.model.has_anchors:
        raise no_anchors(tagging.model.name)
    files = {n: Inputs.of(v) for n, v in versions.items()} if isinstance(versions, Mapping) else {}
    names = list(files or dict.fromkeys(names_in(versions) or ()))
    if not names:
        raise TaggerError("give at least one version to compare with the reference")
    with collected_warnings() as warnings:
        if files:
            corpus = pair_files(data, files, chosen, tagging, reference)
        else:
            corpus = pair_columns(data, names, chosen.with_text_in(reference))
        found, ledger = analyse_survival(corpus, tagging, columns)

    def write_outcomes(path: Path) -> None:
        write_text(path, instances_table(ledger.instances).to_csv())

    settings = {
        "inputs": list(map(str, corpus.reader.inputs.paths)),
        "reference": reference,
        "versions": {name: str(inputs) for name, inputs in files.items()} or names,
        "by": columns,
        **tagging.settings(),
        **chosen.settings(),
    }
    return Report(
        "Which features survive",
        found,
        survival_summary(found),
        lambda: survival_sections(found, ledger.instances, chosen.seed),
        settings,
        tagging.models,
        ledger.features,
        warnings,
        {"outcomes.csv": write_outcomes},
        [path for inputs in (corpus.reader.inputs, *files.values()) for path in inputs.paths],
        survival_opening(found),
    )
