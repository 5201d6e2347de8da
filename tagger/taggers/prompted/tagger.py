"""A language model, asked about each feature in turn. It gives answers, not anchors."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import tee
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, PositiveInt, field_validator, model_validator

from tagger.features import all_features, select_features
from tagger.grammar.words import folded_words
from tagger.llm import replies
from tagger.llm.client import Client, Plan
from tagger.llm.config import BackendConfig
from tagger.llm.messages import Reply, Request
from tagger.llm.prompting import Prompt, Style, read_templates
from tagger.records import Result
from tagger.support.batching import batched
from tagger.support.config import InputPath, Settings, read_config
from tagger.taggers.prompted.few_shot import ExampleFile, ExampleOrder, choose_examples
from tagger.taggers.prompted.threshold import Probe, choose_probes, fit_threshold
from tagger.taggers.protocol import checked_texts
from tagger.taggers.runs import Run, timed_run

_TOKENS_PER_BATCH_ITEM = 12
_TOKENS_FOR_PREAMBLE = 40
# More than one, for servers that give no log-probabilities.
_SCORED_TOKENS = 4
# The threshold at which the answer is the label that the model itself would write.
_LIKELIER = 0.5


class PromptConfig(Settings):
    style: Style = "batch"
    batch_size: PositiveInt = 10
    definition: bool = False
    shots: Annotated[int, Field(ge=0)] = 0
    examples: list[ExampleFile] = []
    example_order: ExampleOrder = "alternating"
    version: int = 1
    templates: InputPath | None = None
    threshold: float | Literal["calibrated"] = _LIKELIER
    # The training examples for a calibrated threshold, if they are not those of `examples`.
    calibration: list[ExampleFile] = []
    calibration_size: Annotated[int, Field(ge=6)] = 60

    @field_validator("threshold", mode="before")
    @classmethod
    def _is_a_probability(cls, value: object) -> object:
        if value != "calibrated" and not (isinstance(value, float) and 0 < value < 1):
            raise ValueError("expected a probability between 0 and 1, or `calibrated`")
        return value

    @model_validator(mode="after")
    def _has_probabilities(self) -> "PromptConfig":
        if self.threshold != _LIKELIER and self.style != "logprob":
            raise ValueError("a threshold needs `style: logprob`; set it to 0.5 for other styles")
        if self.calibration and self.threshold != "calibrated":
            raise ValueError("`calibration` is read only with `threshold: calibrated`")
        return self


class LLMConfig(BackendConfig):
    prompt: PromptConfig = PromptConfig()


def read_llm_config(path: Path, overrides: Sequence[str] = ()) -> LLMConfig:
    return read_config(path, LLMConfig, overrides)


class PromptedTagger:
    def __init__(
        self, config: LLMConfig, features: Iterable[str] | None = None, run: int = 0
    ) -> None:
        self.features = select_features(features, list(all_features()), "the prompts", ["standard"])
        self.client = Client(config)
        self._config, self._run = config, run
        settings = config.prompt
        self.batch_size = settings.batch_size if settings.style == "batch" else 1
        templates = read_templates(settings.version, settings.templates)
        self._prompts = []
        for feature in (all_features()[name] for name in self.features):
            examples = choose_examples(
                feature, settings.shots, settings.examples, settings.example_order, config.seed
            )
            self._prompts.append(
                Prompt(templates, settings.style, feature, settings.definition, examples)
            )
        self._probes = self._choose_probes(held_out=())

    def hold_out(self, texts: Iterable[str]) -> int:
        """Keep the texts that it will be scored on out of its calibration. Call this before `tag`.

        Returns how many of them its prompts show as examples.
        """
        held_out = set(map(folded_words, texts))
        self._probes = self._choose_probes(held_out)
        return len(held_out & {folded_words(t) for p in self._prompts for t, _ in p.examples})

    def _choose_probes(self, held_out: Collection[str]) -> dict[str, list[Probe]]:
        settings = self._config.prompt
        if settings.threshold != "calibrated":
            return {}
        files, size = settings.calibration or settings.examples, settings.calibration_size
        return {
            prompt.feature.name: choose_probes(prompt, files, size, self._config.seed, held_out)
            for prompt in self._prompts
        }

    @cached_property
    def thresholds(self) -> dict[str, float]:
        """By feature. Calibrated ones are asked of the model here, the first time."""
        if (fixed := self._config.prompt.threshold) != "calibrated":
            return dict.fromkeys(self.features, fixed)
        fitted = {}
        for name, probes in self._probes.items():
            arriving = self.client.complete_all(map(self._probe_request, probes))
            scores = [replies.read_probability(r, probes[0].prompt.labels) for r in arriving]
            fitted[name] = fit_threshold(self._config.model, probes, scores)
        return fitted

    def tag(self, texts: Iterable[str]) -> Iterator[Result]:
        thresholds = self.thresholds
        to_ask, to_read = tee(batched(checked_texts(texts), self.batch_size))
        arriving = batched(self.client.complete_all(self._requests(to_ask)), len(self._prompts))
        for number, (batch, answered) in enumerate(zip(to_read, arriving, strict=True)):
            readings = {
                name: self._read(prompt, batch, reply, thresholds[name])
                for name, prompt, reply in zip(self.features, self._prompts, answered, strict=True)
            }
            for position, text in enumerate(batch):
                place = {"run": self._run, "batch": number, "position": position}
                answers = {name: found[position][0] for name, found in readings.items()}
                details = {name: place | found[position][1] for name, found in readings.items()}
                scores = {n: d["probability"] for n, d in details.items() if "probability" in d}
                yield Result(text, answers=answers, replies=details, scores=scores or None)

    def run(self, name: str, texts: Sequence[str]) -> Run:
        results, usage = timed_run(self, name, texts).results, self.client.usage
        is_scored = any(result.scores for result in results)
        return Run(results, usage.seconds, usage, self.thresholds if is_scored else None)

    def plan(self, texts: Iterable[str]) -> Plan:
        probes = (probe for probes in self._probes.values() for probe in probes)
        plan = self.client.plan(self._requests(batched(texts, self.batch_size)), self.features)
        return plan + self.client.plan(map(self._probe_request, probes), ())

    def _requests(self, batches: Iterable[list[str]]) -> Iterator[Request]:
        return (self._request(p, batch, self._run) for batch in batches for p in self._prompts)

    def _probe_request(self, probe: Probe) -> Request:
        """Repeats of a run share their threshold, and its calls."""
        return self._request(probe.prompt, [probe.text], run=0)

    def _request(self, prompt: Prompt, batch: Sequence[str], run: int) -> Request:
        is_scored = prompt.style == "logprob"
        written = _TOKENS_FOR_PREAMBLE + _TOKENS_PER_BATCH_ITEM * len(batch)
        limit = self._config.max_tokens or (_SCORED_TOKENS if is_scored else written)
        return Request(prompt.render(batch), limit, is_scored, run)

    def _read(
        self, prompt: Prompt, batch: Sequence[str], reply: Reply, threshold: float
    ) -> list[tuple[bool | None, dict[str, Any]]]:
        details: dict[str, Any] = {
            "batch_size": self.batch_size,
            "example_order": self._config.prompt.example_order if prompt.examples else None,
            "reply": reply.text,
            "stop": reply.stop,
        }
        if prompt.style == "batch":
            return [(answer, details) for answer in replies.read_batch(reply, batch, prompt.labels)]
        if (probability := replies.read_probability(reply, prompt.labels)) is not None:
            scored = details | {"probability": probability, "threshold": threshold}
            return [(probability > threshold, scored)]
        if self._config.prompt.threshold != _LIKELIER:  # a written label takes no threshold
            return [(None, details)]
        return [(replies.read_single(reply, batch[0], prompt.labels), details)]
