"""An encoder as a tagger."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from cscore.data.records import Sentence
from cscore.models.encoder.decoding import Scores
from cscore.models.encoder.scoring import ScoringTagger
from cscore.models.encoder.settings import EncoderSettings
from cscore.models.encoder.word_scores import EncoderModel
from cscore.models.kind import GIVEN_IDS
from cscore.models.tagger import Languages, Words


@dataclass(frozen=True)
class EncoderTagger(EncoderModel, ScoringTagger[EncoderSettings]):
    @property
    def labels(self) -> list[str]:
        return self.network.labels

    @property
    def constrained(self) -> bool:
        return self.settings.constrained

    def write(self, folder: Path) -> None:
        super().write(folder)
        self.crfs.write(folder)

    def word_logits(self, sentences: Words, given: Languages | None) -> list[Scores]:
        languages = self.crfs.languages(sentences, given)
        return self.logits(sentences, self.numbered(languages) if languages else None)

    def probes(self, test: Sequence[Sentence]) -> dict[str, list[Sentence]]:
        return {GIVEN_IDS: self.annotate(test, given_ids=True)} if self.crfs.identifier else {}
