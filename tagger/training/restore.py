"""Torch weights back out of an exported model, so that training can start from it."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import numpy_helper

from tagger.errors import TaggerError
from tagger.training.quantise import dequantised

_PLACES = "torch_weights"


def find_weights(graph: onnx.ModelProto, state: Mapping[str, torch.Tensor]) -> dict[str, Any]:
    """Per torch weight, the graph's constant and whether it is transposed.

    The exporter names a transposed weight at will, so they are matched by value.
    """
    constants = {
        (tuple(tensor.dims), numpy_helper.to_array(tensor).tobytes()): tensor.name
        for tensor in graph.graph.initializer
    }
    places = {}
    for name, tensor in state.items():
        for is_transposed, values in ((True, tensor.numpy().T), (False, tensor.numpy())):
            if found := constants.get((values.shape, values.tobytes())):
                places[name] = found, is_transposed
    return places


def note_weights(graph: onnx.ModelProto, places: Mapping[str, Any]) -> None:
    graph.metadata_props.add(key=_PLACES, value=json.dumps(places))


def restore_weights(model: Any, path: Path) -> None:
    graph = onnx.load(path)
    noted = {entry.key: entry.value for entry in graph.metadata_props}
    places = json.loads(noted.get(_PLACES, "{}"))
    if any(name not in places for name, _ in model.named_parameters()):
        raise TaggerError(f"{path}: its weights cannot be restored; start from the trained folder")
    constants = {tensor.name: numpy_helper.to_array(tensor) for tensor in graph.graph.initializer}
    with torch.no_grad():
        for name, parameter in model.named_parameters():
            constant, is_transposed = places[name]
            values = dequantised(constants, constant)
            parameter.copy_(torch.from_numpy(np.array(values.T if is_transposed else values)))
