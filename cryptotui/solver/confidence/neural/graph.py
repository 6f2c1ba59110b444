"""Writing an ONNX graph, an operator at a time, with most of its matrices in eight bits."""

from math import gcd
from typing import Any, TypeAlias

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from cryptotui.solver.confidence.neural.tree import DEPTHS, EDGES, SEES, TOKENS

Value: TypeAlias = str
"""The name of a tensor in the graph."""
Weights: TypeAlias = NDArray[np.float32]

_OPSET, _IR_VERSION, _RUNTIME_DOMAIN = 23, 11, "com.microsoft"
_BLOCK = 64
"""So many inputs are rotated together."""


class Graph:
    """A network from a `TokenTree`'s arrays to the log-probability of each of its edges."""

    def __init__(self) -> None:
        self._rotated: dict[Value, tuple[Value, Value]] = {}
        self._model = helper.make_model(
            helper.make_graph(
                [],
                "language model",
                [
                    helper.make_tensor_value_info(TOKENS, TensorProto.INT64, [1, "nodes"]),
                    helper.make_tensor_value_info(DEPTHS, TensorProto.INT64, [1, "nodes"]),
                    helper.make_tensor_value_info(SEES, TensorProto.BOOL, ["nodes", "nodes"]),
                    helper.make_tensor_value_info(EDGES, TensorProto.INT64, [1, "edges", 2]),
                ],
                [],
            ),
            opset_imports=[
                helper.make_opsetid("", _OPSET),
                helper.make_opsetid(_RUNTIME_DOMAIN, 1),
            ],
            ir_version=_IR_VERSION,
        )

    def op(self, kind: str, *inputs: Value | NDArray[Any], **attributes: Any) -> Value:
        """The result of an operator on earlier values and constants."""
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        result = f"{kind}{len(self._model.graph.node)}"
        self._model.graph.node.append(helper.make_node(kind, names, [result], **attributes))
        return result

    def embedding(self, table: Weights, rows: Value) -> Value:
        """Some rows of a table."""
        return self.op(
            "Cast", self.op("Gather", table.astype(np.float16), rows), to=TensorProto.FLOAT
        )

    def linear(
        self, value: Value, matrix: Weights, bias: Weights | None = None, exact: bool = False
    ) -> Value:
        """`value @ matrix.T + bias`. Unless `exact`, in bytes, which is three times as fast."""
        product = self.op("MatMul", value, matrix.T) if exact else self._in_bytes(value, matrix)
        return product if bias is None else self.op("Add", product, bias)

    def attention(self, query: Value, key: Value, value: Value, heads: int) -> Value:
        """Each node attends to its ancestors alone."""
        return self.op("Attention", query, key, value, SEES, q_num_heads=heads, kv_num_heads=heads)

    def finished(self, logits: Value) -> onnx.ModelProto:
        """The whole model, given each node's logits for the token after it."""
        chosen = self.op("GatherND", self.op("LogSoftmax", logits), EDGES, batch_dims=1)
        output = helper.make_tensor_value_info(chosen, TensorProto.FLOAT, [1, "edges"])
        self._model.graph.output.append(output)
        return self._model

    def _in_bytes(self, value: Value, matrix: Weights) -> Value:
        """A few inputs are huge, and would round the rest to zero. A rotation spreads them out."""
        width = matrix.shape[1]
        rotation = _hadamard(gcd(width, _BLOCK))
        if value not in self._rotated:
            blocks = self.op("Reshape", value, np.array([-1, len(rotation)]))
            rows = self.op("Reshape", self.op("MatMul", blocks, rotation), np.array([1, -1, width]))
            sizes = self.op("ReduceMax", self.op("Abs", rows), np.array([-1]))
            self._rotated[value] = self.op("Div", rows, sizes), sizes
        units, sizes = self._rotated[value]
        matrix = (matrix.reshape(-1, len(rotation)) @ rotation).reshape(matrix.shape)
        steps = np.abs(matrix).max(axis=1).clip(min=1e-12) / 127
        levels = np.rint(matrix.T / steps).astype(np.int8)
        product = self.op("DynamicQuantizeMatMul", units, levels, steps, domain=_RUNTIME_DOMAIN)
        return self.op("Mul", product, sizes)

    def _constant(self, array: NDArray[Any]) -> Value:
        name = f"constant{len(self._model.graph.initializer)}"
        self._model.graph.initializer.append(numpy_helper.from_array(array, name))
        return name


def _hadamard(size: int) -> Weights:
    """The rotation that mixes so many numbers evenly: a power of two of them."""
    odd = np.bitwise_count(np.arange(size)[:, None] & np.arange(size)) % 2
    return np.asarray(np.where(odd, -1, 1) / size**0.5, np.float32)
