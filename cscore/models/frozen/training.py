"""Train the networks of `frozen`, and the simpler model that votes with them."""

import math
import random
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, nll_loss

from cscore.data.records import CLASSIFY, Sentence
from cscore.models.ensemble import trained_voter
from cscore.models.frozen import FrozenSettings
from cscore.models.frozen.model import FrozenModel, feature_names, new_model, reader_for
from cscore.models.frozen.respelling import Respeller, is_romanised_hindi
from cscore.models.kind import Training
from cscore.models.neural.devices import pick_precision
from cscore.models.neural.revisions import pinned
from cscore.models.neural.training import Schedule, fit

_FEWEST_USES, _MOST_FEATURES = 3, 100_000
_SENTENCES_TO_STANDARDISE = 500
# Unless `epochs` is set, a small corpus gets more of them.
_STEPS, _MOST_EPOCHS, _FEWEST_TO_TAG = 400, 20, 5


def trained(training: Training, settings: FrozenSettings) -> FrozenModel:
    task, settings = training.task, pinned(settings)
    reader = reader_for(settings, training.device, keep=training.repeated)
    train = [sentence for sentence in training.train if any(feature_names(sentence.tokens))]
    tags = sorted({tag for sentence in train for tag in task.labels(sentence)})
    uses = Counter(name for s in train for names in feature_names(s.tokens) for name in names)
    features = [name for name, n in uses.most_common(_MOST_FEATURES) if n >= _FEWEST_USES]
    voter = trained_voter(train, task.name) if settings.lexical else None
    torch.manual_seed(training.seed)
    auto = settings.respell == "auto"
    respell = is_romanised_hindi([s.tokens for s in train]) if auto else settings.respell
    precision = pick_precision(settings.precision, reader.device)
    settled = {"layers": [*reader.layers], "respell": respell, "precision": precision}
    parts = settings.model_copy(update=settled), reader, Respeller.new() if respell else None, voter
    model = new_model(task.name, *parts, tags=tags, features=features)
    _fit_networks(model, train, training)
    return model


def _fit_networks(model: FrozenModel, train: Sequence[Sentence], training: Training) -> None:
    settings, networks, device = model.settings, model.networks, model.reader.device
    examples = model.examples([sentence.tokens for sentence in train])
    sample = random.Random(training.seed).choices(examples, k=_SENTENCES_TO_STANDARDISE)
    states = torch.from_numpy(np.concatenate([example.states for example in sample])).float()
    networks.mean.copy_(states.mean(dim=0))
    networks.spread.copy_(states.std(dim=0).clamp(min=1e-3))
    lengths = [len(example.features) for example in examples]
    number_of = {tag: number for number, tag in enumerate(model.tags)}
    gold = [[number_of[tag] for tag in training.task.labels(sentence)] for sentence in train]
    counts = [sentence.loss_weights or [1] * len(sentence.tokens) for sentence in train]
    # Batches are sorted by length. With one divisor for all, every word counts alike.
    usual = settings.batch_size * sum(lengths) / len(lengths)

    def word_loss(batch: list[int]) -> Tensor:
        def of_words(rows: Any) -> Tensor:
            return torch.tensor([x for i in batch for x in rows[i][-lengths[i] :]], device=device)

        log_probabilities = networks(model.batch([examples[i] for i in batch]))
        losses = nll_loss(log_probabilities.mean(dim=0), of_words(gold), reduction="none")
        return torch.sum(losses * of_words(counts)) / usual

    def text_loss(batch: list[int]) -> Tensor:
        """Each network has a loss of its own, so that they stay independent."""
        words = model.batch([examples[i] for i in batch])
        texts = networks(words).split([*words.lengths], dim=1)
        means = torch.stack([text.mean(dim=1) for text in texts]).transpose(1, 2)
        wanted = torch.tensor([gold[i] for i in batch], device=device)
        return cross_entropy(means, wanted.expand(-1, settings.networks))

    classifies = model.task == CLASSIFY
    enough = math.ceil(_STEPS * settings.batch_size / len(train))
    epochs = enough if classifies else max(enough, _FEWEST_TO_TAG)
    schedule = Schedule(
        settings.epochs or min(epochs, _MOST_EPOCHS),
        settings.batch_size,
        settings.learning_rate,
        training.seed,
        precision=settings.precision,
        speed=networks.speed,
        last_epoch=training.last_epoch,
        sorted_together=128,
    )
    loss_of = text_loss if classifies else word_loss
    fit(networks, lengths, loss_of, lambda: None, schedule, training.callbacks)
