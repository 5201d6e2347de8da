"""Which texts of the inputs count, and how to read them. Every workflow takes these options."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, fields, replace
from os import PathLike
from pathlib import Path
from typing import Any, Self

from tagger.corpus.formats.registry import ReadOptions
from tagger.corpus.where import Where, parse_where
from tagger.errors import TaggerError, choices_hint

_MAY_BE_SEVERAL = ("tiers", "metadata", "speakers", "interviewer")


def flag_of(option: str) -> str:
    """What the command line calls one of `Selection`'s fields."""
    return "--" + {"tiers": "tier", "speakers": "speaker"}.get(option, option.replace("_", "-"))


@dataclass(frozen=True)
class Selection(ReadOptions):
    where: Where = ()
    metadata: Sequence[str | PathLike[str]] = ()
    # The names of interviewers, where the data does not say who they are.
    interviewer: Sequence[str] = ()
    # The rest apply where a corpus is counted.
    interviewers: bool = False
    # These two are for TwitterAAE's rows only.
    min_proportion: float = 0.8
    tweets: int | None = None
    seed: int = 1

    @classmethod
    def of(cls, options: Mapping[str, Any]) -> Self:
        """From a workflow's keyword arguments, in which None means the default."""
        names = [option.name for option in fields(cls)]
        for name in options.keys() - names:
            raise TypeError(f"unexpected keyword argument {name!r}. {choices_hint(name, names)}")
        given = {name: value for name, value in options.items() if value is not None}
        for name in _MAY_BE_SEVERAL:
            if isinstance(given.get(name), str | PathLike):
                given[name] = [given[name]]
        return cls(**given)

    @property
    def metadata_paths(self) -> list[Path]:
        return [Path(path) for path in self.metadata]

    def with_text_in(self, column: str | None) -> Self:
        return replace(self, text_column=column or self.text_column)

    def given(self) -> dict[str, Any]:
        """The options that are not at their defaults."""
        usual = vars(Selection())
        return {k: v for k, v in vars(self).items() if v != usual[k] and v not in ([], {})}

    def flags(self) -> list[str]:
        """The same, as the words of a command line."""
        words, settings = [], self.settings()
        for option in self.given():
            value = settings[option]
            for one in value if isinstance(value, list) else [value]:
                words += [flag_of(option)] if one is True else [flag_of(option), str(one)]
        return words

    def refuse_idle_columns(self) -> None:
        """For a workflow in which nothing but `where` reads the columns that these options add."""
        for option in () if self.where else ("metadata", "interviewer"):
            if getattr(self, option):
                raise TaggerError(
                    f"{flag_of(option)} only gives --where columns to choose by here; "
                    "add a --where condition, or leave it out"
                )

    def settings(self) -> dict[str, Any]:
        """What a report records."""
        plain = {k: list(v) if isinstance(v, tuple) else v for k, v in asdict(self).items()}
        conditions = [f"{c.column}{c.sign}{v}" for c in parse_where(self.where) for v in c.values]
        return plain | {"where": conditions, "metadata": list(map(str, self.metadata))}
