"""Run an exported graph on the CPU."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime

from todolite.encoder.tokens import Inputs

onnxruntime.disable_telemetry_events()


def open_graph(graph: Path | bytes) -> onnxruntime.InferenceSession:
    """Each run takes one core: to-dos are so short that whole batches spread over cores better."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # which would plan anew for each shape of batch
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])


def run(session: onnxruntime.InferenceSession, inputs: Inputs, outputs: Sequence[str]) -> list[np.ndarray]:
    # A model may have no use for `types`.
    return session.run(outputs, {each.name: getattr(inputs, each.name) for each in session.get_inputs()})
