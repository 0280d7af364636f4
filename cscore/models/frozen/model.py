"""How a `frozen` model tags or classifies, and how it is stored."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, chain
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from safetensors.torch import load_file, save_file

from cscore.data.records import CLASSIFY
from cscore.files import read_json, write_json
from cscore.models.crf import (
    SOURCE_MARKS,
    CrfSettings,
    CrfTagger,
    split_source,
    with_source_copies,
    word_features,
)
from cscore.models.ensemble import (
    Ensemble,
    Logits,
    ScoringClassifier,
    ScoringModel,
    ScoringTagger,
    Voter,
)
from cscore.models.frozen import FrozenSettings
from cscore.models.frozen.networks import Batch, Networks
from cscore.models.frozen.respelling import Respeller
from cscore.models.linear import LinearModel, LinearSettings
from cscore.models.neural.devices import device_name, pick_device
from cscore.models.neural.states import StateReader, States
from cscore.models.neural.windows import even_batches
from cscore.models.tagger import LanguageIds, Words

_WEIGHTS, _NAMES = "networks.safetensors", "names.json"
_READ_TOGETHER, _WORDS_IN_A_BATCH = 2048, 2048


class _Encoded(NamedTuple):
    """A sentence without its source's mark. `source` is that mark's number from 1, or 0."""

    states: States
    features: list[list[int]]
    source: int


@dataclass(frozen=True)
class FrozenModel(ScoringModel[FrozenSettings]):
    """Scores each of the `tags` at each word. A classifier's `tags` are its labels."""

    reader: StateReader
    respeller: Respeller | None
    networks: Networks = field(repr=False)
    tags: list[str]
    features: list[str] = field(repr=False)

    @property
    def labels(self) -> list[str]:
        return self.tags

    def write(self, folder: Path) -> None:
        weights = {name: t.cpu().clone() for name, t in self.networks.state_dict().items()}
        save_file(weights, folder / _WEIGHTS)
        write_json(folder / _NAMES, {"tags": self.tags, "features": self.features})
        self.ensemble.write(folder)
        if self.respeller:
            self.respeller.write(folder)

    @property
    def device(self) -> str:
        return device_name(self.reader.device)

    @property
    def facts(self) -> dict[str, Any]:
        return {"tagging_precision": self.reader.precision}

    def logits(self, sentences: Words) -> list[Logits]:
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
        return logits

    def examples(self, sentences: Words) -> list[_Encoded]:
        known, parts = self._numbers, [*map(split_source, sentences)]
        states = self._states([words for _, words in parts])
        return [
            _Encoded(
                word_states,
                [[known[x] for x in names if x in known] for names in feature_names(sentence)],
                SOURCE_MARKS.index(mark) + 1 if mark else 0,
            )
            for sentence, (mark, _), word_states in zip(sentences, parts, states, strict=True)
        ]

    def batch(self, examples: Sequence[_Encoded]) -> Batch:
        words = [numbers for example in examples for numbers in example.features]

        def tensor(numbers: Any) -> torch.Tensor:
            return torch.from_numpy(np.fromiter(numbers, np.int64)).to(self.reader.device)

        states = torch.from_numpy(np.concatenate([example.states for example in examples]))
        return Batch(
            states.to(self.reader.device).float(),
            tensor(chain.from_iterable(words)),
            tensor(accumulate(map(len, words[:-1]), initial=0)),
            tensor(example.source for example in examples for _ in example.features),
            [len(example.features) for example in examples],
        )

    def _states(self, sentences: Words) -> list[States]:
        """For each sentence, the states of its spellings side by side."""
        first, *others = _spellings(self.task, self.respeller)
        states = self.reader(first(sentences))
        for spelt in others:
            for i, more in enumerate(self.reader(spelt(sentences))):
                states[i] = np.hstack([states[i], more])
        return states

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.features)}


@dataclass(frozen=True)
class FrozenTagger(FrozenModel, ScoringTagger[FrozenSettings]):
    def word_logits(self, sentences: Words, given: LanguageIds | None) -> list[Logits]:
        logits = self.logits(sentences)
        bonus = np.array([tag != "O" for tag in self.tags], np.float32) * self.settings.entity_bonus
        return [table + bonus for table in logits] if self.task == "ner" else logits


class FrozenClassifier(FrozenModel, ScoringClassifier[FrozenSettings]):
    pass


def _spellings(task: str, respeller: Respeller | None) -> list[Callable[[Words], Words]]:
    """The ways in which the encoder reads a text: as it was typed, and respelt. A classifier reads
    the respelling alone, which is as accurate for it."""
    if not respeller:
        return [list]
    return [respeller] if task == CLASSIFY else [list, respeller]


def new_model(
    task: Any,
    settings: FrozenSettings,
    reader: StateReader,
    respeller: Respeller | None,
    voter: Voter | None,
    *,
    tags: list[str],
    features: list[str],
) -> FrozenTagger | FrozenClassifier:
    """A model whose networks are not yet trained."""
    width = reader.width * len(_spellings(task, respeller))
    sizes = width, len(features) or 1, len(SOURCE_MARKS) + 1, len(tags)
    networks = Networks(settings.networks, *sizes).to(reader.device).eval()
    ensemble = Ensemble(voter, settings.lexical_weight(task))
    model = FrozenClassifier if task == CLASSIFY else FrozenTagger
    return model(task, settings, reader, respeller, networks, tags, features, ensemble=ensemble)


def stored_model(
    folder: Path, task: Any, settings: FrozenSettings, device: str
) -> FrozenTagger | FrozenClassifier:
    voter: Voter | None = None
    if settings.lexical and task == CLASSIFY:
        voter = LinearModel.read(folder, LinearSettings())
    elif settings.lexical:
        voter = CrfTagger.read(folder, task, CrfSettings())
    respeller = Respeller.read(folder) if settings.respell is True else None
    reader, names = reader_for(settings, device), read_json(folder / _NAMES)
    model = new_model(task, settings, reader, respeller, voter, **names)
    model.networks.load_state_dict(load_file(folder / _WEIGHTS))
    return model


def reader_for(settings: FrozenSettings, device: str, *, keep: bool = False) -> StateReader:
    given = settings.source, settings.revision, settings.layers
    return StateReader.of(*given, pick_device(device), settings.tagging_precision, keep=keep)


def feature_names(sentence: Sequence[str]) -> Iterator[list[str]]:
    """Each word's spelling features, with their copies for the sentence's source if it has one."""
    mark, words = split_source(sentence)
    for word in words:
        yield [*with_source_copies(word_features(word), mark)]
