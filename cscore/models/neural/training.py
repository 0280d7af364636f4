"""The training loop of every neural model."""

import math
import random
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import torch
from torch import nn
from transformers import get_linear_schedule_with_warmup

from cscore.errors import InputError
from cscore.models.callbacks import NO_CALLBACKS, Callbacks, Epoch
from cscore.models.neural.batching import training_batches
from cscore.models.neural.checkpoints import Progress
from cscore.models.neural.devices import computing_in, memory_advice
from cscore.progress import say, track

WARMUP_SHARE = 0.1
WEIGHT_DECAY = 0.01
MAX_GRADIENT_NORM = 1.0


@dataclass(frozen=True)
class Schedule:
    """`speed` gives a parameter's share of the learning rate, from its name. `last_epoch`
    ends training early, with the learning rates of the whole schedule. Sorting more batches
    together saves padding, but gathers examples that are alike, such as pairs of one premise."""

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
    progress = Progress(model, optimizer, rates, callbacks)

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
        while len(progress.epochs) < last and progress.since_best < schedule.patience:
            number, started = len(progress.epochs) + 1, time.perf_counter()
            # Each epoch has its own seed, so a resumed run draws what an unbroken one would.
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
            progress.record(epoch, last=number == last)
    return progress.finish()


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
