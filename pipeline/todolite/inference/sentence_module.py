"""What `SentenceTransformer` loads. Exported folders name this class, so it cannot move."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

import torch
from sentence_transformers.base.modules import InputModule

from todolite.core.normalise import normalise, normalise_list
from todolite.encoder.checksums import verify
from todolite.encoder.folder import TORCH
from todolite.encoder.tokens import Inputs
from todolite.model.checkpoint import load_tokenizer, save_checkpoint
from todolite.model.config import CheckpointConfig
from todolite.model.runtime import load_vector


class TodoModule(InputModule):
    """Reads a to-do as "description", as "description<tab>list", or as a pair of the two."""

    save_in_root = False

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._config = CheckpointConfig.load(folder)
        self._todo_tokenizer = load_tokenizer(folder, self._config)
        self.model = load_vector(folder)
        self.max_seq_length = self._config.max_tokens

    @classmethod
    def load(cls, path: str) -> Self:  # type: ignore[override]
        if (folder := Path(path)).name == TORCH:  # and not a folder that `save` wrote
            verify(folder.parent, TORCH)
        return cls(folder)

    def save(self, output_path: str, *args: Any, **kwargs: Any) -> None:
        save_checkpoint(Path(output_path), self.model, self._todo_tokenizer, self._config)

    def get_embedding_dimension(self) -> int:
        return self.model.dimension

    def preprocess(self, inputs: Sequence[Any], prompt: str | None = None, **kwargs: Any) -> dict[str, Any]:
        todos = [todo.partition("\t")[::2] if isinstance(todo, str) else todo for todo in inputs]
        encodings = self._todo_tokenizer.encode(
            [normalise((prompt or "") + todo[0]) for todo in todos],
            [normalise_list(todo[1]) for todo in todos],
        )
        return {
            name: torch.tensor(each) for name, each in self._todo_tokenizer.pad(encodings)._asdict().items()
        }

    def forward(self, features: dict[str, Any], **kwargs: Any) -> dict[str, Any]:
        return features | {"sentence_embedding": self.model(*(features[name] for name in Inputs._fields))[0]}
