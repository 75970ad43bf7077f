"""Look for GPUs without importing a framework on a machine that has no driver."""

import shutil


def has_driver() -> bool:
    return shutil.which("nvidia-smi") is not None


def torch_gpus() -> int:
    if not has_driver():
        return 0
    import torch

    return torch.cuda.device_count()
