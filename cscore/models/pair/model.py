"""The fine-tuned entailment model: training it, and judging pairs with it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from statistics import mean
from typing import Any

import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from cscore.data.pair_checks import check_pairs
from cscore.data.records import ENTAILMENT, Pair, Verdict
from cscore.data.seen import Seen
from cscore.models.callbacks import NO_CALLBACKS, Callbacks
from cscore.models.dialogue.regression import verdict
from cscore.models.kind import Training
from cscore.models.neural.batching import sorted_batches
from cscore.models.neural.devices import device_name, memory_advice, pick_device, pick_precision
from cscore.models.neural.embeddings import only_rows
from cscore.models.neural.revisions import pinned
from cscore.models.neural.training import Schedule, fit
from cscore.models.pair.adapted import adapted_source
from cscore.models.pair.extra import extra_pairs
from cscore.models.pair.networks import Example, PairNetwork, UtteranceNetwork
from cscore.models.pair.settings import PairSettings
from cscore.models.speaker_copies import EntailmentModel, augmented
from cscore.models.wording.rewriting import Rewriter
from cscore.progress import track
from cscore.text.turns import Turn, parse_turns

_PREDICTING_BATCH = 32


@dataclass(frozen=True)
class PairModel(EntailmentModel[PairSettings]):
    network: PairNetwork | UtteranceNetwork
    rewriter: Rewriter
    seen: Seen
    found: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def train(cls, training: Training, settings: PairSettings) -> "PairModel":
        train, dev, seed, device = training.train, training.dev, training.seed, training.device
        precision = pick_precision(settings.precision, pick_device(device))
        settings = pinned(settings).model_copy(update={"precision": precision})
        source, adaptation = adapted_source(settings, training.held, seed, device)
        extra, sources = extra_pairs(train, settings, seed)
        torch.manual_seed(seed)
        model = cls._open(source, settings, device)
        found = {"adaptation": adaptation, "extra": sources}
        model = replace(model, seen=model.seen.plus([*train, *dev]), found=found)
        own = model._worded(train)
        if settings.translate != "none" and settings.translated == "add":
            own += model.rewriter.rewritten(train)
        pairs, weights = augmented(own, settings, seed)
        schedule = Schedule(
            settings.epochs,
            settings.batch_size,
            settings.learning_rate,
            seed,
            settings.patience if settings.early_stopping else math.inf,
            precision,
            model.network.speed,
            last_epoch=training.last_epoch,
        )
        if extra and settings.extra_order == "first":
            first = replace(schedule, epochs=1, label="added pairs, epoch", last_epoch=None)
            model._fit(extra, [1] * len(extra), [], first, NO_CALLBACKS)
            extra = []
        model._fit(pairs + extra, weights + [1] * len(extra), dev, schedule, training.callbacks)
        return model

    @classmethod
    def read(cls, folder: Path, settings: PairSettings, device: str) -> "PairModel":
        return cls._open(str(folder), settings, device, stored=folder)

    @classmethod
    def _open(
        cls, source: str, settings: PairSettings, device: str, stored: Path | None = None
    ) -> "PairModel":
        architecture = PairNetwork if settings.architecture == "pair" else UtteranceNetwork
        with memory_advice("Use a smaller encoder."):
            network = architecture(source, settings, stored)
            network.to(pick_device(device)).eval()
        hidden = settings.hide == "hindi"
        rewriter = Rewriter.open(settings, device, without_hindi=hidden, folder=stored)
        return cls("nli", settings, network, rewriter, Seen.read(source))

    @property
    def device(self) -> str:
        return device_name(self.network.model.device)

    @property
    def facts(self) -> dict[str, Any]:
        return self.found

    def write(self, folder: Path) -> None:
        self.network.write(folder)
        self.rewriter.write(folder)
        self.seen.write(folder)

    def predict(self, items: Sequence[Pair]) -> list[Verdict]:
        """Judge each pair. The evidence is the turns that the network read."""
        check_pairs(items)
        read = [self._example(pair) for pair in self._worded(items)]
        with memory_advice("Lower max_length, or use --device cpu."):
            logits = self._logits([example for example, _ in read])
        return [verdict(p, x, turns) for p, x, (_, turns) in zip(items, logits, read, strict=True)]

    def _worded(self, pairs: Sequence[Pair]) -> list[Pair]:
        return self.rewriter.rewritten(pairs, translated=self.settings.translated == "replace")

    def _example(self, pair: Pair) -> tuple[Example, list[int]]:
        turns = parse_turns(pair.premise)
        if self.settings.hide == "speakers":
            turns = [Turn("", turn.text) for turn in turns]
        return self.network.example(turns, pair.hypothesis)

    def _fit(
        self,
        pairs: list[Pair],
        weights: list[float],
        dev: Sequence[Pair],
        schedule: Schedule,
        callbacks: Callbacks,
    ) -> None:
        network, place = self.network, self.network.model.device
        examples = [self._example(pair)[0] for pair in track(pairs, "encoding")]
        held = [self._example(pair)[0] for pair in self._worded(dev)]
        wanted = torch.tensor([float(pair.label == ENTAILMENT) for pair in pairs], device=place)
        weight = torch.tensor(weights, device=place) / mean(weights)

        def loss_of(batch: list[int]) -> torch.Tensor:
            logits = network([examples[i] for i in batch])
            return binary_cross_entropy_with_logits(logits, wanted[batch], weight[batch])

        def dev_score() -> float | None:
            rows = zip(dev, self._logits(held), strict=True)
            return mean(verdict(p, logit).label == p.label for p, logit in rows) if dev else None

        used = (i for example in examples + held for s in example for i in s["input_ids"])
        with only_rows(network.model, {network.encoder.padding, *used}):
            fit(network, [*map(_length, examples)], loss_of, dev_score, schedule, callbacks)

    @torch.no_grad()
    def _logits(self, examples: list[Example]) -> list[float]:
        logits: dict[int, float] = {}
        batches = sorted_batches([*map(_length, examples)], _PREDICTING_BATCH)
        for batch in track(batches, "predicting"):
            logits |= zip(batch, self.network([examples[i] for i in batch]).tolist(), strict=True)
        return [logits[i] for i in range(len(examples))]


def _length(example: Example) -> int:
    return sum(len(sequence["input_ids"]) for sequence in example)
