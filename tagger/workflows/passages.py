"""`tagger.passages`."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from tagger.corpus.data import Data
from tagger.corpus.selection import Selection
from tagger.errors import TaggerError
from tagger.records import marked_runs
from tagger.report.page import Section
from tagger.report.result import Report
from tagger.report.tables import Number, Table, count
from tagger.studies.passages import DensePassage, densest
from tagger.studies.tagged_corpus import Tagging
from tagger.support.progress import collected_warnings
from tagger.taggers.loading import ModelLike

_CAUTION = "These are raw tags, and choosing the densest passages favours the tagger's mistakes."


def passages(
    data: Data,
    *,
    top: int = 20,
    words: int = 50,
    model: ModelLike = "default",
    features: Iterable[str] | None = None,
    retag: bool = False,
    device: str | None = None,
    **selection: Any,
) -> Report:
    """Find the passages that are densest in features, with their documents.

    Args:
        data: Tagged or raw files, folders, records or a DataFrame.
        top: How many passages to give.
        words: The length of a passage. A shorter text is a passage by itself.
        model: Tags whatever has no tags yet.
        features: Names of features or sets, if not all that were looked for.
        retag: Tag again what already has tags.
        device: Where a torch model runs, such as `cuda`.
        **selection: The options of `tagger.read`.

    Example:
        >>> tagger.passages("tagged.parquet", top=5).tables["passages"]
    """
    if min(top, words) < 1:
        raise TaggerError("top and words must be 1 or more")
    chosen, tagging = Selection.of(selection), Tagging(model, features, device=device, retag=retag)
    asked = tagging.asked_among
    with collected_warnings() as warnings:
        reader = tagging.reader(data, chosen)
        tagged = tagging.tagged(reader.records())
        pairs = ((r, [span for span in r.spans if span.feature in asked(r.covers)]) for r in tagged)
        found = densest(pairs, top, words)
        counted = tagging.features()

    return Report(
        "Passages",
        {"passages": found},
        [*_listed(found), _CAUTION] if found else ["No text has any of these features."],
        lambda: [Section("The densest passages", [_CAUTION], tables=[_table(found)])],
        {"top": top, "words": words, **tagging.settings(), **chosen.settings()},
        tagging.models,
        counted,
        warnings,
        inputs=reader.inputs.paths,
        read=reader.summary(),
    )


def _marked(passage: DensePassage) -> str:
    runs = marked_runs(passage.text, passage.spans)
    return "".join(f"{words} [{', '.join(names)}]" if names else words for words, names in runs)


def _document(passage: DensePassage) -> str:
    return passage.document or f"record {passage.record:,}"


def _listed(found: Sequence[DensePassage]) -> Iterator[str]:
    for rank, passage in enumerate(found, 1):
        yield f"{rank}. {_document(passage)}: {passage.instances} in {passage.words} words"
        yield from (_marked(passage), "")


def _table(found: Sequence[DensePassage]) -> Table:
    return Table(
        "passages",
        "The passages with most instances of the features",
        ["Document", "Instances", "Words", "Per 100 words", "Passage"],
        [
            (_document(p), count(p.instances), count(p.words), Number(p.per_100_words), _marked(p))
            for p in found
        ],
    )
