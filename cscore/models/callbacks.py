"""What a caller can see and keep of a training run. This module does not import torch."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Epoch:
    """`resumed` marks one that an earlier, interrupted process trained."""

    number: int
    loss: float
    dev: float | None
    seconds: float
    resumed: bool = False


@dataclass(frozen=True)
class Callbacks:
    """`checkpoint` is a file to save to after each epoch and to resume from. Its name must stand
    for the settings and data."""

    checkpoint: Path | None = None
    on_epoch: Callable[[Epoch], None] | None = None


NO_CALLBACKS = Callbacks()
