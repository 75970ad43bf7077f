"""The device and the precision to compute with."""

import os

import torch

from todolite.params import Precision


def best_device() -> torch.device:
    """Under torchrun, each process has a GPU of its own."""
    if torch.cuda.is_available():
        return torch.device("cuda", int(os.environ.get("LOCAL_RANK", 0)))
    return torch.device("cpu")


def can_look_at(tensor: torch.Tensor) -> bool:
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
