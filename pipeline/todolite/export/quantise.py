"""Turn an ONNX graph's transformer into int8.

The scales of the activations are fixed here. ONNX Runtime's dynamic ones come from each batch, which would
make a vector depend on the other to-dos in it, and its static quantiser also rounds the skip connections.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import numpy as np
import onnx
from onnx import ModelProto, NodeProto, TensorProto, ValueInfoProto
from onnx.helper import make_node, make_opsetid
from onnx.numpy_helper import from_array, to_array

from todolite.encoder.onnx_runtime import open_graph, run
from todolite.encoder.tokens import Inputs

# Seven bits: processors without VNNI add pairs of products in 16 bits, which eight would overflow.
LARGEST_WEIGHT = 63
IN_TRANSFORMER = re.compile("/(transformer|layers)/")
RUNTIME_DOMAIN = "com.microsoft"

Constants = dict[str, np.ndarray]


def quantise(source: Path, examples: Iterable[Inputs], target: Path) -> None:
    model = onnx.load(source)
    graph = model.graph
    constants = {each.name: to_array(each) for each in graph.initializer}
    products = [
        node
        for node in graph.node
        if node.op_type == "MatMul" and node.input[1] in constants and IN_TRANSFORMER.search(node.name)
    ]
    ranges = _ranges(model, list(dict.fromkeys(node.input[0] for node in products)), examples)
    outputs = {node.output[0] for node in products}
    # A linear layer's bias is added in the same pass as its integer product.
    sums = (node for node in graph.node if node.op_type == "Add" and node.input[0] in constants)
    biased = {node.input[1]: node for node in sums if node.input[1] in outputs}
    nodes: list[NodeProto] = []
    for node in graph.node:
        if node.output[0] in outputs:
            nodes += _integer_product(node, biased.get(node.output[0]), ranges, constants)
        elif node.op_type == "Add" and node.input[1] in biased:
            continue
        elif node.op_type == "Gather" and node.input[1] == "ids" and node.input[0] in constants:
            nodes += _half_precision_lookup(node, constants)
        else:
            nodes.append(node)

    used = dict.fromkeys(name for node in nodes for name in node.input if name in constants)
    initializers = [from_array(constants[name], name) for name in used]
    graph.CopyFrom(onnx.helper.make_graph(nodes, graph.name, graph.input, graph.output, initializers))
    model.opset_import.append(make_opsetid(RUNTIME_DOMAIN, 1))
    onnx.save(model, target)


def _ranges(model: ModelProto, names: list[str], examples: Iterable[Inputs]) -> dict[str, np.ndarray]:
    """The least and the greatest value that each of these tensors takes."""
    if not names:  # a DAN has no transformer
        return {}
    watched = ModelProto()
    watched.CopyFrom(model)
    watched.graph.output.extend(ValueInfoProto(name=name) for name in names)
    session = open_graph(watched.SerializeToString())
    seen = np.array([[(each.min(), each.max()) for each in run(session, batch, names)] for batch in examples])
    return {name: np.array([seen[:, at].min(initial=0), seen[:, at].max()]) for at, name in enumerate(names)}


def _integer_product(
    node: NodeProto, bias: NodeProto | None, ranges: Mapping[str, np.ndarray], constants: Constants
) -> Iterator[NodeProto]:
    values, weights = node.input
    rounded, step, zero = (f"{values}/{part}" for part in ("uint8", "step", "zero"))
    if step not in constants:  # queries, keys and values share their input
        low, high = ranges[values]
        constants[step] = np.array((high - low) / 255, np.float32)
        constants[zero] = np.array(np.rint(-low / constants[step]), np.uint8)
        yield make_node("QuantizeLinear", [values, step, zero], [rounded])
    steps = abs(constants[weights]).max(0).clip(min=1e-12) / LARGEST_WEIGHT
    constants[f"{weights}/int8"] = np.rint(constants[weights] / steps).astype(np.int8)
    constants[f"{weights}/steps"] = steps
    inputs = [rounded, f"{weights}/int8", step, f"{weights}/steps", zero]
    inputs += ["", bias.input[0]] if bias else []
    yield make_node("MatMulIntegerToFloat", inputs, (bias or node).output, domain=RUNTIME_DOMAIN)


def _half_precision_lookup(node: NodeProto, constants: Constants) -> Iterator[NodeProto]:
    table, rows = f"{node.input[0]}/fp16", f"{node.output[0]}/fp16"
    constants[table] = constants[node.input[0]].astype(np.float16)
    yield make_node("Gather", [table, node.input[1]], [rows])
    yield make_node("Cast", [rows], node.output, to=TensorProto.FLOAT)
