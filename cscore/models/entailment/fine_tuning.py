"""Train a `pair` model, and judge pairs with it."""

import math
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from itertools import repeat
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple

import torch
from torch.nn.functional import cross_entropy

from cscore.data.records import Pair, Verdict
from cscore.data.seen import Seen
from cscore.models.ensemble import Ensemble
from cscore.models.entailment import EntailmentModel, augmented
from cscore.models.entailment.extra_data import adapted_source, extra_pairs
from cscore.models.entailment.features import closest_turns
from cscore.models.entailment.networks import PairInput, PairNetwork, UtteranceNetwork
from cscore.models.entailment.pair import PairSettings
from cscore.models.entailment.regression import (
    DialogueSettings,
    Regression,
    fit_regression,
    verdict,
)
from cscore.models.entailment.rewriting import Rewriter, passage, restated
from cscore.models.kind import NO_CALLBACKS, Callbacks, Training
from cscore.models.neural.devices import device_name, memory_advice, pick_device, pick_precision
from cscore.models.neural.revisions import pinned
from cscore.models.neural.training import Schedule, fit, only_rows
from cscore.models.neural.windows import map_batches, sorted_batches
from cscore.progress import track
from cscore.tasks.entailment import NLI, check_pairs, verdicts_of
from cscore.text.turns import Turn, parse_turns

_PREDICTING_BATCH = 32
# The network's input for a pair, and the positions of the turns in it.
_EncodedPair = tuple[PairInput, list[int]]


class _Example(NamedTuple):
    example: PairInput
    label: str
    weight: float


