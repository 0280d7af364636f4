"""The networks of `frozen`, how they tag, and how they are trained.

Shapes: w the words of a batch, t tags.
"""

import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, chain
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn.functional import dropout, gelu, nll_loss
from torch.nn.utils.rnn import pad_sequence

from cscore.files import read_json, write_json
from cscore.models.crf import (
    SOURCE_MARKS,
    CrfSettings,
    CrfTagger,
    split_source,
    with_source_copies,
    word_features,
)
from cscore.models.ensemble import Ensemble, Logits, ScoringTagger
from cscore.models.frozen import FrozenSettings
from cscore.models.frozen.respelling import Respeller, is_romanised_hindi
from cscore.models.kind import Training
from cscore.models.neural.devices import device_name, pick_device, pick_precision
from cscore.models.neural.revisions import pinned
from cscore.models.neural.states import StateReader, States
from cscore.models.neural.training import Schedule, fit
from cscore.models.neural.windows import even_batches
from cscore.models.tagger import LanguageIds, Words

_PROJECTED, _SPELLING, _RECURRENT = 256, 64, 128
_STATE_DROPOUT, _DROPOUT = 0.2, 0.3
_EMBEDDING_SPEED = 10
_WEIGHTS, _NAMES = "networks.safetensors", "names.json"
_READ_TOGETHER, _WORDS_IN_A_BATCH = 2048, 2048
_FEWEST_USES, _MOST_FEATURES = 3, 100_000
_SENTENCES_TO_STANDARDISE = 500
# Unless `epochs` is set, a small corpus gets more of them.
_STEPS, _FEWEST_EPOCHS, _MOST_EPOCHS = 400, 5, 20


class _Batch(NamedTuple):
    """Sentences of these `lengths`, end to end. Each word's `features` begin at its `offsets`."""

    states: Tensor
    features: Tensor
    offsets: Tensor
    sources: Tensor
    lengths: Sequence[int]


class _BiLstm(nn.Module):
    def __init__(self, width: int, features: int, sources: int, tags: int) -> None:
        super().__init__()
        self.projection = nn.Linear(width, _PROJECTED)
        self.source_embedding = nn.Embedding(sources, _PROJECTED)
        self.spelling_embedding = nn.EmbeddingBag(features, _SPELLING)
        nn.init.zeros_(self.source_embedding.weight)
        nn.init.normal_(self.spelling_embedding.weight, std=0.1)
        self.rightward, self.leftward = (
            nn.LSTM(_PROJECTED + _SPELLING, _RECURRENT) for _ in range(2)
        )
        self.output = nn.Linear(_PROJECTED + _SPELLING + 2 * _RECURRENT, tags)

    def forward(self, batch: _Batch) -> Tensor:
        meaning = gelu(self.projection(batch.states) + self.source_embedding(batch.sources))
        words = torch.cat([meaning, self.spelling_embedding(batch.features, batch.offsets)], dim=1)
        words = dropout(words, _DROPOUT, self.training)
        # One LSTM a direction, so that padding comes last for each. Packing is much slower.
        rightward = _run(self.rightward, words, batch.lengths)
        leftward = _run(self.leftward, words.flip(0), batch.lengths[::-1]).flip(0)
        context = dropout(torch.cat([rightward, leftward], dim=1), _DROPOUT, self.training)
        logits: Tensor = self.output(torch.cat([words, context], dim=1))
        return logits


def _run(lstm: nn.LSTM, words: Tensor, lengths: Sequence[int]) -> Tensor:
    # Left to autocast, a bfloat16 LSTM fails on a processor that lacks those instructions.
    if torch.is_autocast_enabled(words.device.type):
        words = words.to(torch.get_autocast_dtype(words.device.type))
    outputs = lstm(pad_sequence([*words.split([*lengths])]))[0].transpose(0, 1)
    real = torch.arange(max(lengths)) < torch.tensor(lengths)[:, None]
    return outputs[real.to(words.device)]  # type: ignore[no-any-return]


class Networks(nn.Module):
    """BiLSTMs that differ in their initial weights and dropout. `mean` and `spread` standardise
    the states, a few of whose units are far larger than the rest."""

    mean: Tensor
    spread: Tensor

    def __init__(self, count: int, width: int, features: int, sources: int, tags: int) -> None:
        super().__init__()
        self.members = nn.ModuleList(_BiLstm(width, features, sources, tags) for _ in range(count))
        self.register_buffer("mean", torch.zeros(width))
        self.register_buffer("spread", torch.ones(width))

    def forward(self, batch: _Batch) -> Tensor:
        """Log-probabilities, of shape (networks, w, t)."""
        states = dropout((batch.states - self.mean) / self.spread, _STATE_DROPOUT, self.training)
        batch = batch._replace(states=states)
        return torch.stack([member(batch) for member in self.members]).float().log_softmax(dim=2)

    @staticmethod
    def speed(name: str) -> float:
        """An embedding's row is seldom used, so it learns faster."""
        return _EMBEDDING_SPEED if "embedding" in name else 1


class _Encoded(NamedTuple):
    """A sentence without its source's mark. `source` is that mark's number from 1, or 0."""

    states: States
    features: list[list[int]]
    source: int


