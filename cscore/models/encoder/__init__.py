"""`encoder`: any pretrained encoder, fine-tuned on words. This module imports no torch."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self

import numpy as np
import regex
from pydantic import Field, model_validator

from cscore.data.records import CLASSIFY, Sentence
from cscore.data.seen import Seen
from cscore.errors import InputError, warn
from cscore.models.crf import CrfSettings, CrfTagger
from cscore.models.ensemble import Ensemble, Logits, ScoringClassifier, ScoringModel, ScoringTagger
from cscore.models.kind import GIVEN_IDS, Kind, Model, ModelSettings, Training
from cscore.models.linear import LinearModel, LinearSettings
from cscore.models.neural.windows import NO_LANGUAGE, Window, even_batches, windows_of
from cscore.models.presets import HubRevision, ModelSource
from cscore.models.tagger import LanguageIds, Words
from cscore.progress import track
from cscore.settings import Precision
from cscore.text.languages import usual_code

if TYPE_CHECKING:
    from cscore.models.encoder.exported import ExportedNetwork
    from cscore.models.encoder.network import WordNetwork

_LEXICAL_CRF, _IDENTIFIER = "lexical.crfsuite", "languages.crfsuite"
_DEVANAGARI = regex.compile(r"\p{Devanagari}")


class EncoderSettings(ModelSettings):
    """docs/models.md describes each setting."""

    kind: Literal["encoder"] = "encoder"
    source: ModelSource
    revision: HubRevision = None
    epochs: int = Field(default=5, ge=1)
    batch_size: int = Field(default=16, ge=1)
    learning_rate: float = Field(default=5e-5, gt=0, lt=1)
    max_pieces: int = Field(default=4, ge=2)
    patience: int = Field(default=3, ge=1)
    precision: Precision = "auto"
    tagging_precision: Precision = "float32"
    language: Literal["none", "input", "output"] = "none"
    front_end: Literal["pieces", "characters", "character_bert"] = "pieces"
    imitation_epochs: int = Field(default=8, ge=1)
    lexical: float = Field(default=0, ge=0, le=100)
    entity_factor: float = Field(default=1, ge=0, le=100)
    constrained: bool = False
    top_layers: int | None = Field(default=None, ge=1)

    @model_validator(mode="after")
    def _frozen_layers_read_pieces_alone(self) -> Self:
        if self.top_layers and (self.language, self.front_end) != ("none", "pieces"):
            raise ValueError("top_layers needs language: none and front_end: pieces")
        return self

    @property
    def uses_dev(self) -> bool:
        return True

    @property
    def pretrained(self) -> dict[str, str]:
        return {"revision": self.source}

    def lexical_weight(self, task: str) -> float:
        return self.lexical * (self.entity_factor if task == "ner" else 1)


@dataclass(frozen=True)
class EncoderModel(ScoringModel[EncoderSettings]):
    """A fine-tuned encoder. A word's scores are read from its first piece. `seen` records the
    training text."""

    network: "WordNetwork | ExportedNetwork"
    seen: Seen

    @property
    def labels(self) -> list[str]:
        return self.network.labels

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
        """Language ids as the network numbers them, from 1."""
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

    def logits(self, sentences: Words, languages: list[list[int]] | None = None) -> list[Logits]:
        windows, width = self.windows(sentences), len(self.labels)
        logits = [np.zeros((len(words), width), np.float32) for words in sentences]
        units = 1024 if self.device == "cpu" else 16_384
        for batch in track(even_batches([len(w.units) for w in windows], units), "tagging"):
            chosen = [windows[i] for i in batch]
            rows, start = self.network.logits(chosen, languages), 0
            for window in chosen:
                end = start + len(window.words)
                logits[window.sentence][window.words.start : window.words.stop] = rows[start:end]
                start = end
        return logits


@dataclass(frozen=True)
class EncoderTagger(EncoderModel, ScoringTagger[EncoderSettings]):
    """An encoder that tags words. With `language: input`, `identifier` predicts the language ids
    that are not given."""

    identifier: CrfTagger | None

    @property
    def constrained(self) -> bool:
        return self.settings.constrained

    def write(self, folder: Path) -> None:
        super().write(folder)
        for name, crf in ((_LEXICAL_CRF, self.ensemble.voter), (_IDENTIFIER, self.identifier)):
            if isinstance(crf, CrfTagger):
                (folder / name).write_bytes(crf.weights)

    def word_logits(self, sentences: Words, given: LanguageIds | None) -> list[Logits]:
        if not self.identifier:
            return self.logits(sentences)
        rows = list(zip(sentences, given or [None] * len(sentences), strict=True))
        predicted = iter(self.identifier.tag([words for words, ids in rows if ids is None]))
        languages = [next(predicted) if ids is None else ids for _, ids in rows]
        return self.logits(sentences, self.numbered(languages))

    def probes(self, test: Sequence[Sentence]) -> dict[str, list[Sentence]]:
        return {GIVEN_IDS: self.annotate(test, given_ids=True)} if self.identifier else {}


class EncoderClassifier(EncoderModel, ScoringClassifier[EncoderSettings]):
    def write(self, folder: Path) -> None:
        super().write(folder)
        self.ensemble.write(folder)


def fit(training: Training, settings: EncoderSettings) -> Model[EncoderSettings]:
    from cscore.models.encoder.fine_tuning import fine_tuned

    return fine_tuned(training, settings)


def load(folder: Path, task: Any, settings: EncoderSettings, device: str) -> Model[EncoderSettings]:
    def crf(name: str, crf_task: str) -> CrfTagger:
        return CrfTagger(crf_task, CrfSettings(), (folder / name).read_bytes())

    network, seen = _network(folder, settings, device), Seen.read(folder)
    weight = settings.lexical_weight(task)
    if task == CLASSIFY:
        linear = LinearModel.read(folder, LinearSettings()) if settings.lexical else None
        return EncoderClassifier(task, settings, network, seen, ensemble=Ensemble(linear, weight))
    ensemble = Ensemble(crf(_LEXICAL_CRF, task) if settings.lexical else None, weight)
    identifier = crf(_IDENTIFIER, "lid") if settings.language == "input" else None
    return EncoderTagger(task, settings, network, seen, identifier, ensemble=ensemble)


def _network(
    folder: Path, settings: EncoderSettings, device: str
) -> "WordNetwork | ExportedNetwork":
    if (folder / "model.onnx").exists():
        from cscore.models.encoder.exported import ExportedNetwork

        if device not in ("auto", "cpu"):
            raise InputError(f"{folder}: an exported model runs only on the CPU. Use --device cpu.")
        return ExportedNetwork.read(folder)
    from cscore.models.encoder.network import stored_network
    from cscore.models.neural.devices import pick_device

    return stored_network(folder, settings, pick_device(device)).eval()


KIND = Kind(EncoderSettings, ("pos", "ner", "lid", CLASSIFY), fit, load, fine_tunes=True)
