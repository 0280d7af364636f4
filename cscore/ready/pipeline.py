"""Sentence models in a row, from raw text to a tagged sentence."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, get_args

from cscore.data.records import LAYERS, Sentence
from cscore.data.seen import Seen
from cscore.data.tagging import Chunks, Rows, tagged_frame
from cscore.errors import InputError, warn
from cscore.models.card import CARD
from cscore.models.folder import MANIFEST
from cscore.models.table import on_one_core
from cscore.models.tagger import SentenceModel
from cscore.models.training import load_tagger
from cscore.ready.auto import AUTO, AutoTagger
from cscore.ready.cache import Quality, folder_of
from cscore.ready.steps import steps_for
from cscore.text.pairs import pair_named


@dataclass(frozen=True)
class Pipeline:
    """Each step sees the layers that the input or an earlier step gave. `folder` has the
    record of the text that a ready pipeline learnt from."""

    steps: tuple[SentenceModel[Any], ...]
    folder: Path | None = None

    def __call__(self, text: str) -> Sentence:
        if not isinstance(text, str):
            raise InputError(
                f"A pipeline takes one text, not a {type(text).__name__}. For several texts, or "
                'where some are missing, use .table(pandas.DataFrame({"text": texts})).'
            )
        return self.annotate([Sentence.of_text("1", text)], confidence=True)[0]

    def annotate(
        self, sentences: Sequence[Sentence], *, confidence: bool = False
    ) -> list[Sentence]:
        if self.folder and any(self._seen.holds(s) for s in sentences if _has_gold(s)):
            warn(
                "This pipeline has learnt from some of these labelled sentences, so a score on "
                f"them would be too high. Its held-out scores are in {self.folder / CARD}."
            )
        for step in self.steps:
            sentences = step.annotate(sentences, given_ids=True, confidence=confidence)
        return list(sentences)

    def table(self, frame: Any, *, text: str | None = None, rows: Rows = "post") -> Any:
        """A copy of a DataFrame with the predictions for its `text` column. With `rows="token"` it
        has a row for each token, with confidence."""

        def annotate(chunks: Chunks, confidence: bool) -> Chunks:
            return (self.annotate(chunk, confidence=confidence) for chunk in chunks)

        return tagged_frame(frame, annotate, text, rows)

    @property
    def one_core(self) -> bool:
        return on_one_core(model for step in self.steps for model in step.settings.held)

    @cached_property
    def _seen(self) -> Seen:
        return Seen.read(self.folder or "")


def load(
    name: str | Path,
    *,
    quality: Quality = "fast",
    text: Mapping[str, str | Path] | None = None,
    device: str = "auto",
) -> Pipeline:
    """The ready pipeline of a pair such as hi-en, which is built on first use; or the folder of a
    tagger or a classifier. `text` has a file of raw text for a language with no word list."""
    if quality not in get_args(Quality):
        raise InputError(f"There is no quality {quality!r}. Use fast or best.")
    if not (codes := pair_meant(name)):
        if text or quality != "fast":
            raise InputError(f"{name}: quality and text are for a pair, such as hi-en.")
        if str(name) == AUTO and not Path(name, MANIFEST).exists():
            return Pipeline((AutoTagger(),))
        return Pipeline((load_tagger(name, device=device),))
    pair, files = "-".join(codes), {c: str(f) for c, f in (text or {}).items()}
    steps = steps_for(pair, quality, files, device)
    return Pipeline(tuple(steps), folder_of(pair, "fast") if len(steps) > 1 else None)


def pair_meant(name: str | Path) -> tuple[str, str] | None:
    """A model's folder comes before the pair of the same name."""
    return None if Path(name, MANIFEST).exists() else pair_named(str(name))


def _has_gold(sentence: Sentence) -> bool:
    return any(getattr(sentence, n) and n not in (sentence.predicted or ()) for n in LAYERS)
