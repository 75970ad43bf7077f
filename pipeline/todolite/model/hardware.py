"""The device and the precision to compute with."""

import ctypes
import os
import platform
from functools import cache, partial

import torch
from torch import Tensor, nn

from todolite.core.errors import TodoliteError
from todolite.core.gpu import gpu_fault, settle_for_cpu, usable_gpus, wanted_device, why_no_gpu
from todolite.core.messages import logger
from todolite.params import Precision

M_TRIM_THRESHOLD, M_MMAP_MAX = -1, -4  # of malloc.h
USUAL_ROWS = 512  # tokens in a batch, for which oneDNN lays weights out

log = logger(__name__)


def best_device() -> torch.device:
    """As `device` in params.yaml says. Under torchrun, each process has a GPU of its own."""
    if wanted_device() == "cpu":
        return _cpu()
    if "LOCAL_RANK" in os.environ and torch.cuda.is_available():
        return _gpu(int(os.environ["LOCAL_RANK"]))
    if (index := next(usable_gpus(), None)) is not None:
        return _gpu(index)
    settle_for_cpu(why_no_gpu(), "Install a build of torch that suits the card and its driver")
    return _cpu()


@cache
def _cpu() -> torch.device:
    if platform.libc_ver()[0] == "glibc":
        # It would hand large tensors back to the system, and fault their pages in again at every step.
        for option, value in ((M_MMAP_MAX, 0), (M_TRIM_THRESHOLD, 2**30)):
            ctypes.CDLL(None).mallopt(option, value)
    return torch.device("cpu")


@cache
def _gpu(index: int) -> torch.device:
    if index >= torch.cuda.device_count():
        raise TodoliteError("There are more processes than GPUs. Give torchrun `--nproc-per-node gpu`.")
    if fault := gpu_fault(index):
        raise TodoliteError(f"{fault}. Leave it out of CUDA_VISIBLE_DEVICES.")
    torch.cuda.set_device(index)
    log.info("Using GPU %d, %s: it passed a trial.", index, torch.cuda.get_device_name(index))
    return torch.device("cuda", index)


def can_look_at(tensor: Tensor) -> bool:
    """Whether values may decide shapes. That spares a CPU the padding, but would make a GPU wait."""
    return tensor.is_cpu


def has_native_bf16(device: torch.device) -> bool:
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return torch.cpu._is_avx512_bf16_supported() or torch.cpu._is_amx_tile_supported()


def autocast(device: torch.device, precision: Precision) -> torch.autocast:
    """`auto` is bf16 where the hardware has it; emulated, it is slower than fp32."""
    is_bf16 = has_native_bf16(device) if precision == "auto" else precision == "bf16"
    return torch.autocast(device.type, torch.bfloat16, enabled=is_bf16)


def use_onednn(frozen: nn.Module, device: torch.device) -> None:
    """Run a frozen model's linear layers through oneDNN, with weights that are cast and laid out once."""
    if device.type == "cpu" and torch.backends.mkldnn.is_available():
        dtype = torch.bfloat16 if has_native_bf16(device) else torch.float32
        for layer in frozen.modules():
            if type(layer) is nn.Linear:
                weight = torch.ops.mkldnn._reorder_linear_weight(layer.weight.detach().to(dtype), USUAL_ROWS)
                bias = None if layer.bias is None else layer.bias.detach().to(dtype)
                layer.forward = partial(_onednn_linear, weight, bias)  # type: ignore[method-assign]


def _onednn_linear(weight: Tensor, bias: Tensor | None, inputs: Tensor) -> Tensor:
    return torch.ops.mkldnn._linear_pointwise(inputs.to(weight.dtype), weight, bias, "none", [], "")
