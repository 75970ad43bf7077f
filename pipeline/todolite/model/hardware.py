"""The device and precision that this machine is fastest with."""

import os

import torch


def best_device() -> torch.device:
    """Under torchrun, each process has a GPU of its own."""
    return (
        torch.device("cuda", int(os.environ.get("LOCAL_RANK", 0)))
        if torch.cuda.is_available()
        else torch.device("cpu")
    )


def can_look_at(tensor: torch.Tensor) -> bool:
    """Whether values may decide shapes. That spares a CPU the padding, but would make a GPU wait."""
    return tensor.is_cpu


def has_native_bf16(device: torch.device) -> bool:
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return torch.cpu._is_avx512_bf16_supported() or torch.cpu._is_amx_tile_supported()


def autocast(device: torch.device) -> torch.autocast:
    """bf16 where the hardware has it; emulated, it is slower than fp32."""
    return torch.autocast(device.type, torch.bfloat16, enabled=has_native_bf16(device))
