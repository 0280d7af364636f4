"""Cheaper dropout masks on a CPU, where torch's own take a tenth of a small encoder's training."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import torch
from torch.utils._python_dispatch import TorchDispatchMode

_LEVELS = 2**16
_PER_DRAW = 4


class _SharedDraws(TorchDispatchMode):
    """torch spends 64 random bits on each cell of a mask. Here they serve four cells, so a
    probability is rounded to 1/65,536. This level also reaches the dropout inside attention."""

    def __torch_dispatch__(
        self, func: Any, types: Any, args: Sequence[Any] = (), kwargs: dict[str, Any] | None = None
    ) -> Any:
        if func is not torch.ops.aten.bernoulli_.float or kwargs:
            return func(*args, **kwargs or {})
        mask = args[0]
        keep = args[1] if len(args) > 1 else 0.5  # an argument that equals its default is left out
        draws = torch.empty(-(-mask.numel() // _PER_DRAW), dtype=torch.int64)
        cells = draws.random_(-(2**63), None).view(torch.int16)[: mask.numel()].view(mask.shape)
        return torch.ge(cells, int((1 - keep) * _LEVELS) - _LEVELS // 2, out=mask)


def cheap_dropout(device: torch.device) -> AbstractContextManager[Any]:
    return _SharedDraws() if device.type == "cpu" else nullcontext()  # type: ignore[no-untyped-call]
