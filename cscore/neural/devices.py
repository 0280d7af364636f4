"""Choosing where a model runs."""

import torch

from cscore.errors import InputError


def pick_device(name: str = "auto") -> torch.device:
    """`auto` is the GPU when there is one."""
    gpu = torch.accelerator.current_accelerator(check_available=True)
    if name == "auto":
        return gpu or torch.device("cpu")
    present = ["cpu"]
    if gpu:
        present += [gpu.type, *(f"{gpu.type}:{i}" for i in range(torch.accelerator.device_count()))]
    if name not in present:
        raise InputError(f"This machine has no device {name!r}. Use auto, {', '.join(present)}.")
    return torch.device(name)


def device_name(device: torch.device) -> str:
    return torch.cuda.get_device_name(device) if device.type == "cuda" else device.type
