"""Any Hugging Face encoder as a tagger: a word's tag is read from its first piece."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import regex
import torch

from cscore.corpus.records import Sentence, TagTask
from cscore.errors import warn
from cscore.neural.batching import padded, sorted_batches
from cscore.neural.devices import device_name, pick_device
from cscore.neural.embeddings import only_rows
from cscore.neural.encoders import load_token_classifier
from cscore.neural.pieces import Splitter, Window
from cscore.neural.training import fit
from cscore.progress import track
from cscore.scoring.headline import headline
from cscore.tagging.settings import EncoderSettings
from cscore.tagging.tagger import Words, check_words

_TAGGING_BATCH = 32
_DEVANAGARI = regex.compile(r"\p{Devanagari}")


class EncoderTagger:
    def __init__(
        self, task: TagTask, settings: EncoderSettings, model: Any, tokenizer: Any, device: str
    ) -> None:
        self.task = task
        self.settings = settings
        self.model = model.to(pick_device(device)).eval()
        self.device = device_name(self.model.device)
        self._tokenizer = tokenizer
        self._splitter = Splitter(tokenizer, model.config, settings.max_pieces)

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
    ) -> "EncoderTagger":
        labels = sorted({label for sentence in train for label in sentence.labels(task)})
        pick_device(device)  # a wrong name should not cost a download
        torch.manual_seed(seed)
        tagger = cls(task, settings, *load_token_classifier(settings.source, labels), device)
        tagger._fit(train, dev, seed)
        return tagger

    @classmethod
    def read(
        cls, folder: Path, task: TagTask, settings: EncoderSettings, device: str
    ) -> "EncoderTagger":
        return cls(task, settings, *load_token_classifier(str(folder)), device)

    def write(self, folder: Path) -> None:
        self.model.save_pretrained(folder)
        self._tokenizer.save_pretrained(folder)

    def tag(self, sentences: Words) -> list[list[str]]:
        check_words(sentences)
        return self._predict(self._windows(sentences), sentences)

    def _fit(self, train: Sequence[Sentence], dev: Sequence[Sentence], seed: int) -> None:
        windows = self._windows([sentence.tokens for sentence in train])
        dev_words = [sentence.tokens for sentence in dev]
        dev_windows = self._windows(dev_words)
        number_of = self.model.config.label2id
        targets = [
            torch.tensor([number_of[train[w.sentence].labels(self.task)[i]] for i in w.words])
            for w in windows
        ]

        def loss_of(batch: list[int]) -> torch.Tensor:
            logits = self._logits([windows[i] for i in batch])
            wanted = torch.cat([targets[i] for i in batch]).to(logits.device)
            return torch.nn.functional.cross_entropy(logits, wanted)

        used = {self._splitter.padding}.union(*(w.ids for w in windows + dev_windows))
        with only_rows(self.model, used):
            fit(
                self.model,
                [len(window.ids) for window in windows],
                loss_of,
                lambda: headline(dev, self._predict(dev_windows, dev_words), self.task),
                epochs=self.settings.epochs,
                batch_size=self.settings.batch_size,
                learning_rate=self.settings.learning_rate,
                seed=seed,
            )

    def _windows(self, sentences: Words) -> list[Window]:
        kul, kal = self._splitter.pieces(["कुल", "कल"])
        if kul == kal and any(_DEVANAGARI.search(word) for words in sentences for word in words):
            warn(
                f"The tokenizer of {self.settings.source} loses Devanagari vowel signs, so the "
                "model cannot tell कुल from कल. Use a cased multilingual encoder."
            )
        return self._splitter.windows(sentences)

    def _logits(self, windows: Sequence[Window]) -> torch.Tensor:
        """Shape (tagged words of all windows, labels)."""
        ids = padded([window.ids for window in windows], self._splitter.padding)
        mask = padded([[1] * len(window.ids) for window in windows], 0)
        device = self.model.device
        logits: torch.Tensor = self.model(ids.to(device), attention_mask=mask.to(device)).logits
        rows = [row for row, window in enumerate(windows) for _ in window.positions]
        return logits[rows, [position for window in windows for position in window.positions]]

    @torch.no_grad()
    def _predict(self, windows: Sequence[Window], sentences: Words) -> list[list[str]]:
        tags = [[""] * len(words) for words in sentences]
        batches = sorted_batches([len(window.ids) for window in windows], _TAGGING_BATCH)
        for batch in track(batches, "tagging"):
            chosen = [windows[i] for i in batch]
            places = [(window.sentence, word) for window in chosen for word in window.words]
            best = self._logits(chosen).argmax(dim=1).tolist()
            for (sentence, word), number in zip(places, best, strict=True):
                tags[sentence][word] = self.model.config.id2label[number]
        return tags
