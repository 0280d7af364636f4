"""The CRFs that an encoder tagger may carry: one votes on tags, and one supplies languages."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from cscore.data.records import Sentence, TagTask
from cscore.models.crf.tagger import CrfSettings, CrfTagger
from cscore.models.encoder.decoding import Scores
from cscore.models.encoder.settings import EncoderSettings
from cscore.models.tagger import Languages, Words

_LEXICAL, _IDENTIFIER = "lexical.crfsuite", "languages.crfsuite"
# The CRF may make a tag unlikely, but never rule it out.
_LEAST_PROBABILITY = 1e-6


@dataclass(frozen=True)
class Crfs:
    weight: float
    lexical: CrfTagger | None
    identifier: CrfTagger | None

    @classmethod
    def train(cls, train: Sequence[Sentence], task: str, settings: EncoderSettings) -> "Crfs":
        return cls(
            settings.lexical_weight(task),
            CrfTagger.train(train, task, CrfSettings()) if settings.lexical else None,
            CrfTagger.train(train, "lid", CrfSettings()) if settings.language == "input" else None,
        )

    @classmethod
    def read(cls, folder: Path, task: TagTask, settings: EncoderSettings) -> "Crfs":
        def stored(name: str, own_task: TagTask) -> CrfTagger:
            return CrfTagger(own_task, CrfSettings(), (folder / name).read_bytes())

        return cls(
            settings.lexical_weight(task),
            stored(_LEXICAL, task) if settings.lexical else None,
            stored(_IDENTIFIER, "lid") if settings.language == "input" else None,
        )

    def write(self, folder: Path) -> None:
        for name, crf in ((_LEXICAL, self.lexical), (_IDENTIFIER, self.identifier)):
            if crf:
                (folder / name).write_bytes(crf.weights)

    def languages(self, sentences: Words, given: Languages | None) -> list[Sequence[str]] | None:
        """The given ids, and predicted ones for the other sentences. None if none are needed."""
        if not self.identifier:
            return None
        rows = list(zip(sentences, given or [None] * len(sentences), strict=True))
        predicted = iter(self.identifier.tag([words for words, ids in rows if ids is None]))
        return [next(predicted) if ids is None else ids for _, ids in rows]

    def prior(self, sentences: Words, labels: Sequence[str]) -> list[Scores]:
        """What is added to the encoder's log-probabilities: for each sentence, (words, labels)."""
        if not self.lexical:
            return [np.zeros((len(words), len(labels)), np.float32) for words in sentences]
        return [
            (self.weight * np.log(rows + _LEAST_PROBABILITY)).astype(np.float32)
            for rows in self.lexical.marginals(sentences, labels)
        ]
