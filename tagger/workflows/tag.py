"""`tagger.tag_files`."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tagger.corpus.data import Data
from tagger.corpus.labels.stored import TEXT_COLUMN, to_row
from tagger.corpus.reader import CorpusReader, with_progress
from tagger.corpus.selection import Selection
from tagger.errors import TaggerError
from tagger.jobs.engines import choose_engine, tag_records
from tagger.jobs.output import ResumableOutput, describe_job
from tagger.jobs.tasks import TaggerSpec
from tagger.jobs.writers import choose_writer
from tagger.records import Record
from tagger.support.progress import note, warn
from tagger.taggers.loading import ModelLike, find_model

if TYPE_CHECKING:
    from tagger.report.result import Report


def tag_files(
    data: Data,
    output: str | PathLike[str] | None = None,
    *,
    model: ModelLike = "default",
    features: Iterable[str] | None = None,
    concordance: bool = False,
    workers: int = 1,
    ray: str | None = None,
    device: str | None = None,
    resume: bool = False,
    **selection: Any,
) -> Iterator[Record]:
    """Tag a corpus, to a file or as a stream of records.

    Args:
        data: Files, folders, records or a DataFrame, as `tagger.read` takes them.
        output: The file to write; its suffix picks the format. It is whole when this returns,
            and the records returned are read back from it. Without it, texts are tagged as the
            records are taken.
        model: A name that `tagger.load` takes, or any object with the `Tagger` protocol.
        features: Names of features or sets, if not the model's usual ones.
        concordance: Write a table with a row per tag, not per text. No records are returned.
        workers: Processes to tag with.
        ray: The address of a Ray cluster to tag on.
        device: Where a torch model runs, such as `cuda`.
        resume: Go on with the unfinished output of an interrupted job.
        **selection: The options of `tagger.read`. Columns from `metadata` join the output.

    Example:
        >>> tagger.tag_files("interviews/", "tagged.jsonl", features="all")
        >>> found = tagger.rates(tagger.tag_files(frame), by="speaker")
    """
    path, chosen = Path(output) if output else None, Selection.of(selection)
    reader = CorpusReader(data, chosen, with_tags=False, leave_out=path)
    can_resume = bool(reader.files) and reader.is_repeatable
    if resume and not (path and can_resume):
        raise TaggerError("--resume needs -o and inputs that are files, not standard input")
    if concordance and not path:
        raise TaggerError("--concordance needs a table to write, as in -o concordance.xlsx")
    found = find_model(model)
    spec = TaggerSpec(found, found.select(features), device)
    records = map(_with_metadata, reader.records()) if chosen.metadata else reader.records()
    if chosen.text_column:
        records = (_naming_its_text(record, chosen.text_column) for record in records)
    if path is None:
        return _streamed(tag_records(spec, choose_engine(spec, workers, ray), records), reader)
    writer = choose_writer(path, reader.files, chosen, spec=spec, concordance=concordance)
    engine = choose_engine(spec, workers, ray)
    sources = [*reader.files, *chosen.metadata_paths, *found.files()]
    job = describe_job(sources, (found.id, spec.features, chosen)) if can_resume else None
    target = ResumableOutput(path, job, resume=resume)
    if target.records_done:
        note(f"Resuming after {target.records_done:,} records")
    tagged = tag_records(spec, engine, islice(records, target.records_done, None))
    target.write(
        map(to_row, with_progress(_counting_unusable(tagged), [reader], "Tagging")), writer
    )
    note(reader.summary())
    return iter(()) if concordance else _read_back(path, chosen)


def plan_tagging(
    data: Data, *, model: ModelLike, features: Iterable[str] | None, **selection: Any
) -> "Report":
    """What an LLM would be asked."""
    from tagger.report.plans import dry_run_report

    found = find_model(model)
    texts = (r.text for r in CorpusReader(data, Selection.of(selection), with_tags=False).records())
    plan = found.plan(texts, features)
    return dry_run_report([(found.name, plan)] if plan else [])


def _streamed(tagged: Iterable[Record], reader: CorpusReader) -> Iterator[Record]:
    """A bar would be drawn over any records that go to the terminal."""
    hidden = sys.stdout.isatty()
    yield from with_progress(_counting_unusable(tagged), [reader], "Tagging", hidden=hidden)
    note(reader.summary())


def _naming_its_text(record: Record, column: str) -> Record:
    """Otherwise a later command would lay the spans on the row's own `text`."""
    if record.fields.get("text", record.text) == record.text:
        return record
    return replace(record, fields={**record.fields, TEXT_COLUMN: column})


def _with_metadata(record: Record) -> Record:
    own = Record("", record.fields).columns
    added = {name: value for name, value in record.about.items() if name not in own}
    return replace(record, fields={**record.fields, **added})


def _counting_unusable(records: Iterable[Record]) -> Iterator[Record]:
    answers: Counter[bool | None] = Counter()
    for record in records:
        if record.answers:
            answers.update(record.answers.values())
        yield record
    if answers[None]:
        warn(f"{answers[None]:,} of {answers.total():,} answers were unusable, and are null.")


def _read_back(path: Path, selection: Selection) -> Iterator[Record]:
    yield from CorpusReader(path, Selection(text_column=selection.text_column)).records()
