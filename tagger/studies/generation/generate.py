"""Asking an LLM for a corpus, with provenance on each text."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from string import Template
from typing import Annotated, Any, Literal

from pydantic import Field, PositiveInt, model_validator

from tagger.grammar.words import folded_words
from tagger.llm.client import Client, Plan
from tagger.llm.messages import Request
from tagger.llm.prompting import template_file
from tagger.studies.generation.cleaning import split_reply
from tagger.studies.generation.personas import Persona, coraal_personas, draw_personas
from tagger.support.config import InputPath, ModelName, Settings, read_config
from tagger.support.progress import progress
from tagger.taggers.prompted.tagger import read_llm_config

FORMAT_VERSION = 1

# The paper's lengths, in words and in tweets.
_LENGTHS = {"interviews": 4500, "tweets": 250}
_TOKENS_PER_UNIT = {"interviews": 2, "tweets": 35}
_MAX_TOKENS = 7900  # the paper's open models read 8,192 in all


class _GenerationPrompts(Settings):
    interviews: str
    tweets: str


class GenerationConfig(Settings):
    llm: ModelName
    kind: Literal["interviews", "tweets"]
    count: PositiveInt
    length: PositiveInt | None = None
    personas: Annotated[list[Persona], Field(min_length=1)] | None = None
    personas_from: InputPath | None = None
    seed: int = 1
    prompt_version: int = 1
    templates: InputPath | None = None

    @model_validator(mode="after")
    def _has_personas(self) -> "GenerationConfig":
        if (self.personas is None) == (self.personas_from is None):
            raise ValueError("give either `personas`, a list, or `personas_from`, a CORAAL folder")
        return self


class Generator:
    def __init__(self, config: GenerationConfig) -> None:
        self.counts: Counter[str] = Counter()
        self._config = config
        self._llm = read_llm_config(Path(config.llm), [f"seed={config.seed}"])
        self.client = Client(self._llm)
        pool = config.personas or coraal_personas(config.personas_from or Path())
        self._personas = draw_personas(pool, config.count, config.seed)
        file = config.templates or template_file("generation", config.prompt_version)
        prompts = read_config(file, _GenerationPrompts)
        template = Template(getattr(prompts, config.kind))
        length = config.length or _LENGTHS[config.kind]
        limit = self._llm.max_tokens or min(
            _MAX_TOKENS, 100 + length * _TOKENS_PER_UNIT[config.kind]
        )
        self._requests = [
            Request(
                template.safe_substitute(gender=p.gender, city=p.city, length=length),
                limit,
                run=run,
            )
            for run, p in enumerate(self._personas)
        ]

    def plan(self) -> Plan:
        return self.client.plan(self._requests, [self._config.kind])

    def records(self) -> Iterator[dict[str, Any]]:
        """Whatever is not `ok` has an empty `text`, so that no later step can count it."""
        seen: set[str] = set()
        kind = self._config.kind
        replies = progress(
            self.client.complete_all(self._requests), "Generating", kind, total=len(self._requests)
        )
        for reply, request, persona in zip(replies, self._requests, self._personas, strict=True):
            document = f"{self._llm.model}/{kind}-{self._config.seed}-{request.run + 1}"
            provenance = {
                "document": document,
                "kind": kind,
                "gender": persona.gender,
                "city": persona.city,
                "model": self._llm.model,
                **self._llm.model_dump(include={"temperature", "top_p"}),
                **dict.fromkeys(reply.ignored),
                **self._llm.model_dump(include={"thinking", "reasoning_effort"}, exclude_none=True),
                "seed": self._config.seed,
                "prompt": request.prompt,
                "stop": reply.stop,
                "generation_format": FORMAT_VERSION,
            }
            for number, piece in enumerate(split_reply(reply, one_per_line=kind == "tweets"), 1):
                key = folded_words(piece.text)
                status = "duplicate" if piece.status == "ok" and key in seen else piece.status
                self.counts[status] += 1
                if status == "ok":
                    seen.add(key)
                content = (
                    {"text": piece.text} if status == "ok" else {"text": "", "removed": piece.text}
                )
                yield {"id": f"{document}:{number}", **content, "status": status, **provenance}
