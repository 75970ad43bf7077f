"""Where the `transfer` study finds its data, which cannot be downloaded."""

from pathlib import Path

from todolite.params import Params


def task_folders(params: Params) -> dict[str, Path]:
    root = Path(params.transfer.folder or Path(params.data.folder or "", "two-sequence"))
    return {
        each: root / each for name, task in params.transfer.tasks.items() for each in (name, *task.auxiliary)
    }


def vector_file(params: Params) -> Path | None:
    if not any(model.pretrained for model in params.transfer.models.values()):
        return None
    glove = Path(params.data.folder or "", "glove")
    return Path(
        params.transfer.word_vectors or min(glove.glob("*50d*.txt"), default=glove / "glove.6B.50d.txt")
    )
