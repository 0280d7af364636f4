"""Small networks on a frozen encoder's states, as a tagger."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, chain
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from safetensors.torch import load_file, save_file

from cscore.files import read_json, write_json
from cscore.models.crf.features import SOURCE_MARKS, own_features
from cscore.models.crf.tagger import CrfSettings, CrfTagger
from cscore.models.encoder.crfs import Crfs
from cscore.models.encoder.decoding import Scores
from cscore.models.encoder.scoring import ScoringTagger
from cscore.models.frozen.networks import Batch, Networks
from cscore.models.frozen.respelling import Respeller
from cscore.models.frozen.settings import FrozenSettings
from cscore.models.neural.batching import even_batches
from cscore.models.neural.devices import device_name, pick_device
from cscore.models.neural.states import StateReader, States
from cscore.models.tagger import Languages, Words

_WEIGHTS, _NAMES = "networks.safetensors", "names.json"
_READ_TOGETHER, _WORDS_IN_A_BATCH = 2048, 2048


class Example(NamedTuple):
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
        """With untrained networks for these `tags` and `features`."""
        tags, features = names["tags"], names["features"]
        width = reader.width * (2 if respeller else 1)
        sizes = width, len(features) or 1, len(SOURCE_MARKS) + 1, len(tags)
        networks = Networks(settings.networks, *sizes).to(reader.device).eval()
        crfs = Crfs(settings.lexical_weight(task), crf, None)
        return cls(task, settings, reader, respeller, networks, tags, features, crfs=crfs)

    @classmethod
    def read(cls, folder: Path, task: Any, settings: FrozenSettings, device: str) -> "FrozenTagger":
        crf = CrfTagger.read(folder, task, CrfSettings()) if settings.lexical else None
        respeller = Respeller.read(folder) if settings.respell is True else None
        reader, names = reader_for(settings, device), read_json(folder / _NAMES)
        model = cls.new(task, settings, reader, respeller, crf, **names)
        model.networks.load_state_dict(load_file(folder / _WEIGHTS))
        return model

    def write(self, folder: Path) -> None:
        weights = {name: own.cpu().clone() for name, own in self.networks.state_dict().items()}
        save_file(weights, folder / _WEIGHTS)
        write_json(folder / _NAMES, {"tags": self.tags, "features": self.features})
        if self.crfs.lexical:
            self.crfs.lexical.write(folder)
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

    def word_logits(self, sentences: Words, given: Languages | None) -> list[Scores]:
        """The mean of the networks' log-probabilities. They do not score a source's mark."""
        logits = [np.zeros((len(words), len(self.tags)), np.float32) for words in sentences]
        for start in range(0, len(sentences), _READ_TOGETHER):
            examples = self.examples(sentences[start : start + _READ_TOGETHER])
            places = [i for i, own in enumerate(examples) if own.features]
            lengths = [len(examples[i].features) for i in places]
            for chosen in even_batches(lengths, _WORDS_IN_A_BATCH):
                batch = self.batch([examples[places[i]] for i in chosen])
                with torch.no_grad():
                    rows = self.networks(batch).mean(dim=0).cpu().split([*batch.lengths])
                for i, own in zip(chosen, rows, strict=True):
                    logits[start + places[i]][-len(own) :] = own.numpy()
        bonus = np.array([tag != "O" for tag in self.tags], np.float32) * self.settings.entity_bonus
        return [own + bonus for own in logits] if self.task == "ner" else logits

    def examples(self, sentences: Words) -> list[Example]:
        known, parts = self._numbers, [*map(_mark_and_words, sentences)]
        states = self._states([words for _, words in parts])
        return [
            Example(
                own,
                [[known[x] for x in names if x in known] for names in word_features(sentence)],
                SOURCE_MARKS.index(mark) + 1 if mark else 0,
            )
            for sentence, (mark, _), own in zip(sentences, parts, states, strict=True)
        ]

    def batch(self, examples: Sequence[Example]) -> Batch:
        words = [numbers for own in examples for numbers in own.features]

        def tensor(numbers: Any) -> torch.Tensor:
            return torch.from_numpy(np.fromiter(numbers, np.int64)).to(self.reader.device)

        states = torch.from_numpy(np.concatenate([own.states for own in examples]))
        return Batch(
            states.to(self.reader.device).float(),
            tensor(chain.from_iterable(words)),
            tensor(accumulate(map(len, words[:-1]), initial=0)),
            tensor(own.source for own in examples for _ in own.features),
            [len(own.features) for own in examples],
        )

    def _states(self, sentences: Words) -> list[States]:
        """Of each sentence as it was typed, beside those of its respelling."""
        states = self.reader(sentences)
        if self.respeller:
            for i, own in enumerate(self.reader(self.respeller(sentences))):
                states[i] = np.hstack([states[i], own])
        return states

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.features)}


def reader_for(settings: FrozenSettings, device: str, *, keep: bool = False) -> StateReader:
    given = settings.source, settings.revision, settings.layers
    return StateReader.of(*given, pick_device(device), settings.tagging_precision, keep=keep)


def word_features(sentence: Sequence[str]) -> Iterator[list[str]]:
    """Each word's own features of `crf`, with a copy for the sentence's source if it has one."""
    mark, words = _mark_and_words(sentence)
    for word in words:
        names = [*own_features(word)]
        yield names + [mark + name for name in names] if mark else names


def _mark_and_words(sentence: Sequence[str]) -> tuple[str, Sequence[str]]:
    return (
        (sentence[0], sentence[1:]) if sentence and sentence[0] in SOURCE_MARKS else ("", sentence)
    )
