"""Tagging on a Ray cluster. Only this machine reads and writes files."""

import logging
import pickle
import socket
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any
from urllib.parse import urlsplit

import ray

from tagger.errors import TaggerError, library_cause
from tagger.jobs.tasks import CHUNK_CHARACTERS, TaggerSpec, tag_chunk
from tagger.records import Result
from tagger.support.batching import batched
from tagger.taggers.protocol import chunks_of_text

# The corpus goes out in rounds of this many chunks per core, which bounds the memory here.
_CHUNKS_PER_CORE = 12
_CONNECT_SECONDS = 10


def connect(address: str) -> None:
    if address.lower().startswith("ray://"):
        raise TaggerError(
            f"--ray {address}: that is a Ray Client address, over which Ray Data does not run "
            "reliably. Run this on a node of the cluster with --ray auto, or by `ray job submit`"
        )
    try:
        # Ray itself would keep trying a dead address for many minutes.
        if (place := urlsplit(address if "://" in address else f"//{address}")).port:
            socket.create_connection((place.hostname, place.port), _CONNECT_SECONDS).close()
        ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
    except (OSError, ValueError, RuntimeError) as error:
        cause = library_cause(error)
        raise TaggerError(f"--ray {address}: cannot reach the cluster: {cause}") from error
    ray.data.DataContext.get_current().enable_progress_bars = False
    logging.getLogger("ray.data").setLevel(logging.CRITICAL)


def tag_on_ray(spec: TaggerSpec, texts: Iterable[str]) -> Iterator[Result]:
    """Ray runs a task again if its worker dies, and each chunk is taken once, by its number."""
    cores = max(1, int(ray.cluster_resources().get("CPU", 1)))
    gpus = {"num_gpus": 1} if (spec.device or "").startswith("cuda") else {}
    for chunks in batched(chunks_of_text(texts, CHUNK_CHARACTERS), cores * _CHUNKS_PER_CORE):
        # Pickled, since Arrow's strings cannot hold every text that JSON can.
        rows = [{"number": number, "texts": pickle.dumps(c)} for number, c in enumerate(chunks)]
        dataset = ray.data.from_items(rows, override_num_blocks=len(rows))
        done = dataset.map(partial(_tag_row, spec), **gpus).take_all()
        for row in sorted(done, key=lambda row: row["number"]):
            outcome = pickle.loads(row["outcome"])
            if isinstance(outcome, TaggerError):
                raise TaggerError(f"on a Ray worker: {outcome}")
            yield from outcome


def _tag_row(spec: TaggerSpec, row: dict[str, Any]) -> dict[str, Any]:
    outcome: list[Result] | TaggerError
    try:
        outcome = tag_chunk(spec, pickle.loads(row["texts"]))
    except TaggerError as error:  # raised here, it would come back inside Ray's traceback
        outcome = error
    return {"number": row["number"], "outcome": pickle.dumps(outcome)}
