"""A table of results, and its form as CSV."""

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from tagger.corpus.formats.formulas import guarded
from tagger.stats.intervals import Interval

MISSING = "–"


@dataclass(frozen=True)
class Number:
    """A figure that is rounded for people and exact in CSV."""

    value: float | None
    digits: int = 2
    interval: Interval | None = None
    is_p: bool = False

    def __str__(self) -> str:
        if self.value is None:
            return MISSING
        if self.is_p:
            return "<0.001" if self.value < 0.001 else f"{self.value:.3f}"
        shown = f"{self.value:z,.{self.digits}f}"
        if self.interval is None:
            return shown
        low, high = self.interval
        return f"{shown} [{low:z.{self.digits}f}, {high:z.{self.digits}f}]"


def count(value: float | None) -> Number:
    return Number(value, digits=0)


def p_value(value: float | None) -> Number:
    return Number(value, is_p=True)


Cell = str | Number


@dataclass(frozen=True)
class Table:
    """`name` is its file's name. `title` and `note` are its caption, which must stand alone."""

    name: str
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    note: str = ""

    def is_numeric(self, column: int) -> bool:
        return any(isinstance(row[column], Number) for row in self.rows)

    def has_intervals(self, column: int) -> bool:
        return any(isinstance(cell := row[column], Number) and cell.interval for row in self.rows)

    def explanation(self, columns: Iterable[int] = ()) -> str:
        """The note, and what brackets mean if these columns, or else any, have some."""
        has_brackets = any(map(self.has_intervals, columns or range(len(self.columns))))
        return f"{self.note} Brackets hold 95% intervals.".strip() if has_brackets else self.note

    def exact_rows(self) -> list[list[object]]:
        """The header, then the rows unrounded. An interval gets two columns of its own."""
        has_interval = [self.has_intervals(i) for i in range(len(self.columns))]
        rows: list[list[object]] = [[]]
        for name, wide in zip(self.columns, has_interval, strict=True):
            rows[0] += [name, f"{name} low", f"{name} high"] if wide else [name]
        for row in self.rows:
            cells: list[object] = []
            for cell, wide in zip(row, has_interval, strict=True):
                cells.append(cell.value if isinstance(cell, Number) else cell)
                if wide:
                    cells += (cell.interval if isinstance(cell, Number) else None) or (None, None)
            rows.append(cells)
        return rows

    def to_csv(self) -> str:
        """It starts with the mark that makes Excel read UTF-8."""
        output = io.StringIO()
        csv.writer(output, lineterminator="\n").writerows(
            [guarded(cell) if isinstance(cell, str) else cell for cell in row]
            for row in self.exact_rows()
        )
        return "\ufeff" + output.getvalue()


def filled(*tables: Table) -> list[Table]:
    """Those that have any row."""
    return [table for table in tables if table.rows]
