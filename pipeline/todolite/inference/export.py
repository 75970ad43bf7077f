"""Turn a checkpoint into the folder that `Encoder` loads."""

import json
import shutil
import warnings
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from todolite.errors import TodoliteError
from todolite.inference.encoder import CONFIG, FORMAT_VERSION, TOKENIZER, WEIGHTS, Encoder
from todolite.model import checkpoint
from todolite.model.tokens import Inputs
from todolite.model.vector import TodoVector
from todolite.params import ExportParams

MODEL_CARD = """\
# A todolite encoder

Turns an English to-do (a description and its list name) into a unit vector of {dimension} numbers.

```python
from todolite import Encoder

vectors = Encoder.load("path/to/this/folder").encode(["milk"], ["costco"])
```

- **Base model:** {base}. Its licence applies.
- **Training:** the LITE method (Otani et al., 2022) on {examples:,} to-dos, with weak labels only.
  Some of them may be model-written, from the starter data.
- **Input:** lower-cased, and cut after {max_tokens} tokens.
- **Scores:** `reports/metrics.json` in the project that trained it.
- **Limits:** it inherits the biases of its base model and its teacher, and may have memorised parts of its
  corpus. Share it as you would share that corpus.
"""


def export_encoder(source: Path, params: ExportParams, folder: Path) -> None:
    encoder, card = checkpoint.load_intent_encoder(source)
    model = TodoVector(encoder, params).eval()
    tokenizer = checkpoint.load_tokenizer(source, card)

    def tensors(descriptions: list[str], lists: list[str]) -> tuple[Tensor, ...]:
        return tuple(map(torch.from_numpy, tokenizer.pad(tokenizer.encode(descriptions, lists))))

    folder.mkdir()
    with warnings.catch_warnings(action="ignore"):  # about tracing, whose result is checked below
        torch.onnx.export(
            model,
            tensors(["milk", "call the dentist"], ["costco", "inbox"]),
            folder / WEIGHTS,
            input_names=list(Inputs._fields),
            output_names=["embedding"],
            dynamic_axes={"embedding": {0: "batch"}}
            | {name: {0: "batch", 1: "tokens"} for name in Inputs._fields},
            dynamo=False,
        )
    shutil.copyfile(source / checkpoint.TOKENIZER, folder / TOKENIZER)
    facets = {facet: values for facet, values in card["facets"].items() if getattr(params, facet)}
    config = {
        "format_version": FORMAT_VERSION,
        "dimension": encoder.transformer.config.hidden_size + sum(map(len, facets.values())),
        **{key: card[key] for key in ("base", "max_tokens", "pad_id")},
        "facets": facets,
    }
    (folder / CONFIG).write_text(json.dumps(config, indent=1))
    (folder / "README.md").write_text(MODEL_CARD.format(**config, examples=card["examples"]))

    check = ["eggs", "send the signed lease back to the landlord", "rent"], ["groceries", "today", "bills"]
    with torch.no_grad():
        if not np.allclose(Encoder.load(folder).encode(*check), model(*tensors(*check)), atol=1e-4):
            raise TodoliteError(f"{card['base']} does not export faithfully to ONNX. Change `encoder.base`.")
