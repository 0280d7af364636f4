"""The training loop of every neural model."""

import math
import random
from collections.abc import Callable, Sequence

import torch
from torch import nn
from transformers import get_linear_schedule_with_warmup

from cscore.errors import InputError
from cscore.neural.batching import training_batches
from cscore.progress import say, track

WARMUP_SHARE = 0.1
NEW_LAYER_SPEED = 20
WEIGHT_DECAY = 0.01
MAX_GRADIENT_NORM = 1.0


def fit(
    model: nn.Module,
    lengths: Sequence[int],
    loss_of: Callable[[list[int]], torch.Tensor],
    dev_score: Callable[[], float | None],
    *,
    epochs: int,
    batch_size: int,
    learning_rate: float,
    seed: int,
) -> None:
    """Train in place on the examples whose `lengths` are given; `loss_of` takes their positions.

    The model is left at its best epoch on dev, or at the last if `dev_score` gives None.
    """
    rng = random.Random(seed)
    steps = epochs * math.ceil(len(lengths) / batch_size)
    optimizer = _optimizer(model, learning_rate)
    schedule = get_linear_schedule_with_warmup(optimizer, int(WARMUP_SHARE * steps), steps)
    best, best_state = -math.inf, None
    for epoch in range(1, epochs + 1):
        model.train()
        for batch in track(training_batches(lengths, batch_size, rng), f"epoch {epoch}/{epochs}"):
            loss = loss_of(batch)
            if not loss.isfinite():
                raise InputError(f"Training diverged in epoch {epoch}. Lower learning_rate.")
            loss.backward()
            nn.utils.clip_grad_norm_(model.parameters(), MAX_GRADIENT_NORM)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
        model.eval()
        score = dev_score()
        say(f"epoch {epoch}/{epochs}: " + ("done" if score is None else f"dev {100 * score:.1f}"))
        if score is not None and score >= best:
            best, best_state = score, {k: v.clone() for k, v in model.state_dict().items()}
    if best_state is not None:
        model.load_state_dict(best_state)


def _optimizer(model: nn.Module, learning_rate: float) -> torch.optim.Optimizer:
    """AdamW that decays weight matrices alone, and moves the new layers faster than the encoder."""
    matrices = {id(layer.weight) for layer in model.modules() if isinstance(layer, nn.Linear)}
    pretrained = {id(p) for p in getattr(model, "base_model", model).parameters()}
    groups: dict[tuple[float, float], list[nn.Parameter]] = {}
    for parameter in model.parameters():
        rate = learning_rate * (1 if id(parameter) in pretrained else NEW_LAYER_SPEED)
        decay = WEIGHT_DECAY if id(parameter) in matrices else 0.0
        groups.setdefault((rate, decay), []).append(parameter)
    return torch.optim.AdamW(
        [{"params": group, "lr": lr, "weight_decay": wd} for (lr, wd), group in groups.items()],
        fused=True,
    )
