"""A model in training: its steps, and its scores on held-out texts. It writes no files."""

import random
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import Any

import torch
from accelerate.utils import set_seed
from torch.utils.data import DataLoader

from tagger.errors import TaggerError
from tagger.support.batching import batched
from tagger.support.progress import progress
from tagger.taggers.neural.focus import make_slicer
from tagger.training import targets
from tagger.training.adapting import kept_tagger, unlabelled_features
from tagger.training.batches import length_grouped, share_of
from tagger.training.checkpoints import RunState
from tagger.training.config import TrainingConfig
from tagger.training.examples import Example, draw_epoch
from tagger.training.lora import halve_frozen_layers
from tagger.training.model import build_model, build_optimizer, set_learning_rate
from tagger.training.probe import fit_head
from tagger.training.processes import make_accelerator
from tagger.training.steadying import Steadying
from tagger.training.tuning import DevDecisions

_MAX_GRADIENT_NORM = 1.0
# The bar shows a moving average, in which a step's loss has this weight.
_SMOOTHING = 0.1

Batch = dict[str, torch.Tensor]


class Learner:
    def __init__(
        self,
        config: TrainingConfig,
        train: Sequence[Example],
        features: Sequence[str],
        new_features: Sequence[str] = (),
        logs: Path | None = None,
    ) -> None:
        self._config, self._train, self._features = config, train, features
        self.accelerator = make_accelerator(config, logs)
        set_seed(config.seed)
        built = build_model(config, features)
        model, self.tokenizer, self.base = built.model, built.tokenizer, built.base
        self._slicer = make_slicer(
            self.tokenizer.backend_tokenizer,
            config.max_length,
            config.focus,
            mends_spelling=config.mend_spelling,
        )
        pad_id = self.tokenizer.pad_token_id or 0
        self._collate = partial(targets.collate, pad_id=pad_id, features=len(features))
        if new_features and kept_tagger(config):
            columns = [features.index(name) for name in new_features]
            rows = self.encode(train)[0]
            fit_head(model.to(self.accelerator.device), rows, self._collate, columns)
        if built.base and self.accelerator.mixed_precision == "bf16":
            halve_frozen_layers(model)
        steadied = [features.index(name) for name in unlabelled_features(config, train, features)]
        self._steadying = Steadying(model, steadied, self.accelerator.device) if steadied else None
        self.model, self._optimizer = self.accelerator.prepare(
            model, build_optimizer(model, config)
        )

    def encode(self, examples: Sequence[Example]) -> tuple[Any, dict[str, int]]:
        return targets.encode(examples, self._slicer, self._features)

    def train_epoch(self, state: RunState, title: str = "Epoch") -> Iterator[dict[str, float]]:
        """Takes what is left of the epoch's steps. After each it moves `state` on, and yields."""
        config, accelerator = self._config, self.accelerator
        rng = random.Random(f"{config.seed}/{state.epoch}")
        rows = self.encode(draw_epoch(self._train, config.augment, rng))[0].to_list()
        lengths = [len(row["ids"]) for row in rows]
        batches = length_grouped(lengths, config.batch_size, rng)
        batches = share_of(batches, accelerator.process_index, accelerator.num_processes)
        steps = list(batched(batches, config.gradient_accumulation_steps))
        bar = progress(
            steps[state.steps_in_epoch :],
            f"{title} {state.epoch + 1}/{config.epochs} ({sum(lengths):,} tokens)",
            "steps",
            initial=state.steps_in_epoch,
            total=len(steps),
            disable=not accelerator.is_main_process,
        )
        # Dropout would pass for drift from the starting model.
        self.model.train(self._steadying is None)
        shown = None
        for step in bar:
            share_done = (state.epoch + (state.steps_in_epoch + 0.5) / len(steps)) / config.epochs
            factor = set_learning_rate(self._optimizer, share_done, config.warmup)
            # Dropout follows from the step, so a resumed run draws the same masks.
            torch.manual_seed(hash((config.seed, state.steps, accelerator.process_index)))
            loss = self._step([self._collate([rows[i] for i in batch]) for batch in step])
            state.steps_in_epoch += 1
            state.steps += 1
            shown = loss if shown is None else shown + _SMOOTHING * (loss - shown)
            bar.set_postfix_str(f"loss {shown:.4f}", refresh=False)
            yield {
                "epoch": state.epoch + state.steps_in_epoch / len(steps),
                "loss": loss,
                "learning_rate": config.learning_rate * factor,
            }

    def _loss(self, batch: Batch) -> torch.Tensor:
        inputs = {name: tensor.to(self.accelerator.device) for name, tensor in batch.items()}
        wanted = inputs.pop("targets")
        logits = self.model(**inputs).logits
        loss = targets.loss(logits, wanted)
        if self._steadying:
            with self.accelerator.autocast():
                loss = loss + self._steadying.loss(logits, inputs)
        return loss

    def _step(self, batches: Sequence[Batch]) -> float:
        """One update. Its loss is the mean over the batches' rows, then over the processes."""
        accelerator, rows = self.accelerator, sum(len(batch["targets"]) for batch in batches)
        total = torch.zeros((), device=accelerator.device)
        for batch in batches:
            with nullcontext() if batch is batches[-1] else accelerator.no_sync(self.model):
                loss = self._loss(batch) * (len(batch["targets"]) / rows)
                accelerator.backward(loss)
            total += loss.detach()
        total = accelerator.reduce(total, "mean")
        if not torch.isfinite(total):
            raise TaggerError("training has diverged (the loss is not finite); lower learning_rate")
        accelerator.clip_grad_norm_(self.model.parameters(), _MAX_GRADIENT_NORM)
        self._optimizer.step()
        self._optimizer.zero_grad()
        return float(total)

    @torch.no_grad()
    def decisions(self, rows: Any) -> DevDecisions:
        ordered = sorted(rows, key=lambda row: len(row["ids"]))
        loader: Any = DataLoader(ordered, self._config.batch_size, collate_fn=self._collate)
        self.model.eval()
        gathered = []
        for batch in self.accelerator.prepare(loader):
            wanted = batch.pop("targets").cpu()
            logits = self.model(**batch).logits.float().cpu()
            pairs = [
                targets.scored_pairs(logits[i, None], wanted[i, None]) for i in range(len(logits))
            ]
            # This drops the rows that were repeated to fill every process's last batch.
            gathered += self.accelerator.gather_for_metrics(pairs, use_gather_object=True)
        found, gold, feature = (torch.cat(part).numpy() for part in zip(*gathered, strict=True))
        return DevDecisions(found, gold >= 0.5, feature)
