"""The training loop of every neural model, with its checkpoints."""

import math
import random
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from typing import Any

import torch
from torch import nn
from transformers import get_linear_schedule_with_warmup

from cscore.errors import InputError
from cscore.files import replacing
from cscore.models.kind import NO_CALLBACKS, Callbacks, Epoch
from cscore.models.neural.devices import computing_in, memory_advice
from cscore.models.neural.windows import training_batches
from cscore.progress import say, track

# A new layer learns this many times as fast as the pretrained ones.
NEW_LAYER_SPEED = 20
WARMUP_SHARE = 0.1
WEIGHT_DECAY = 0.01
MAX_GRADIENT_NORM = 1.0


@dataclass(frozen=True)
class Schedule:
    """How long and how fast to train. `speed` gives a parameter's share of the learning rate, from
    its name. `last_epoch` ends training early, with the learning rates of the whole schedule.
    Sorting more batches together saves padding, but gathers examples that are alike, such as pairs
    of one premise."""

    epochs: int
    batch_size: int
    learning_rate: float
    seed: int
    patience: float = math.inf
    precision: str = "auto"
    speed: Callable[[str], float] = lambda _: 1.0
    label: str = "epoch"
    last_epoch: int | None = None
    sorted_together: int = 16


def fit(
    model: nn.Module,
    lengths: Sequence[int],
    loss_of: Callable[[list[int]], torch.Tensor],
    dev_score: Callable[[], float | None],
    schedule: Schedule,
    callbacks: Callbacks = NO_CALLBACKS,
) -> list[Epoch]:
    """Train in place on the examples whose `lengths` are given; `loss_of` takes their positions.

    The model is left at its best epoch on dev, or at the last if `dev_score` gives None.
    """
    device = next(model.parameters()).device
    autocast = computing_in(schedule.precision, device)
    steps = schedule.epochs * math.ceil(len(lengths) / schedule.batch_size)
    optimizer = _optimizer(model, schedule)
    rates = get_linear_schedule_with_warmup(optimizer, int(WARMUP_SHARE * steps), steps)
    history = _History(model, optimizer, rates, callbacks)

    def step(batch: list[int]) -> torch.Tensor:
        with autocast:
            loss = loss_of(batch)
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), MAX_GRADIENT_NORM)
        optimizer.step()
        rates.step()
        optimizer.zero_grad()
        return loss.detach()

    last = schedule.last_epoch or schedule.epochs
    with memory_advice("Lower batch_size, or use a smaller encoder."):
        while len(history.epochs) < last and history.since_best < schedule.patience:
            number, started = len(history.epochs) + 1, time.perf_counter()
            # Each epoch is seeded anew, so a resumed run draws what an unbroken one would.
            rng = random.Random(f"{schedule.seed}/{number}")
            torch.manual_seed(rng.getrandbits(63))
            name = f"{schedule.label} {number}/{last}"
            model.train()
            batches = training_batches(lengths, schedule.batch_size, rng, schedule.sorted_together)
            loss = torch.stack([step(batch) for batch in track(batches, name)]).mean().item()
            if not math.isfinite(loss):
                raise InputError(f"Training diverged in {name}. Lower learning_rate.")
            model.eval()
            with autocast:
                dev = dev_score()
            say(f"{name}: loss {loss:.3f}" + ("" if dev is None else f", dev {100 * dev:.1f}"))
            epoch = Epoch(number, loss, dev, time.perf_counter() - started)
            history.record(epoch, last=number == last)
    return history.finish()


def _optimizer(model: nn.Module, schedule: Schedule) -> torch.optim.Optimizer:
    """AdamW that decays weight matrices alone."""
    matrices = {id(layer.weight) for layer in model.modules() if isinstance(layer, nn.Linear)}
    groups: dict[tuple[float, float], list[nn.Parameter]] = {}
    for name, parameter in model.named_parameters():
        decay = WEIGHT_DECAY if id(parameter) in matrices else 0.0
        rate = schedule.learning_rate * schedule.speed(name)
        groups.setdefault((rate, decay), []).append(parameter)
    return torch.optim.AdamW(
        [{"params": group, "lr": lr, "weight_decay": wd} for (lr, wd), group in groups.items()],
        fused=True,
    )


class _History:
    """A run's epochs and its best weights. It resumes from the checkpoint, if there is one."""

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
        """The epochs since the best one. The latest wins a tie, so without dev this is 0."""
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


class _RowsInUse(nn.Embedding):
    """Takes ids of the whole vocabulary, since models find their padding by its id."""

    row_of: torch.Tensor

    def __init__(self, whole: nn.Embedding, ids: torch.Tensor) -> None:
        super().__init__(len(ids), whole.embedding_dim, _weight=whole.weight.detach()[ids])
        row_of = torch.full((whole.num_embeddings,), -1, device=ids.device)
        row_of[ids] = torch.arange(len(ids), device=ids.device)
        self.register_buffer("row_of", row_of, persistent=False)

    def forward(self, input: torch.Tensor) -> torch.Tensor:
        return super().forward(self.row_of[input])


@contextmanager
def only_rows(model: Any, used: Iterable[int]) -> Iterator[None]:
    """Keep only the `used` rows of the model's embedding table during the block.

    A multilingual vocabulary can be four fifths of a small encoder, and a corpus uses a few percent
    of it. The other rows get no gradient, but the optimizer would still pass over them.
    """
    whole = model.get_input_embeddings()
    if type(whole) is not nn.Embedding:  # a subclass may do more than look rows up
        yield
        return
    ids = torch.tensor(sorted(set(used)), device=whole.weight.device)
    rows = _RowsInUse(whole, ids)
    model.set_input_embeddings(rows)
    try:
        yield
    finally:
        with torch.no_grad():
            whole.weight[ids] = rows.weight
        model.set_input_embeddings(whole)
