"""Any encoder as a tagger: a word's tag is read from its first piece."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import regex
import torch
from torch.nn.functional import cross_entropy

from cscore.corpus.records import Sentence, TagTask
from cscore.errors import warn
from cscore.neural.batching import sorted_batches
from cscore.neural.devices import device_name, memory_advice, pick_device, pick_precision
from cscore.neural.network import NO_LANGUAGE, Network
from cscore.neural.oversight import Epoch, Oversight
from cscore.neural.training import Schedule, fit
from cscore.neural.windows import Window, windows_of
from cscore.progress import track
from cscore.scoring.headline import headline
from cscore.tagging.companions import Companions
from cscore.tagging.decoding import Scores, bio_paths
from cscore.tagging.networks import language_numbers, new_network, stored_network
from cscore.tagging.settings import EncoderSettings
from cscore.tagging.tagger import Languages, Words, check_words

_TAGGING_BATCH = 32
_DEVANAGARI = regex.compile(r"\p{Devanagari}")


@dataclass(frozen=True)
class _Text:
    """Sentences, ready to be tagged many times. `prior` is the CRF's share of the scores."""

    windows: list[Window]
    languages: list[list[int]] | None
    prior: list[Scores]


@dataclass
class EncoderTagger:
    task: TagTask
    settings: EncoderSettings
    network: Network
    companions: Companions
    epochs: list[Epoch] = field(default_factory=list)

    @classmethod
    def train(
        cls,
        train: Sequence[Sentence],
        dev: Sequence[Sentence],
        task: TagTask,
        settings: EncoderSettings,
        *,
        seed: int,
        device: str,
        oversight: Oversight,
    ) -> "EncoderTagger":
        place = pick_device(device)
        precision = pick_precision(settings.precision, place)
        settings = settings.model_copy(update={"precision": precision})
        labels = sorted({label for sentence in train for label in sentence.labels(task)})
        codes = {c for s in train for c in s.labels("lid")} if settings.language != "none" else ()
        words = sorted({word for sentence in train for word in sentence.tokens})
        with memory_advice("Use a smaller encoder."):
            network = new_network(settings, labels, sorted(codes), words, seed=seed, device=place)
        tagger = cls(task, settings, network, Companions.train(train, task, settings))
        tagger.epochs = tagger._fit(train, dev, seed, oversight)
        return tagger

    @classmethod
    def read(
        cls, folder: Path, task: TagTask, settings: EncoderSettings, device: str
    ) -> "EncoderTagger":
        network = stored_network(folder, settings, pick_device(device)).eval()
        return cls(task, settings, network, Companions.read(folder, task, settings))

    @property
    def device(self) -> str:
        return device_name(self.network.model.device)

    @property
    def labels(self) -> list[str]:
        names = self.network.model.config.id2label
        return [names[number] for number in range(len(names))]

    def write(self, folder: Path) -> None:
        self.network.write(folder)
        self.companions.write(folder)

    def tag(self, sentences: Words, languages: Languages | None = None) -> list[list[str]]:
        check_words(sentences, languages)
        with memory_advice("Use a smaller encoder, or --device cpu."):
            return self._decoded(self._scores(self._text(sentences, languages)))

    def _fit(
        self, train: Sequence[Sentence], dev: Sequence[Sentence], seed: int, oversight: Oversight
    ) -> list[Epoch]:
        settings, network = self.settings, self.network
        windows = self._windows([sentence.tokens for sentence in train])
        held = self._text([sentence.tokens for sentence in dev], None)
        number_of = network.model.config.label2id
        tags = [[number_of[tag] for tag in sentence.labels(self.task)] for sentence in train]
        languages = self._numbered([sentence.lang or () for sentence in train])

        def loss_of(batch: list[int]) -> torch.Tensor:
            chosen = [windows[i] for i in batch]
            first, second = network(chosen, languages)
            loss = _loss(first, chosen, tags)
            return loss if second is None else loss + _loss(second, chosen, languages)

        def dev_score() -> float | None:
            return headline(dev, self._decoded(self._scores(held)), self.task)

        schedule = Schedule(
            settings.epochs,
            settings.batch_size,
            settings.learning_rate,
            seed,
            settings.patience,
            settings.precision,
            network.speed,
        )
        with network.narrowed(windows + held.windows):
            lengths = [len(window.units) for window in windows]
            return fit(network, lengths, loss_of, dev_score, schedule, oversight)

    def _text(self, sentences: Words, given: Languages | None) -> _Text:
        languages = self.companions.languages(sentences, given)
        return _Text(
            self._windows(sentences),
            self._numbered(languages) if languages else None,
            self.companions.prior(sentences, self.labels),
        )

    def _numbered(self, languages: Sequence[Sequence[str]]) -> list[list[int]]:
        number_of = language_numbers(self.network)
        return [[number_of.get(code, NO_LANGUAGE) for code in row] for row in languages]

    def _windows(self, sentences: Words) -> list[Window]:
        kul, kal = self.network.splitter.pieces(["कुल", "कल"])
        if kul == kal and any(_DEVANAGARI.search(word) for words in sentences for word in words):
            warn(
                f"The tokenizer of {self.settings.source} loses Devanagari vowel signs, so the "
                "model cannot tell कुल from कल. Use a cased multilingual encoder."
            )
        return windows_of(sentences, self.network.splitter)

    @torch.no_grad()
    def _scores(self, text: _Text) -> list[Scores]:
        """For each sentence, shape (words, labels)."""
        scores = [prior.copy() for prior in text.prior]
        batches = sorted_batches([len(window.units) for window in text.windows], _TAGGING_BATCH)
        for batch in track(batches, "tagging"):
            chosen = [text.windows[i] for i in batch]
            logits = self.network(chosen, text.languages)[0].log_softmax(dim=1).cpu()
            for window, own in zip(
                chosen, logits.split([len(w.words) for w in chosen]), strict=True
            ):
                scores[window.sentence][window.words.start : window.words.stop] += own.numpy()
        return scores

    def _decoded(self, scores: list[Scores]) -> list[list[str]]:
        labels = self.labels
        if self.settings.constrained and self.task == "ner":
            paths = bio_paths(scores, labels)
        else:
            paths = [np.argmax(rows, axis=1).tolist() for rows in scores]
        return [[labels[number] for number in path] for path in paths]


def _loss(logits: torch.Tensor, windows: Sequence[Window], gold: list[list[int]]) -> torch.Tensor:
    wanted = [gold[window.sentence][word] for window in windows for word in window.words]
    return cross_entropy(logits, torch.tensor(wanted, device=logits.device))
