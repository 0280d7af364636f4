"""Choosing where a model runs, and in what precision."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

import torch

from cscore.errors import InputError, warn


def pick_device(name: str = "auto") -> torch.device:
    """`auto` is the GPU when there is one that works."""
    gpu = torch.accelerator.current_accelerator(check_available=True)
    if name == "auto":
        if gpu and (fault := _fault_of(gpu)):
            warn(f"The CPU is used. {fault}")
            gpu = None
        return gpu or torch.device("cpu")
    present = ["cpu"]
    if gpu:
        present += [gpu.type, *(f"{gpu.type}:{i}" for i in range(torch.accelerator.device_count()))]
    if name not in present:
        raise InputError(f"This machine has no device {name!r}. Use auto, {', '.join(present)}.")
    if fault := _fault_of(torch.device(name)):
        raise InputError(fault)
    return torch.device(name)


def _fault_of(device: torch.device) -> str | None:
    """torch calls a card available even if it was built with no code for it."""
    try:
        torch.ones(1, device=device).add(1).item()
    except RuntimeError as error:
        cause = str(error).partition("\n")[0]
        return f"torch cannot compute on {device} ({cause}). Install a torch that supports it."
    return None


def device_name(device: torch.device) -> str:
    return torch.cuda.get_device_name(device) if device.type == "cuda" else device.type


def pick_precision(name: str, device: torch.device) -> str:
    """`auto` is bfloat16 where the hardware has instructions for it. Emulated, it is slower."""
    if name != "auto":
        return name
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = device.type == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    return "bfloat16" if native else "float32"


def computing_in(precision: str, device: torch.device) -> AbstractContextManager[object]:
    """Matrix products run in that precision; the weights stay float32."""
    if pick_precision(precision, device) == "bfloat16":
        return torch.autocast(device.type, torch.bfloat16)
    return nullcontext()


@contextmanager
def memory_advice(remedy: str) -> Iterator[None]:
    """Turn running out of memory into a message. torch has no error class for it on a CPU."""
    try:
        yield
    except (RuntimeError, MemoryError) as error:
        known = isinstance(error, torch.OutOfMemoryError | MemoryError)
        if known or "can't allocate memory" in str(error) or "out of memory" in str(error):
            raise InputError(f"The device ran out of memory. {remedy}") from error
        raise
