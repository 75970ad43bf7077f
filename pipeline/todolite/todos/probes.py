"""Apply the linear probes that the probe stage fitted."""

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np

from todolite.core.errors import TodoliteError
from todolite.encoder.folder import PROBES
from todolite.encoder.loaded_folder import LoadedFolder

FORMAT_VERSION = 1


class Probe(NamedTuple):
    classes: list[str]
    weights: list[list[float]]  # a row for each class
    biases: list[float]
    fitted_on: str

    def predict(self, vectors: np.ndarray) -> tuple[list[str], np.ndarray]:
        """Each to-do's likeliest class, and its probability."""
        scores = vectors @ np.array(self.weights, np.float32).T + self.biases
        confidences = 1 / np.exp(scores - scores.max(1, keepdims=True)).sum(1)
        return [self.classes[at] for at in scores.argmax(1)], confidences


def write_probes(file: Path, by_encoder: dict[str, dict[str, Probe]]) -> None:
    """Write each encoder's probes under its fingerprint, the main encoder's first."""
    (encoder, probes), *others = (
        (key, {name: probe._asdict() for name, probe in own.items()}) for key, own in by_encoder.items()
    )
    stored = {"format_version": FORMAT_VERSION, "encoder": encoder, "probes": probes, "others": dict(others)}
    file.write_text(json.dumps(stored))


def read_probes(folder: LoadedFolder) -> dict[str, Probe]:
    """The probes that lay in or beside the folder when it was loaded."""
    file = folder.probes_file
    fix = f"Run the pipeline's probe stage, and keep its models/{PROBES} beside the encoder's folder."
    try:
        if not folder.probes:
            raise ValueError("there were none when the encoder was loaded")
        stored = json.loads(folder.probes)
        if stored["format_version"] > FORMAT_VERSION:
            raise TodoliteError(f"{file} was written by a newer todolite. Upgrade todolite.")
        by_encoder = {stored["encoder"]: stored["probes"]} | stored.get("others", {})
        if (probes := by_encoder.get(folder.config["fingerprint"])) is None:
            raise TodoliteError(f"{file} was fitted on another encoder. {fix}")
        return {name: Probe(**probe) for name, probe in probes.items()}
    except (ValueError, KeyError, TypeError) as error:
        raise TodoliteError(f"Cannot read the probes in {file} ({error}). {fix}") from error
