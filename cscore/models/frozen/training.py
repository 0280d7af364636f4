"""Training the networks of `frozen`."""

import math
import random
from collections import Counter
from typing import Any

import numpy as np
import torch
from torch.nn.functional import nll_loss

from cscore.models.crf.tagger import CrfSettings, CrfTagger
from cscore.models.frozen.respelling import Respeller, is_romanised_hindi
from cscore.models.frozen.settings import FrozenSettings
from cscore.models.frozen.tagger import FrozenTagger, reader_for, word_features
from cscore.models.kind import Training
from cscore.models.neural.devices import pick_precision
from cscore.models.neural.revisions import pinned
from cscore.models.neural.training import Schedule, fit

_FEWEST_USES, _MOST_FEATURES = 3, 100_000
_SENTENCES_TO_STANDARDISE = 500
# Unless `epochs` is set, a small corpus gets more of them.
_STEPS, _FEWEST_EPOCHS, _MOST_EPOCHS = 400, 5, 20


def trained(training: Training, settings: FrozenSettings) -> FrozenTagger:
    task, settings = training.task, pinned(settings)
    reader = reader_for(settings, training.device, keep=training.repeated)
    train = [sentence for sentence in training.train if any(word_features(sentence.tokens))]
    enough = math.ceil(_STEPS * settings.batch_size / len(train))
    epochs = settings.epochs or min(max(enough, _FEWEST_EPOCHS), _MOST_EPOCHS)
    tags = sorted({tag for sentence in train for tag in task.labels(sentence)})
    uses = Counter(name for s in train for names in word_features(s.tokens) for name in names)
    features = [name for name, n in uses.most_common(_MOST_FEATURES) if n >= _FEWEST_USES]
    crf = CrfTagger.train(train, task.name, CrfSettings()) if settings.lexical else None
    torch.manual_seed(training.seed)
    auto = settings.respell == "auto"
    respell = is_romanised_hindi([s.tokens for s in train]) if auto else settings.respell
    precision = pick_precision(settings.precision, reader.device)
    settled = {"layers": [*reader.layers], "respell": respell, "precision": precision}
    settings = settings.model_copy(update=settled)
    parts = reader, Respeller.new() if respell else None, crf
    model = FrozenTagger.new(task.name, settings, *parts, tags=tags, features=features)
    examples, networks = model.examples([s.tokens for s in train]), model.networks
    some = random.Random(training.seed).choices(examples, k=_SENTENCES_TO_STANDARDISE)
    states = torch.from_numpy(np.concatenate([own.states for own in some])).float()
    networks.mean.copy_(states.mean(dim=0))
    networks.spread.copy_(states.std(dim=0).clamp(min=1e-3))
    lengths = [len(own.features) for own in examples]
    number_of = {tag: number for number, tag in enumerate(tags)}
    gold = [[number_of[tag] for tag in task.labels(sentence)] for sentence in train]
    counts = [sentence.loss_weights or [1] * len(sentence.tokens) for sentence in train]
    # Batches are sorted by length. With one divisor for all, every word counts alike.
    usual = settings.batch_size * sum(lengths) / len(lengths)

    def loss_of(batch: list[int]) -> torch.Tensor:
        def of_words(rows: Any) -> torch.Tensor:
            return torch.tensor(
                [x for i in batch for x in rows[i][-lengths[i] :]], device=reader.device
            )

        chances = networks(model.batch([examples[i] for i in batch]))
        losses = nll_loss(chances.mean(dim=0), of_words(gold), reduction="none")
        return torch.sum(losses * of_words(counts)) / usual

    schedule = Schedule(
        epochs,
        settings.batch_size,
        settings.learning_rate,
        training.seed,
        precision=settings.precision,
        speed=networks.speed,
        last_epoch=training.last_epoch,
        sorted_together=128,
    )
    fit(networks, lengths, loss_of, lambda: None, schedule, training.callbacks)
    return model
