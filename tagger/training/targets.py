"""Labels as tensors: one target per feature on each word's first sub-word."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import torch
from datasets import Dataset
from torch.nn.functional import binary_cross_entropy_with_logits

from tagger.features import all_features
from tagger.grammar.words import fold
from tagger.records import Span
from tagger.taggers.neural.slicing import Slice, Slicer
from tagger.training.examples import Example

# Targets are probabilities, but for these two.
IGNORED = -1.0
AT_LEAST_ONE = -2.0  # a sentence-level positive: one of the words so marked is the anchor


def encode(
    examples: Sequence[Example], slicer: Slicer, features: Sequence[str]
) -> tuple[Dataset, Counter[str]]:
    """One row per slice, and a count by cause of the labels that could not be used."""
    columns: dict[str, list[Any]] = {
        name: [] for name in ("ids", "positions", "known", "cells", "values")
    }
    unused: Counter[str] = Counter()
    for example in examples:
        slices = slicer.slices(example.item.text)
        answers = example.item.answers
        known = [i for i, name in enumerate(features) if example.item.is_read_for(name)]
        if answers is None:
            cells = _anchor_cells(example, slices, features, unused)
        else:
            cells = _sentence_cells(example, slices, features, unused)
        for piece, marked in zip(slices, cells, strict=True):
            if known or any(value != IGNORED for value in marked.values()):
                row = piece.ids, piece.positions, known, list(marked), list(marked.values())
                for column, value in zip(columns.values(), row, strict=True):
                    column.append(value)
    return Dataset.from_dict(columns), unused


# Per slice, the targets that labels state, by position × features + feature.
SliceTargets = list[dict[int, float]]


def _anchor_cells(
    example: Example, slices: Sequence[Slice], features: Sequence[str], unused: Counter[str]
) -> SliceTargets:
    cells: SliceTargets = [{} for _ in slices]
    item = example.item
    marks = [(s, 0.0) for s in item.rejected] + [(s, IGNORED) for s in item.unsure]
    for span, value in marks + [(s, s.score) for s in item.spans]:
        place = _first_word(span, slices)
        if span.feature not in features:
            unused[f"of {span.feature}, which is not among the features"] += 1
        elif place is None:
            unused["on no word that the model reads"] += 1
        else:
            cells[place[0]][place[1] * len(features) + features.index(span.feature)] = float(value)
    return cells


def _first_word(span: Span, slices: Sequence[Slice]) -> tuple[int, int] | None:
    for index, piece in enumerate(slices):
        for (start, end), position in zip(piece.words, piece.positions, strict=True):
            if start < span.end and span.start < end:
                return index, position
    return None


def _sentence_cells(
    example: Example, slices: Sequence[Slice], features: Sequence[str], unused: Counter[str]
) -> SliceTargets:
    cells: SliceTargets = [{} for _ in slices]
    text = example.item.text
    words = [
        (index, position, fold(text[start:end]))
        for index, piece in enumerate(slices)
        for (start, end), position in zip(piece.words, piece.positions, strict=True)
    ]
    for feature, present in (example.item.answers or {}).items():
        if not present or feature not in features:
            continue
        built_in = all_features().get(feature)
        cues = {fold(cue) for cue in example.source.cues or (built_in.cues if built_in else ())}
        candidates = [word for word in words if word[2] in cues] or words
        # Across slices there is no telling which one holds the anchor.
        is_located = len({index for index, _, _ in candidates}) == 1
        if not is_located:
            unused["sentence-level, in a text that is not read in one piece"] += 1
        for index, position, _ in candidates:
            cell = position * len(features) + features.index(feature)
            cells[index][cell] = AT_LEAST_ONE if is_located else IGNORED
    return cells


def collate(rows: Sequence[dict[str, Any]], pad_id: int, features: int) -> dict[str, torch.Tensor]:
    length = max(len(row["ids"]) for row in rows)
    ids = torch.full((len(rows), length), pad_id)
    mask = torch.zeros_like(ids)
    targets = torch.full((len(rows), length, features), IGNORED)
    for index, row in enumerate(rows):
        ids[index, : len(row["ids"])] = torch.tensor(row["ids"])
        mask[index, : len(row["ids"])] = 1
        known = torch.tensor(row["known"], dtype=torch.long)
        targets[index, torch.tensor(row["positions"])[:, None], known] = 0
        if row["cells"]:
            targets[index].view(-1)[row["cells"]] = torch.tensor(row["values"])
    return {"input_ids": ids, "attention_mask": mask, "targets": targets}


def scored_pairs(logits: torch.Tensor, targets: torch.Tensor) -> tuple[torch.Tensor, ...]:
    """Flat logits, targets and feature indices; a sentence-level positive is its best word."""
    plain = targets >= 0
    candidates = targets == AT_LEAST_ONE
    best = logits.masked_fill(~candidates, float("-inf")).amax(dim=1)
    bags = candidates.any(dim=1)
    return (
        torch.cat([logits[plain], best[bags]]),
        torch.cat([targets[plain], torch.ones_like(best[bags])]),
        torch.cat([plain.nonzero()[:, 2], bags.nonzero()[:, 1]]),
    )


def loss(logits: torch.Tensor, targets: torch.Tensor) -> torch.Tensor:
    """Summed over words and divided by rows, so a word counts the same in any batch."""
    found, wanted, _ = scored_pairs(logits.float(), targets)
    return binary_cross_entropy_with_logits(found, wanted, reduction="sum") / len(logits)
