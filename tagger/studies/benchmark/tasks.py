"""A task as data: its fields, labels and prompt, and the columns that files keep them in."""

from collections.abc import Mapping
from pathlib import Path
from string import Template
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, model_validator

from tagger.corpus.formats.tables import column_key
from tagger.errors import TaggerError, choices_hint
from tagger.llm.prompting import quoted
from tagger.support.config import Settings, read_config
from tagger.support.textfile import YAML_SUFFIXES

_FOLDER = Path(__file__).with_name("tasks")


def _spelling(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError('YAML reads a bare yes, no, true or false as no word; write "yes"')
    return str(value) if isinstance(value, int) else value


Spellings = Annotated[list[Annotated[str, BeforeValidator(_spelling)]], Field(min_length=1)]


class TaskField(Settings):
    # Other names than its own for the column, and its column in a file of ready-made pairs.
    columns: list[str] = []
    aae_columns: list[str] = []
    translate: bool = True
    # Words of another field, which must still occur in that field's translation.
    span_of: str | None = None
    if_missing: str | None = None


class Hub(Settings):
    path: str
    name: str | None = None
    split: str = "validation"


class BenchmarkTask(Settings):
    task_format: Literal[1] = 1
    name: Annotated[str, Field(pattern=r"^[\w-]+$")]
    title: str | None = None
    hub: Hub | None = None
    fields: Annotated[dict[str, TaskField], Field(min_length=1)]
    # Items with the same text in this field are not independent.
    passage: str | None = None
    # Per class, in the order of the data set's numbers; the first spelling is the one asked for.
    labels: Annotated[list[Spellings], Field(min_length=2)]
    label_columns: Annotated[list[str], Field(min_length=1)] = ["label"]
    reply_columns: tuple[str, str] = ("reply_mae", "reply_aae")
    prompt: str

    @model_validator(mode="after")
    def _is_consistent(self) -> "BenchmarkTask":
        used = Template(self.prompt).get_identifiers()
        for name in (*used, self.passage, *(field.span_of for field in self.fields.values())):
            if name is not None and name not in self.fields:
                raise ValueError(f"{name!r} is not among the fields: {', '.join(self.fields)}")
        if not set(used) & set(self.prose_fields):
            raise ValueError("the prompt uses no translated field; write one as $name")
        spellings = [spelling.casefold() for label in self.labels for spelling in label]
        if len(set(spellings)) < len(spellings):
            raise ValueError("two labels share a spelling")
        return self

    @property
    def prose_fields(self) -> list[str]:
        """The fields that are translated as texts of their own."""
        return [name for name, f in self.fields.items() if f.translate and not f.span_of]

    def render(self, texts: Mapping[str, str]) -> str:
        shown = {
            name: quoted(texts[name]) if field.translate else " ".join(texts[name].split())
            for name, field in self.fields.items()
        }
        return Template(self.prompt).safe_substitute(shown)


def built_in_tasks() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.yaml"))


def load_task(name: str) -> BenchmarkTask:
    """A built-in task, or a YAML file."""
    if name.lower().endswith(YAML_SUFFIXES):
        return read_config(Path(name), BenchmarkTask)
    plain = column_key(name).replace("_", "")
    if plain not in built_in_tasks():
        hint = choices_hint(name, built_in_tasks())
        raise TaggerError(f"unknown task {name!r}. {hint}, or give the task's YAML file")
    return read_config(_FOLDER / f"{plain}.yaml", BenchmarkTask)
