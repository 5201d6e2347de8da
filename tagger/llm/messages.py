"""What goes to a language model and what comes back, for every back end."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, Protocol

Stop = Literal["done", "length", "refusal", "empty"]


@dataclass(frozen=True)
class Request:
    prompt: str
    max_tokens: int
    wants_logprobs: bool = False
    # Sampled repeats of one prompt differ in this, and so never share a cached reply.
    run: int = 0
    # Earlier questions and their answers. Small models copy examples that stand in the prompt.
    examples: tuple[tuple[str, str], ...] = ()

    def messages(self) -> list[dict[str, str]]:
        texts = [*(text for example in self.examples for text in example), self.prompt]
        return [
            {"role": "assistant" if index % 2 else "user", "content": text}
            for index, text in enumerate(texts)
        ]

    @property
    def as_text(self) -> str:
        return "\n\n".join([*map("\n".join, self.examples), self.prompt])


@dataclass(frozen=True)
class Reply:
    text: str
    stop: Stop
    # The likeliest first tokens, where they were asked for and the back end gives them.
    logprobs: Mapping[str, float] | None = None
    prompt_tokens: int | None = None
    reply_tokens: int | None = None
    seconds: float = 0.0


class Backend(Protocol):
    def complete(self, request: Request) -> Reply: ...
