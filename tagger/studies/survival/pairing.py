"""A reference with its versions, from the columns of a table or from files of the same names."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from tagger.corpus.data import Data, Inputs
from tagger.corpus.listing import list_files
from tagger.corpus.reader import CorpusReader
from tagger.corpus.selection import Selection
from tagger.corpus.unused_options import unused_options
from tagger.errors import TaggerError, choices_hint
from tagger.records import Record, field_key, value_key
from tagger.studies.tagged_corpus import Tagging
from tagger.support.progress import some_of, warn
from tagger.support.textfile import stem_of


@dataclass(frozen=True)
class PairedText:
    """What is aligned as a whole: a row, which has no `name`, or a file."""

    name: str
    reference: Sequence[Record]
    # Interviewers' turns and the like are aligned too, but what happens to them is not counted.
    is_counted: Sequence[bool]
    # A version that lacks the file is not here. An empty one is, with no records.
    versions: Mapping[str, Sequence[Record]]


@dataclass(frozen=True)
class PairedCorpus:
    texts: Sequence[PairedText]
    versions: Sequence[str]
    reader: CorpusReader


def pair_columns(data: Data, columns: Sequence[str], selection: Selection) -> PairedCorpus:
    """Saved tags are not used, since a table does not say which of its columns they are for."""
    reader = CorpusReader(data, selection, with_tags=False)
    rows = list(reader.counted())
    if not rows:
        raise reader.nothing_to_count()
    present = list(dict.fromkeys(name for row in rows for name in row.fields))
    for column in columns:
        if field_key(column) not in map(field_key, present):
            raise TaggerError(
                f"{reader.inputs}: no column {column!r} (a version in other files is given as "
                f"NAME=PATH). {choices_hint(column, present)}"
            )
    texts = [
        PairedText(
            "",
            [Record(_reference_of(row, selection), row.fields, about=row.about)],
            [True],
            {column: [Record(row.column(column))] for column in columns},
        )
        for row in rows
    ]
    return PairedCorpus(texts, columns, reader)


def _reference_of(row: Record, selection: Selection) -> str:
    """A record that was given as such has a text already, which may be another column's."""
    column = selection.text_column
    return row.column(column) if column and row.column(column) != row.text.strip() else row.text


def pair_files(
    data: Data,
    versions: Mapping[str, Inputs],
    selection: Selection,
    tagging: Tagging,
    reference_column: str | None = None,
) -> PairedCorpus:
    reader = tagging.reader(data, selection.with_text_in(reference_column))
    whole = replace(selection, metadata=(), skip_bad=False)

    def read(name: str, source: Inputs, column: str | None = None) -> list[Record] | None:
        try:
            return list(tagging.reader(source, whole.with_text_in(column)).unselected())
        except (TaggerError, OSError) as error:
            if not selection.skip_bad:
                raise
            warn(f"Skipped {name}, which is broken: {error}")
            return None

    sources = _by_name(reader.inputs, reader.files)
    partners = {
        version: _partners(version, given, reader.inputs, list(sources))
        for version, given in versions.items()
    }
    for source in (source for files in partners.values() for source in files.values()):
        reader.unused_options &= unused_options(source.paths, reader.selection)
    references = {name: read(name, source, reference_column) for name, source in sources.items()}
    if empty := [name for name, records in references.items() if records == []]:
        warn(f"The reference has no text in {some_of(empty)}, so nothing is compared there.")
    counted = _counted(reader, [r for records in references.values() for r in records or ()])
    texts = []
    for name, records in references.items():
        if records and any(is_counted := [id(record) in counted for record in records]):
            own = {v: read(name, files[name]) for v, files in partners.items() if name in files}
            described = [counted.get(id(record), record) for record in records]
            readable = {version: found for version, found in own.items() if found is not None}
            texts += [PairedText(name, described, is_counted, readable)] if readable else []
    if not texts:
        raise reader.nothing_to_count()
    return PairedCorpus(texts, list(versions), reader)


def _counted(reader: CorpusReader, records: Sequence[Record]) -> dict[int, Record]:
    """The selected records with their metadata, by the `id` of their originals."""
    # Selecting copies a record, so its number goes along as its weight, which selecting ignores.
    numbered = [replace(record, weight=number) for number, record in enumerate(records)]
    chosen = ((records[int(own.weight)], own) for own in reader.counted(lambda: numbered))
    return {id(original): replace(own, weight=original.weight) for original, own in chosen}


def _by_name(inputs: Inputs, files: Sequence[Path]) -> dict[str, Inputs]:
    """Files by their names without a suffix, and with their subfolders where two share one."""
    if not inputs.paths:
        return {str(inputs): inputs}
    stems = Counter(value_key(stem_of(file)) for file in files)
    named: dict[str, Inputs] = {}
    for file in files:
        name = stem_of(file)
        if stems[value_key(name)] > 1:
            folder = next((p for p in inputs.paths if p in file.parents), file.parent)
            name = (file.parent.relative_to(folder) / name).as_posix()
        if name in named:
            raise TaggerError(
                f"{named[name]} and {file} have the same name, so cannot be paired. Keep one "
                "format of each transcript in the folder"
            )
        named[name] = Inputs([file], [])
    return named


def _partners(
    version: str, inputs: Inputs, reference: Inputs, names: Sequence[str]
) -> dict[str, Inputs]:
    """The version's files by the reference's names. Two lone files pair by any names."""
    own = _by_name(inputs, list_files(inputs.paths))
    if len(own) == len(names) == 1 and not any(map(Path.is_dir, inputs.paths + reference.paths)):
        return dict(zip(names, own.values(), strict=True))
    spelt = {value_key(name): name for name in names}
    paired = {spelt[value_key(name)]: own[name] for name in own if value_key(name) in spelt}
    if not paired:
        raise TaggerError(
            f"{inputs}: no file has the name of one in {reference}. The version has "
            f"{some_of(own, 3)}, and the reference has {some_of(names, 3)}"
        )
    if missing := [name for name in names if name not in paired]:
        warn(f"{version} has no file for {some_of(missing)}; its figures leave them out.")
    if extra := [name for name in own if value_key(name) not in spelt]:
        warn(f"The reference has no file for {some_of(extra)} of {version}; they are left out.")
    return paired


def with_tags(texts: Sequence[PairedText], tagging: Tagging) -> list[PairedText]:
    """A wording that several versions share is tagged once."""

    def key(record: Record) -> object:
        return id(record) if record.covers else record.text

    distinct = {key(record): record for record in all_records(texts)}
    tagged = dict(zip(distinct, tagging.tagged(distinct.values()), strict=True))
    if any(record.answers is not None for record in tagged.values()):
        raise no_anchors("the saved tags")

    def copied(records: Iterable[Record]) -> list[Record]:
        return [r.tagged((t := tagged[key(r)]).result, t.covers, t.model or "") for r in records]

    return [
        replace(
            text,
            reference=copied(text.reference),
            versions={name: copied(records) for name, records in text.versions.items()},
        )
        for text in texts
    ]


def all_records(texts: Iterable[PairedText]) -> Iterator[Record]:
    for text in texts:
        for records in (text.reference, *text.versions.values()):
            yield from records


def no_anchors(source: str) -> TaggerError:
    return TaggerError(
        f"{source}: survival needs tags on words, and a prompted LLM only answers for whole "
        "texts. Tag with the default model or a trained one"
    )
