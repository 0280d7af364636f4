"""How far a training run has come: its epochs, its best weights and its checkpoint."""

from dataclasses import asdict
from typing import Any

import torch
from torch import nn

from cscore.files import replacing
from cscore.models.callbacks import Callbacks, Epoch
from cscore.progress import say


class Progress:
    """Starts from the checkpoint, if there is one."""

    def __init__(self, model: nn.Module, optimizer: Any, rates: Any, callbacks: Callbacks) -> None:
        self._model = model
        self._parts = {"model": model, "optimizer": optimizer, "rates": rates}
        self._callbacks = callbacks
        self._best: dict[str, torch.Tensor] | None = None
        self.epochs: list[Epoch] = []
        if callbacks.checkpoint and callbacks.checkpoint.exists():
            saved = torch.load(callbacks.checkpoint, map_location="cpu", weights_only=True)
            for name, part in self._parts.items():
                part.load_state_dict(saved[name])
            for epoch in saved["epochs"]:
                self._add(Epoch(**epoch | {"resumed": True}))
            self._best = saved["best"] or self._weights()
            say(f"Resuming after epoch {len(self.epochs)}")

    @property
    def since_best(self) -> int:
        """Of equal epochs the latest is best, so without a dev score this stays 0."""
        latest_first = [epoch.dev or 0 for epoch in reversed(self.epochs)]
        return latest_first.index(max(latest_first)) if latest_first else 0

    def record(self, epoch: Epoch, *, last: bool) -> None:
        self._add(epoch)
        if not self.since_best:
            self._best = self._weights()
        if self._callbacks.checkpoint and not last:
            saved = {name: part.state_dict() for name, part in self._parts.items()}
            saved["epochs"] = [asdict(epoch) for epoch in self.epochs]
            saved["best"] = self._best if self.since_best else None
            with replacing(self._callbacks.checkpoint) as draft:
                torch.save(saved, draft)

    def finish(self) -> list[Epoch]:
        """Leave the model at its best epoch."""
        if self._best:
            self._model.load_state_dict(self._best)
        self._model.eval()
        if self._callbacks.checkpoint:
            self._callbacks.checkpoint.unlink(missing_ok=True)
        return self.epochs

    def _add(self, epoch: Epoch) -> None:
        self.epochs.append(epoch)
        if self._callbacks.on_epoch:
            self._callbacks.on_epoch(epoch)

    def _weights(self) -> dict[str, torch.Tensor]:
        return {name: t.to("cpu", copy=True) for name, t in self._model.state_dict().items()}
