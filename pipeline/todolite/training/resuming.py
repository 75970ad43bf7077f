"""All that an interrupted training needs in order to go on as if it had not stopped. No pickles."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor, nn
from torch.optim.lr_scheduler import LRScheduler

from todolite.core.atomic import replacing
from todolite.core.errors import TodoliteError
from todolite.core.messages import logger
from todolite.training import processes

log = logger(__name__)


@dataclass
class TrainingState:
    random: Any  # NumPy's state when the epoch began, from which its batches are drawn again
    epoch: int = 1
    batches: int = 0  # of this epoch, that are done
    loss: float = 0.0  # their sum
    history: list[dict[str, float]] = field(default_factory=list)
    curve: list[dict[str, Any]] = field(default_factory=list)
    best_epoch: int = 0
    best_weights: dict[str, Tensor] = field(default_factory=dict)


def weights_of(model: nn.Module) -> dict[str, Tensor]:
    return {name: weight.detach().to("cpu", copy=True) for name, weight in model.named_parameters()}


def save_state(file: Path, state: TrainingState, model: nn.Module, schedule: LRScheduler) -> None:
    on_gpu = next(model.parameters()).is_cuda
    generators = processes.gathered(torch.cuda.get_rng_state() if on_gpu else torch.get_rng_state())
    if processes.rank():
        return
    optimizer = schedule.optimizer.state_dict()
    groups = {
        "weights": dict(model.named_parameters()),
        "best": state.best_weights,
        "generators": {"all": torch.stack(generators)},
        **{str(at): moments for at, moments in optimizer["state"].items()},
    }
    tensors = {
        f"{group}/{name}": each.detach().contiguous()
        for group, own in groups.items()
        for name, each in own.items()
    }
    rest = {
        "position": vars(state) | {"best_weights": {}},
        "param_groups": optimizer["param_groups"],
        "schedule": schedule.state_dict(),
        "on_gpu": on_gpu,
    }
    with replacing(file) as draft:
        save_file(tensors, draft, {"rest": json.dumps(rest)})


def load_state(file: Path, model: nn.Module, schedule: LRScheduler) -> TrainingState:
    groups: dict[str, dict[str, Tensor]] = {"best": {}}
    try:
        with safe_open(file, "pt") as stored:
            rest = json.loads(stored.metadata()["rest"])
            for key in stored.keys():  # noqa: SIM118 (it is no dict)
                group, _, name = key.partition("/")
                groups.setdefault(group, {})[name] = stored.get_tensor(key).clone()
    except SafetensorError as error:
        raise TodoliteError(
            f"The checkpoint {file} is damaged ({error}). Delete it to train from the start."
        ) from error
    model.load_state_dict(groups.pop("weights"), strict=False)
    state = TrainingState(**rest["position"] | {"best_weights": groups.pop("best")})
    generators = groups.pop("generators")["all"]
    if rest["on_gpu"] == next(model.parameters()).is_cuda:
        own = generators[processes.rank() % len(generators)].clone()
        (torch.cuda if rest["on_gpu"] else torch).set_rng_state(own)
    moments = {int(at): own for at, own in groups.items()}
    schedule.optimizer.load_state_dict({"state": moments, "param_groups": rest["param_groups"]})
    schedule.load_state_dict(rest["schedule"])
    log.info("Resuming in epoch %d, after %d batches", state.epoch, state.batches)
    return state
