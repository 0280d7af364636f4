"""Sentence models in a row, from raw text to a tagged sentence."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from cscore.data.records import Sentence
from cscore.data.tagged_tables import Rows, tagged_table
from cscore.models.tagger import SentenceModel
from cscore.models.training import load_tagger


@dataclass(frozen=True)
class Pipeline:
    """Each step sees the layers that the input or an earlier step gave."""

    steps: tuple[SentenceModel[Any], ...]

    def __call__(self, text: str) -> Sentence:
        return self.annotate([Sentence.of_text("1", text)], confidence=True)[0]

    def annotate(
        self, sentences: Sequence[Sentence], *, confidence: bool = False
    ) -> list[Sentence]:
        for step in self.steps:
            sentences = step.annotate(sentences, given_ids=True, confidence=confidence)
        return list(sentences)

    def table(self, frame: Any, *, text: str | None = None, rows: Rows = "post") -> Any:
        """A copy of a DataFrame with the predictions for its `text` column. With `rows="token"` it
        has a row for each token, with confidence."""
        annotate = partial(self.annotate, confidence=rows == "token")
        return tagged_table(frame, annotate, text=text, rows=rows)


def load(name: str | Path, *, device: str = "auto") -> Pipeline:
    """Open the folder of a tagger or a classifier, to run on raw text."""
    return Pipeline((load_tagger(name, device=device),))