@dataclass(frozen=True)
class FrozenTagger(ScoringTagger[FrozenSettings]):
    reader: StateReader
    respeller: Respeller | None
    networks: Networks = field(repr=False)
    tags: list[str]
    features: list[str] = field(repr=False)

    @classmethod
    def new(
        cls,
        task: Any,
        settings: FrozenSettings,
        reader: StateReader,
        respeller: Respeller | None,
        crf: CrfTagger | None,
        **names: list[str],
    ) -> "FrozenTagger":
        """A tagger with untrained networks for these `tags` and `features`."""
        tags, features = names["tags"], names["features"]
        width = reader.width * (2 if respeller else 1)
        sizes = width, len(features) or 1, len(SOURCE_MARKS) + 1, len(tags)
        networks = Networks(settings.networks, *sizes).to(reader.device).eval()
        ensemble = Ensemble(crf, settings.lexical_weight(task))
        return cls(task, settings, reader, respeller, networks, tags, features, ensemble=ensemble)

    @classmethod
    def read(cls, folder: Path, task: Any, settings: FrozenSettings, device: str) -> "FrozenTagger":
        crf = CrfTagger.read(folder, task, CrfSettings()) if settings.lexical else None
        respeller = Respeller.read(folder) if settings.respell is True else None
        reader, names = reader_for(settings, device), read_json(folder / _NAMES)
        model = cls.new(task, settings, reader, respeller, crf, **names)
        model.networks.load_state_dict(load_file(folder / _WEIGHTS))
        return model

    def write(self, folder: Path) -> None:
        weights = {name: t.cpu().clone() for name, t in self.networks.state_dict().items()}
        save_file(weights, folder / _WEIGHTS)
        write_json(folder / _NAMES, {"tags": self.tags, "features": self.features})
        self.ensemble.write(folder)
        if self.respeller:
            self.respeller.write(folder)

    @property
    def labels(self) -> list[str]:
        return self.tags

    @property
    def device(self) -> str:
        return device_name(self.reader.device)

    @property
    def facts(self) -> dict[str, Any]:
        return {"tagging_precision": self.reader.precision}

    def word_logits(self, sentences: Words, given: LanguageIds | None) -> list[Logits]:
        """The mean of the networks' log-probabilities. They do not score a source's mark."""
        logits = [np.zeros((len(words), len(self.tags)), np.float32) for words in sentences]
        for start in range(0, len(sentences), _READ_TOGETHER):
            examples = self.examples(sentences[start : start + _READ_TOGETHER])
            places = [i for i, example in enumerate(examples) if example.features]
            lengths = [len(examples[i].features) for i in places]
            for chosen in even_batches(lengths, _WORDS_IN_A_BATCH):
                batch = self.batch([examples[places[i]] for i in chosen])
                with torch.no_grad():
                    rows = self.networks(batch).mean(dim=0).cpu().split([*batch.lengths])
                for i, scores in zip(chosen, rows, strict=True):
                    logits[start + places[i]][-len(scores) :] = scores.numpy()
        bonus = np.array([tag != "O" for tag in self.tags], np.float32) * self.settings.entity_bonus
        return [table + bonus for table in logits] if self.task == "ner" else logits

    def examples(self, sentences: Words) -> list[_Encoded]:
        known, parts = self._numbers, [*map(split_source, sentences)]
        states = self._states([words for _, words in parts])
        return [
            _Encoded(
                word_states,
                [[known[x] for x in names if x in known] for names in _feature_names(sentence)],
                SOURCE_MARKS.index(mark) + 1 if mark else 0,
            )
            for sentence, (mark, _), word_states in zip(sentences, parts, states, strict=True)
        ]

    def batch(self, examples: Sequence[_Encoded]) -> _Batch:
        words = [numbers for example in examples for numbers in example.features]

        def tensor(numbers: Any) -> torch.Tensor:
            return torch.from_numpy(np.fromiter(numbers, np.int64)).to(self.reader.device)

        states = torch.from_numpy(np.concatenate([example.states for example in examples]))
        return _Batch(
            states.to(self.reader.device).float(),
            tensor(chain.from_iterable(words)),
            tensor(accumulate(map(len, words[:-1]), initial=0)),
            tensor(example.source for example in examples for _ in example.features),
            [len(example.features) for example in examples],
        )

    def _states(self, sentences: Words) -> list[States]:
        """The states of each sentence as it was typed, beside those of its respelling."""
        states = self.reader(sentences)
        if self.respeller:
            for i, respelt in enumerate(self.reader(self.respeller(sentences))):
                states[i] = np.hstack([states[i], respelt])
        return states

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.features)}


def reader_for(settings: FrozenSettings, device: str, *, keep: bool = False) -> StateReader:
    given = settings.source, settings.revision, settings.layers
    return StateReader.of(*given, pick_device(device), settings.tagging_precision, keep=keep)


def _feature_names(sentence: Sequence[str]) -> Iterator[list[str]]:
    """Each word's spelling features, with their copies for the sentence's source if it has one."""
    mark, words = split_source(sentence)
    for word in words:
        yield [*with_source_copies(word_features(word), mark)]


def trained(training: Training, settings: FrozenSettings) -> FrozenTagger:
    task, settings = training.task, pinned(settings)
    reader = reader_for(settings, training.device, keep=training.repeated)
    train = [sentence for sentence in training.train if any(_feature_names(sentence.tokens))]
    enough = math.ceil(_STEPS * settings.batch_size / len(train))
    epochs = settings.epochs or min(max(enough, _FEWEST_EPOCHS), _MOST_EPOCHS)
    tags = sorted({tag for sentence in train for tag in task.labels(sentence)})
    uses = Counter(name for s in train for names in _feature_names(s.tokens) for name in names)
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
    sample = random.Random(training.seed).choices(examples, k=_SENTENCES_TO_STANDARDISE)
    states = torch.from_numpy(np.concatenate([example.states for example in sample])).float()
    networks.mean.copy_(states.mean(dim=0))
    networks.spread.copy_(states.std(dim=0).clamp(min=1e-3))
    lengths = [len(example.features) for example in examples]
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

        log_probabilities = networks(model.batch([examples[i] for i in batch]))
        losses = nll_loss(log_probabilities.mean(dim=0), of_words(gold), reduction="none")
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
