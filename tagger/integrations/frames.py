"""Tags as columns of a pandas frame or a Hugging Face data set."""

from collections.abc import Iterable
from functools import partial
from importlib.metadata import version
from typing import Any

from tagger.errors import TaggerError, choices_hint
from tagger.records import feature_counts
from tagger.support.parallel import usable_cores
from tagger.support.progress import some_of, warn
from tagger.taggers.loaded import LoadedTagger
from tagger.taggers.loading import load
from tagger.taggers.protocol import Tagger


def tag_frame(
    frame: Any, model: Tagger | str = "default", *, column: str = "text", prefix: str = ""
) -> Any:
    """A copy of a pandas frame with `spans`, and a count `n_FEATURE` for each feature.

    Args:
        frame: A DataFrame. A missing text gets no tag.
        model: A tagger, or a name that `tagger.load` takes.
        column: The column that holds the texts.
        prefix: Goes before the new columns' names, so that several columns can be tagged.

    Example:
        >>> frame = tagger.tag_frame(frame, column="reply", prefix="reply_")
    """
    _require(column, frame.columns)
    tagger = _loaded(model)
    _warn_of_replacing(_names(tagger, prefix), frame.columns)
    texts = frame[column].astype(object).where(frame[column].notna(), None)
    return frame.assign(**_columns(tagger, prefix, texts))


def tag_dataset(
    dataset: Any,
    model: Tagger | str = "default",
    *,
    column: str = "text",
    prefix: str = "",
    num_proc: int | None = None,
    **options: Any,
) -> Any:
    """A Hugging Face data set with the same new columns as `tag_frame` gives.

    Args:
        dataset: A `Dataset`, a streaming `IterableDataset`, or a dictionary of either.
        model: A tagger, or a name that `tagger.load` takes.
        column: The column that holds the texts.
        prefix: Goes before the new columns' names, so that several columns can be tagged.
        num_proc: Processes to tag with; each loads the model.
        **options: Other arguments of `dataset.map`, such as `load_from_cache_file`.

    Example:
        >>> tagged = tagger.tag_dataset(load_dataset("csv", data_files="posts.csv"), num_proc=4)
    """
    import datasets

    tagger = _loaded(model, max(1, usable_cores() // num_proc) if num_proc else None)
    if isinstance(dataset, dict):
        given = {"column": column, "prefix": prefix, "num_proc": num_proc, **options}
        return type(dataset)({k: tag_dataset(part, tagger, **given) for k, part in dataset.items()})
    spans, *counts = names = _names(tagger, prefix)
    if dataset.features is not None:  # a stream may not know its columns
        _require(column, dataset.features)
        _warn_of_replacing(names, dataset.features)
        whole, text, real = (datasets.Value(kind) for kind in ("int64", "string", "float64"))
        # Stated, since nothing could be inferred from a first batch without a tag.
        span = {"feature": text, "start": whole, "end": whole, "score": real}
        removed = options.get("remove_columns") or ()
        removed = [removed] if isinstance(removed, str) else removed
        kept = {name: kind for name, kind in dataset.features.items() if name not in removed}
        added = {spans: datasets.List(span), **dict.fromkeys(counts, whole)}
        options["features"] = datasets.Features(kept | added)
    if isinstance(dataset, datasets.Dataset):
        key = _fingerprint(tagger, dataset._fingerprint, column, prefix, options["features"])
        options = {"num_proc": num_proc, "new_fingerprint": key, **options}
    elif num_proc:
        raise TaggerError("a streaming data set is tagged as it is read; leave out num_proc")
    return dataset.map(partial(_tag_batch, tagger, column, prefix), batched=True, **options)


def _fingerprint(tagger: Tagger, *job: object) -> str:
    """The cache's key. A tagger that has no fingerprint is never served from the cache."""
    from datasets.fingerprint import Hasher, generate_random_fingerprint

    if isinstance(tagger, LoadedTagger) and (digest := tagger.model.fingerprint()):
        model = tagger.id, digest, tagger.features
        return str(Hasher.hash(repr((version("aave-tagger"), model, job))))
    return str(generate_random_fingerprint())


def _loaded(model: Tagger | str, threads: int | None = None) -> Tagger:
    return model if isinstance(model, Tagger) else load(model, threads=threads)


def _require(column: str, columns: Iterable[object]) -> None:
    if column not in (names := list(map(str, columns))):
        raise TaggerError(f"no column {column!r}. {choices_hint(column, names)}")


def _names(tagger: Tagger, prefix: str) -> list[str]:
    return [f"{prefix}spans", *(f"{prefix}n_{name}" for name in tagger.features)]


def _warn_of_replacing(names: Iterable[str], columns: Iterable[object]) -> None:
    if taken := [name for name in names if name in set(columns)]:
        warn(f"Replacing the column(s) {some_of(taken, 3)}; give a prefix to keep both.")


def _tag_batch(tagger: Tagger, column: str, prefix: str, batch: Any) -> dict[str, list[Any]]:
    _require(column, batch.keys())
    return _columns(tagger, prefix, batch[column])


def _columns(tagger: Tagger, prefix: str, texts: Iterable[object]) -> dict[str, list[Any]]:
    """A missing text has no tag."""
    columns: dict[str, list[Any]] = {name: [] for name in _names(tagger, prefix)}
    for result in tagger.tag("" if text is None else str(text) for text in texts):
        columns[f"{prefix}spans"].append([span.to_json() for span in result.spans])
        for name, count in feature_counts(result, tagger.features).items():
            columns[prefix + name].append(count)
    return columns
