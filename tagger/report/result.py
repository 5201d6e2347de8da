"""What every workflow returns: its figures as data, as tables and as a report folder."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.metadata import version
from os import PathLike
from pathlib import Path
from typing import Any

from tagger.errors import TaggerError
from tagger.records import notebook_text
from tagger.report.folder import PAGE
from tagger.report.page import Opening, Page, Section
from tagger.report.tables import Table
from tagger.report.terminal import print_json, print_lines, print_tables, to_json, to_plain
from tagger.support.atomic import write_text

PREDICTIONS = "predictions.jsonl"
_RESULTS = "results.json"


@dataclass(frozen=True)
class Report:
    """The result of `evaluate`, `compare`, `bias`, `rates`, `usage` or `train`.

    Example:
        >>> found = tagger.rates("tagged.jsonl", by="speaker")
        >>> found.tables["rates"].head()
        >>> found.to_dict()["overall"]["words"]
        >>> found.save("runs/rates")
    """

    title: str
    # The figures, as dataclasses and mappings.
    content: Any = field(repr=False)
    # What a terminal or a notebook shows: tables, and sentences between them.
    summary: Sequence[Table | str] = field(repr=False)
    # The report page's parts, where it has more than the summary. They are made on demand.
    sections: Callable[[], Sequence[Section]] | None = field(default=None, repr=False)
    settings: Mapping[str, object] = field(default_factory=dict, repr=False)
    # The ids of the models that gave the tags, and the features that they looked for.
    models: Sequence[str] = ()
    features: Sequence[str] = field(default=(), repr=False)
    warnings: Sequence[str] = ()
    # More files for the folder, each with the function that writes it.
    files: Mapping[str, Callable[[Path], object]] = field(default_factory=dict, repr=False)
    # The paths that were read, which saving must leave alone.
    inputs: Sequence[Path] = field(default=(), repr=False)
    # The top of the page. The warnings, release, models and definitions are added for every report.
    opening: Opening | None = field(default=None, repr=False)
    # One line on what was read, with which a command ends.
    read: str = field(default="", repr=False)

    def to_dict(self) -> dict[str, Any]:
        """The figures as plain values, exactly as `--json` prints them."""
        about = {
            "release": version("aave-tagger"),
            "tagged_by": self.models,
            "features": self.features,
            "warnings": self.warnings,
        }
        content: dict[str, Any] = to_plain(self.content)
        return content | {k: to_plain(v) for k, v in about.items() if k not in content}

    @property
    def tables(self) -> dict[str, Any]:
        """Every table as a pandas DataFrame, by name. An interval has `low` and `high` columns."""
        import pandas

        frames = {}
        for table in self._page().tables:
            header, *rows = table.exact_rows()
            frames[table.name] = pandas.DataFrame(rows, columns=header)
        return frames

    def save(self, folder: str | PathLike[str]) -> Path:
        """Write the report page, its tables and plots, and `results.json`. Returns the page."""
        from tagger.report.writer import write_report

        target = Path(folder)
        check_folder(target, self.inputs)
        page = self._page()
        for name, write in self.files.items():
            write(target / name)
        write_text(target / _RESULTS, to_json(self.to_dict()) + "\n")
        return write_report(target, page, [_RESULTS, *self.files])

    def show(self, *, as_json: bool = False) -> None:
        """Print it as the command does."""
        if as_json:
            print_json(self.to_dict())
            return
        for part in self.summary:
            if isinstance(part, Table):
                print_tables([part])
            else:
                print_lines([part])

    def _page(self) -> Page:
        return Page(
            self.title,
            self.opening,
            self._sections(),
            {**self.settings, "read": self.read} if self.read else self.settings,
            version("aave-tagger"),
            list(dict.fromkeys(self.models)),
            self.features,
            self.warnings,
        )

    def _sections(self) -> Sequence[Section]:
        if self.sections:
            return self.sections()
        tables = [part for part in self.summary if isinstance(part, Table)]
        sentences = [part for part in self.summary if isinstance(part, str)]
        return [Section("Results", sentences, tables=tables)]

    def _repr_html_(self) -> str:
        warnings = [f"Warning: {warning}" for warning in self.warnings]
        parts = (
            _table_html(part) if isinstance(part, Table) else f"<p>{notebook_text(part)}</p>"
            for part in (*warnings, *self.summary)
        )
        return f"<h3>{notebook_text(self.title)}</h3>{''.join(parts)}"


def check_folder(folder: Path, inputs: Iterable[Path] = ()) -> None:
    """Commands call this before the work, so that its results will have somewhere to go."""
    if folder.is_file():
        raise TaggerError(f"{folder}: this is a file; give a folder for the report")
    for path in (path.resolve() for path in inputs):
        if path == (folder / PREDICTIONS).resolve():
            raise TaggerError(f"{folder}: this run reads the results there; choose another folder")
        if folder.resolve().is_relative_to(path):
            raise TaggerError(f"{folder}: a report inside an input folder would be read next time")
    if (folder / "config.yaml").exists() and not (folder / PAGE).exists():
        raise TaggerError(
            f"{folder}: a report would replace its config.yaml; choose another folder"
        )


def _table_html(table: Table) -> str:
    def row(cells: Sequence[object], tag: str) -> str:
        return f"<tr>{''.join(f'<{tag}>{notebook_text(cell)}</{tag}>' for cell in cells)}</tr>"

    body = row(table.columns, "th") + "".join(row(cells, "td") for cells in table.rows)
    title, note = notebook_text(table.title), notebook_text(table.explanation())
    return f"<table><caption>{title}</caption>{body}</table><p>{note}</p>"
