"""8-bit weights and products, in a form that leaves a text's scores independent of its batch.

ONNX Runtime's own dynamic quantisation takes one scale from the whole batch. Here every token
has its own.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

# Smaller matrices multiply faster as floats, so they are only stored in 16 bits.
_MIN_WEIGHTS = 100_000
_MIN_HALVED_WEIGHTS = 10_000
# Processors without VNNI add pairs of products in 16 bits, which full 8-bit weights overflow.
_WEIGHT_LEVELS = 63
_LEVELS = 127


def quantise(model: onnx.ModelProto) -> onnx.ModelProto:
    graph = model.graph
    weights = {
        tensor.name: numpy_helper.to_array(tensor)
        for tensor in graph.initializer
        if tensor.data_type == onnx.TensorProto.FLOAT
        and len(tensor.dims) == 2
        and np.prod(tensor.dims) >= _MIN_HALVED_WEIGHTS
    }
    builder = _GraphBuilder()
    for name in [name for name, values in weights.items() if values.size < _MIN_WEIGHTS]:
        builder.halve(name, weights.pop(name))
    for node in graph.node:
        if node.op_type == "MatMul" and node.input[1] in weights:
            builder.matmul(node, weights[node.input[1]])
        elif node.op_type == "Gather" and node.input[0] in weights and _axis(node) == 0:
            builder.embedding(node, weights[node.input[0]])
        else:
            builder.nodes[node.output[0]] = node
    nodes = list(builder.nodes.values())
    used = {name for node in nodes for name in node.input} - builder.nodes.keys()
    constants = [t for t in (*graph.initializer, *builder.constants.values()) if t.name in used]
    result = helper.make_graph(nodes, graph.name, graph.input, graph.output, constants)
    opsets = [*model.opset_import, helper.make_opsetid("com.microsoft", 1)]
    return helper.make_model(result, opset_imports=opsets, ir_version=model.ir_version)


def dequantised(constants: Mapping[str, NDArray[Any]], name: str) -> NDArray[np.float32]:
    """A constant of the graph as it was before `quantise`, but for the rounding."""
    for stored in (name, f"{name}.half"):
        if stored in constants:
            return constants[stored].astype(np.float32)
    return constants[f"{name}.int8"].astype(np.float32) * constants[f"{name}.scales"]


def _axis(node: onnx.NodeProto) -> int:
    return next((attribute.i for attribute in node.attribute if attribute.name == "axis"), 0)


class _GraphBuilder:
    """Nodes and constants by name, so that what several products share is added once."""

    def __init__(self) -> None:
        self.nodes: dict[str, onnx.NodeProto] = {}
        self.constants: dict[str, onnx.TensorProto] = {}

    def matmul(self, node: onnx.NodeProto, weight: NDArray[np.float32]) -> None:
        x, out = node.input[0], node.output[0]
        one, zero = self._constant("one", np.float32(1)), self._constant("zero", np.uint8(128))
        size = self._node("Abs", [x], f"{x}.abs")
        last_axis = self._constant("last_axis", np.array([-1]))
        largest = self._node("ReduceMax", [size, last_axis], f"{x}.max")
        largest = self._node(
            "Max", [largest, self._constant("tiny", np.float32(1e-12))], f"{x}.top"
        )
        levels = self._constant("levels", np.float32(_LEVELS))
        step = self._node("Div", [largest, levels], f"{x}.step")
        scaled = self._node("Div", [x, step], f"{x}.scaled")
        rounded = self._node("QuantizeLinear", [scaled, one, zero], f"{x}.uint8")
        values, scales = self._int8(node.input[1], weight, _WEIGHT_LEVELS, axis=0)
        product = self._node(
            "MatMulIntegerToFloat",
            [rounded, values, one, scales, zero],
            f"{out}.unscaled",
            domain="com.microsoft",
        )
        self._node("Mul", [product, step], out)

    def halve(self, name: str, values: NDArray[np.float32]) -> None:
        """The runtime widens it again as it loads."""
        half = self._constant(f"{name}.half", values.astype(np.float16))
        self._node("Cast", [half], name, to=onnx.TensorProto.FLOAT)

    def embedding(self, node: onnx.NodeProto, table: NDArray[np.float32]) -> None:
        ids, out = node.input[1], node.output[0]
        values, scales = self._int8(node.input[0], table, _LEVELS, axis=1)
        rows = self._node("Gather", [values, ids], f"{out}.int8")
        floats = self._node("Cast", [rows], f"{out}.float", to=onnx.TensorProto.FLOAT)
        self._node("Mul", [floats, self._node("Gather", [scales, ids], f"{out}.scale")], out)

    def _int8(
        self, name: str, values: NDArray[np.float32], levels: int, axis: int
    ) -> tuple[str, str]:
        scales = np.maximum(np.abs(values).max(axis=axis, keepdims=axis == 1), 1e-12) / levels
        rounded = np.round(values / scales).astype(np.int8)
        return self._constant(f"{name}.int8", rounded), self._constant(f"{name}.scales", scales)

    def _constant(self, name: str, value: Any) -> str:
        self.constants[name] = numpy_helper.from_array(np.asarray(value), name)
        return name

    def _node(self, kind: str, inputs: list[str], output: str, **attributes: Any) -> str:
        self.nodes.setdefault(output, helper.make_node(kind, inputs, [output], **attributes))
        return output
