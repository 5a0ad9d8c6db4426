"""Edits saved graphs: grafts the mishap network onto the close look, and shrinks files."""

from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto, compose, helper, numpy_helper

from vision.arrays import Array


def _features(model: onnx.ModelProto) -> str:
    """The name of what the close look's residual block gives."""
    return str(next(node.output[0] for node in model.graph.node if node.op_type == "Add"))


def trunk(close_look: Path) -> bytes:
    """The close look's first layers, as a model by themselves."""
    model = onnx.shape_inference.infer_shapes(onnx.load(close_look))
    cut = onnx.utils.Extractor(model).extract_model(["picture"], [_features(model)])
    return bytes(cut.SerializeToString())


def _weights(graph: onnx.GraphProto) -> dict[str, Array]:
    """By name, however they are stored."""
    stored = {one.name: numpy_helper.to_array(one).astype(np.float32) for one in graph.initializer}
    for node in graph.node:
        if node.op_type == "Cast":
            stored[node.output[0]] = stored[node.input[0]]
        elif node.op_type == "DequantizeLinear":
            stored[node.output[0]] = (stored[node.input[0]].T * stored[node.input[1]]).T
    return stored


def layers(path: Path) -> list[tuple[Array, Array]]:
    """The weights and bias of each layer, in order."""
    graph, found = onnx.load(path).graph, []
    stored = _weights(graph)
    for node in graph.node:
        if node.op_type in ("Conv", "ConvTranspose", "Gemm", "BatchNormalization"):
            found.append((stored[node.input[1]], stored[node.input[2]]))
        elif node.op_type == "MatMul":  # a dense layer with no bias
            weights = stored[node.input[1]].T
            found.append((weights, np.zeros(len(weights), np.float32)))
    return found


def average(one: Path, other: Path, out: Path) -> None:
    """Of two networks in 16 bits, of which one was trained on from the other."""
    model, others = onnx.load(one), _weights(onnx.load(other).graph)
    for weights in model.graph.initializer:
        mean = (numpy_helper.to_array(weights).astype(np.float32) + others[weights.name]) / 2
        weights.CopyFrom(numpy_helper.from_array(mean.astype(np.float16), weights.name))
    onnx.save(model, out)


def graft(close_look: Path, branch: Path) -> None:
    """Feeds `branch` from the close look's trunk, and adds its answers after the others."""
    model, limb = onnx.load(close_look), compose.add_prefix(onnx.load(branch), "mishaps").graph
    graph = model.graph
    limb.node[0].input[0] = _features(model)
    answers = [graph.output[0].name, limb.output[0].name]
    graph.node.extend([*limb.node, helper.make_node("Concat", answers, ["answers"], axis=1)])
    graph.initializer.extend(limb.initializer)
    graph.output[0].name = "answers"
    width = graph.output[0].type.tensor_type.shape.dim[1]
    width.dim_value += limb.output[0].type.tensor_type.shape.dim[1].dim_value
    onnx.save(model, close_look)


def store_in_16_bits(path: Path) -> None:
    model = onnx.load(path)
    graph = model.graph
    for weights in graph.initializer:
        name, halves = weights.name, numpy_helper.to_array(weights).astype(np.float16)
        weights.CopyFrom(numpy_helper.from_array(halves, f"{name}.16"))
        graph.node.insert(0, helper.make_node("Cast", [weights.name], [name], to=TensorProto.FLOAT))
    onnx.checker.check_model(model, full_check=True)
    onnx.save(model, path)


def store_in_8_bits(path: Path) -> None:
    """Only the file shrinks: OpenCV widens the weights again as it loads them."""
    model = onnx.load(path)
    graph = model.graph
    for weights in [one for one in graph.initializer if np.prod(one.dims) > 5000]:
        name, values = weights.name, numpy_helper.to_array(weights)
        step = np.abs(values).reshape(len(values), -1).max(axis=1) / 127 + 1e-12
        parts = {
            f"{name}.8": np.round(values.T / step).T.astype(np.int8),
            f"{name}.step": step.astype(np.float32),
            f"{name}.zero": np.zeros(len(step), np.int8),
        }
        graph.initializer.remove(weights)
        graph.initializer.extend(numpy_helper.from_array(part, at) for at, part in parts.items())
        graph.node.insert(0, helper.make_node("DequantizeLinear", list(parts), [name], axis=0))
    onnx.checker.check_model(model, full_check=True)
    onnx.save(model, path)
