"""An encoder's scores for each word, read from its first piece. It imports no torch."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

import numpy as np
import regex

from cscore.data.seen import Seen
from cscore.errors import warn
from cscore.models.encoder.decoding import Scores
from cscore.models.encoder.settings import EncoderSettings
from cscore.models.neural.batching import even_batches
from cscore.models.neural.windows import NO_LANGUAGE, Splitter, Window, windows_of
from cscore.models.tagger import SentenceModel, Words
from cscore.progress import track
from cscore.text.languages import usual_code

_DEVANAGARI = regex.compile(r"\p{Devanagari}")


class WordScorer(Protocol):
    """A network on torch or on ONNX Runtime. Its `languages` are numbered from 1."""

    @property
    def splitter(self) -> Splitter: ...

    @property
    def labels(self) -> list[str]: ...

    @property
    def languages(self) -> list[str]: ...

    @property
    def device(self) -> str: ...

    @property
    def precision(self) -> str: ...

    @property
    def facts(self) -> dict[str, Any]: ...

    def logits(self, windows: Sequence[Window], languages: list[list[int]] | None) -> Scores:
        """For each tagged word of each window."""

    def write(self, folder: Path) -> None: ...


@dataclass(frozen=True)
class EncoderModel(SentenceModel[EncoderSettings]):
    network: WordScorer
    seen: Seen

    @property
    def device(self) -> str:
        return self.network.device

    @property
    def facts(self) -> dict[str, Any]:
        return self.network.facts | {"tagging_precision": self.network.precision}

    def write(self, folder: Path) -> None:
        self.network.write(folder)
        self.seen.write(folder)

    def numbered(self, languages: Sequence[Sequence[str]]) -> list[list[int]]:
        known = map(usual_code, self.network.languages)
        number_of = {code: number for number, code in enumerate(known, start=1)}
        return [[number_of.get(usual_code(code), NO_LANGUAGE) for code in row] for row in languages]

    def windows(self, sentences: Words) -> list[Window]:
        kul, kal = self.network.splitter.pieces(["कुल", "कल"])
        if kul == kal and any(_DEVANAGARI.search(word) for words in sentences for word in words):
            warn(
                f"The tokenizer of {self.settings.source} loses Devanagari vowel signs, so the "
                "model cannot tell कुल from कल. Use a cased multilingual encoder."
            )
        return windows_of(sentences, self.network.splitter)

    def logits(self, sentences: Words, languages: list[list[int]] | None = None) -> list[Scores]:
        """For each sentence, shape (words, labels)."""
        windows, width = self.windows(sentences), len(self.network.labels)
        logits = [np.zeros((len(words), width), np.float32) for words in sentences]
        units = 1024 if self.device == "cpu" else 16_384
        for batch in track(even_batches([len(w.units) for w in windows], units), "tagging"):
            chosen = [windows[i] for i in batch]
            rows, start = self.network.logits(chosen, languages), 0
            for window in chosen:
                own, start = rows[start : start + len(window.words)], start + len(window.words)
                logits[window.sentence][window.words.start : window.words.stop] = own
        return logits
