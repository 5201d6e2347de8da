"""A closed question put to an LLM. A reply that is not plainly one choice is None."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence

from tagger.llm.client import Client, Plan
from tagger.llm.messages import Reply, Request
from tagger.llm.replies import without_thinking
from tagger.taggers.prompted import LLMConfig

Choices = Sequence[Sequence[str]]

_REPLY_TOKENS = 16
# More than one, for servers that give no log-probabilities.
_SCORED_TOKENS = 2
_DECORATION = " \t'\"‘’“”`*_[]()"
_LEAD_IN = re.compile(
    r"(the )?(final |correct )?(answer|label|sentiment|choice|option|response)\b[*_ ]*(is\b)?[:= ]*"
)


def read_label(reply: str, choices: Choices) -> int | None:
    """A choice alone, or at the reply's start with a reason after it."""
    lines = without_thinking(reply).casefold().strip().splitlines()
    line = lines[0].strip(_DECORATION) if lines else ""
    if lead_in := _LEAD_IN.match(line):
        line = line[lead_in.end() :].strip(_DECORATION)
    # Spreadsheets and pandas save 1 as 1.0.
    line = re.sub(r"^(\d+)[.,]0+$", r"\1", line)
    patterns = ["|".join(re.escape(s.casefold()) for s in spellings) for spellings in choices]
    for index, pattern in enumerate(patterns):
        opening = re.match(rf"({pattern})[{re.escape(_DECORATION)}]*($|[.,:;!—–-](?!\d))", line)
        if opening:
            rest = [line[opening.end() :], *(later.strip(f"{_DECORATION}.") for later in lines[1:])]
            others = "|".join(patterns[:index] + patterns[index + 1 :])
            is_hedged = re.search(rf"(?<!\w)({others})(?!\w)", rest[0]) or any(
                re.fullmatch(others, later) for later in rest[1:]
            )
            return None if is_hedged else index
    return None


def read_choice(reply: Reply, choices: Choices) -> int | None:
    if reply.stop == "refusal":
        return None
    if not reply.logprobs:
        return read_label(reply.text, choices)
    shares = [
        sum(math.exp(p) for t, p in reply.logprobs.items() if t.strip().casefold() == asked)
        for asked in (spellings[0].casefold() for spellings in choices)
    ]
    return shares.index(max(shares)) if shares.count(max(shares)) == 1 else None


class Chooser:
    """With the prompt style `logprob`, the likeliest choice is taken without generating."""

    def __init__(self, config: LLMConfig, choices: Choices) -> None:
        self._config, self._choices, self._client = config, choices, Client(config)

    def ask(self, prompts: Iterable[str]) -> Iterator[tuple[Reply, int | None]]:
        for reply in self._client.complete_all(map(self._request, prompts)):
            yield reply, read_choice(reply, self._choices)

    def plan(self, prompts: Iterable[str], name: str) -> Plan:
        return self._client.plan(map(self._request, prompts), [name])

    def _request(self, prompt: str) -> Request:
        wants_logprobs = self._config.prompt.style == "logprob"
        needed = _SCORED_TOKENS if wants_logprobs else _REPLY_TOKENS
        return Request(prompt, self._config.max_tokens or needed, wants_logprobs)