@dataclass(frozen=True)
class PairModel(EntailmentModel[PairSettings]):
    """A fine-tuned entailment model. With `features`, a regression on the conversation features
    votes too. Its stored weights are already multiplied by that setting."""

    network: PairNetwork | UtteranceNetwork
    rewriter: Rewriter
    seen: Seen
    ensemble: Ensemble = field(default_factory=Ensemble)
    records: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def train(cls, training: Training, settings: PairSettings) -> "PairModel":
        train, dev, seed, device = training.train, training.dev, training.seed, training.device
        precision = pick_precision(settings.precision, pick_device(device))
        settings = pinned(settings).model_copy(update={"precision": precision})
        source, adaptation = adapted_source(settings, training.held_out, seed, device)
        torch.manual_seed(seed)
        model = cls._open(source, settings, device, verdicts_of(train))
        extra, sources = extra_pairs(
            model._as_tested(train) if settings.extra else [], settings, seed
        )
        records = {"adaptation": adaptation, "extra": sources}
        model = replace(model, seen=model.seen.plus([*train, *dev]), records=records)
        if settings.features:
            voter = fit_regression(training, settings, DialogueSettings().c)
            model = replace(model, ensemble=Ensemble(voter.scaled(settings.features), weight=1))
        weighted = model._training_examples(training)
        added = [_Example(model._example(p)[0], str(p.label), 1) for p in extra]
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
        if added and settings.extra_order == "first":
            first = replace(schedule, epochs=1, label="added pairs, epoch", last_epoch=None)
            model._fit(added, [], first, NO_CALLBACKS)
            added = []
        model._fit(weighted + added, dev, schedule, training.callbacks)
        return model

    @classmethod
    def read(cls, folder: Path, settings: PairSettings, device: str) -> "PairModel":
        model = cls._open(str(folder), settings, device)
        if settings.features:
            return replace(model, ensemble=Ensemble(Regression.read(folder), weight=1))
        return model

    @classmethod
    def _open(
        cls, source: str, settings: PairSettings, device: str, labels: Sequence[str] = ()
    ) -> "PairModel":
        """A model to train on `labels`, or else the stored one in `source`."""
        architecture = PairNetwork if settings.architecture == "pair" else UtteranceNetwork
        with memory_advice("Use a smaller encoder."):
            network = architecture(source, settings, labels)
            network.to(pick_device(device)).eval()
        hidden, stored = settings.hide == "hindi", None if labels else Path(source)
        rewriter = Rewriter.open(settings, device, without_hindi=hidden, folder=stored)
        return cls("nli", settings, network, rewriter, Seen.read(source))

    @property
    def device(self) -> str:
        return device_name(self.network.model.device)

    @property
    def facts(self) -> dict[str, Any]:
        return self.records

    def write(self, folder: Path) -> None:
        for part in (self.network, self.rewriter, self.seen, self.ensemble):
            part.write(folder)

    def predict(self, items: Sequence[Pair]) -> list[Verdict]:
        """Judge each pair. The evidence is the turns that the network read."""
        check_pairs(items)
        with memory_advice("Lower max_length, or use --device cpu."):
            return self._verdicts(items, self._read_as_tested(items))

    def _as_tested(self, pairs: Sequence[Pair]) -> list[Pair]:
        return self.rewriter.rewritten(pairs, translated=self.settings.translated == "replace")

    def _read_as_tested(self, pairs: Sequence[Pair]) -> list[_EncodedPair]:
        translated = self.settings.translated == "replace"
        return self._read(self._supplied(pairs, translated), translated)

    def _training_examples(self, training: Training) -> list[_Example]:
        """The training pairs and their copies, in each wording."""
        settings, weighted = self.settings, []
        both = settings.translate != "none" and settings.translated == "add"
        for translated in (False, True) if both else (True,):
            pairs, weights = augmented(
                self._supplied(training.train, translated), settings, training
            )
            rows = zip(self._read(pairs, translated), pairs, weights, strict=True)
            weighted += [
                _Example(example, str(pair.label), weight) for (example, _), pair, weight in rows
            ]
        return weighted

    def _supplied(self, pairs: Sequence[Pair], translated: bool) -> Sequence[Pair]:
        """A supplied translation is of whole premises, so it comes before any other change."""
        return self.rewriter.rewritten(pairs) if translated and self.settings.supplied else pairs

    def _read(self, pairs: Sequence[Pair], translated: bool) -> list[_EncodedPair]:
        """The closest turns are chosen before rewriting, so every wording gets the same."""
        settings, count = self.settings, self.settings.turns
        closest = [closest_turns(pair, count) for pair in pairs] if count else None
        if settings.restate and settings.hide != "speakers":
            pairs = [*map(restated, pairs)]
        if not (translated and settings.supplied):
            pairs = self.rewriter.rewritten(pairs, translated=translated, only=closest)
        return [*map(self._example, track(pairs, "encoding"), closest or repeat(None))]

    def _example(self, pair: Pair, closest: list[int] | None = None) -> _EncodedPair:
        turns = parse_turns(pair.premise)
        if self.settings.hide == "speakers":
            turns = [Turn("", turn.text) for turn in turns]
        if closest is None:
            return self.network.example(turns, pair.hypothesis)
        return self.network.encoder.encoded(*passage(turns, closest, pair.hypothesis)), closest

    def _fit(
        self,
        weighted: list[_Example],
        dev: Sequence[Pair],
        schedule: Schedule,
        callbacks: Callbacks,
    ) -> None:
        network, device = self.network, self.network.model.device
        examples, labels, weights = zip(*weighted, strict=True)
        dev_examples = self._read_as_tested(dev)
        wanted = torch.tensor([*map(network.labels.index, labels)], device=device)
        weight = torch.tensor(weights, device=device) / mean(weights)

        def loss_of(batch: list[int]) -> torch.Tensor:
            logits = network([examples[i] for i in batch])
            losses = cross_entropy(logits, wanted[batch], reduction="none")
            return torch.mean(losses * weight[batch])

        def dev_score() -> float | None:
            return NLI.score(dev, self._verdicts(dev, dev_examples))

        every = [*examples, *(example for example, _ in dev_examples)]
        used = {network.encoder.padding}.union(*(s["input_ids"] for e in every for s in e))
        lengths = [*map(_length, examples)]
        with nullcontext() if network.top else only_rows(network.model, used):
            fit(network.trained(), lengths, loss_of, dev_score, schedule, callbacks)

    @torch.no_grad()
    def _verdicts(self, pairs: Sequence[Pair], read: list[_EncodedPair]) -> list[Verdict]:
        def run(batch: list[PairInput]) -> Any:
            return self.network(batch).cpu().double().numpy()

        examples = [example for example, _ in read]
        batches = sorted_batches([*map(_length, examples)], _PREDICTING_BATCH)
        logits = map_batches(examples, track(batches, "predicting"), run)
        scores = self.ensemble.scores(logits, pairs, self.network.labels)
        return [
            verdict(pair, row.tolist(), turns)
            for pair, row, (_, turns) in zip(pairs, scores, read, strict=True)
        ]


def _length(example: PairInput) -> int:
    return sum(len(sequence["input_ids"]) for sequence in example)
