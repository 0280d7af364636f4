"""From raw text to a tagged sentence, with a ready model or a user's own."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any, Literal, NamedTuple, Protocol, cast, get_args

from cscore.data.records import LAYERS, Sentence
from cscore.data.seen import Seen
from cscore.data.tagging import Chunks, RowUnit, tagged_frame
from cscore.errors import InputError, warn
from cscore.files import read_json
from cscore.models.card import CARD
from cscore.models.folder import MANIFEST
from cscore.models.frequency import FrequencySettings, FrequencyTagger
from cscore.models.kind import Model
from cscore.models.presets import PAIRS, SHIPPED
from cscore.models.table import on_one_core
from cscore.models.training import load_tagger
from cscore.progress import say
from cscore.ready.auto import AUTO, AutoTagger
from cscore.ready.names import OwnNames
from cscore.ready.transliteration import Script, transliterated
from cscore.text.language_table import warn_of_other_language
from cscore.text.languages import pair_named

Quality = Literal["fast", "best"]
SCORES = "scores.json"
_BATCH = 1000


class Annotator(Protocol):
    def annotate(
        self, sentences: Sequence[Sentence], *, given_ids: bool = False, confidence: bool = False
    ) -> list[Sentence]: ...


@dataclass(frozen=True)
class Pipeline:
    """Call it on a text. `pair` is set if the model was loaded by a pair's name."""

    model: Annotator
    pair: str | None = None
    names: OwnNames | None = None

    def __call__(self, text: str) -> Sentence:
        if not isinstance(text, str):
            raise InputError(
                f"A pipeline takes one text, not a {type(text).__name__}. For several texts, use "
                '.pipe(texts). If some are missing, use .table(pandas.DataFrame({"text": texts})).'
            )
        return next(self.pipe([text]))

    def pipe(self, texts: Iterable[str]) -> Iterator[Sentence]:
        """Tag any number of texts, in batches and in order. Their ids count from 1."""
        if isinstance(texts, str) or hasattr(texts, "columns"):
            raise InputError('pipe() takes several texts, such as a list or frame["text"].')
        numbered = enumerate(texts, start=1)
        while batch := list(islice(numbered, _BATCH)):
            for number, text in batch:
                if not isinstance(text, str):
                    raise InputError(
                        f"Item {number} is {text!r:.40}, which is no text. If some texts are "
                        'missing, use .table(pandas.DataFrame({"text": texts})).'
                    )
            sentences = [Sentence.of_text(str(number), text) for number, text in batch]
            yield from self.annotate(sentences, confidence=True)

    def annotate(
        self, sentences: Sequence[Sentence], *, confidence: bool = False
    ) -> list[Sentence]:
        if self._is_ready:
            warn_of_other_language([s.tokens for s in sentences], str(self.pair).split("-"))
        if any(self._seen.holds(sentence) for sentence in sentences if _has_gold(sentence)):
            warn(
                f"{self.pair} has learnt from some of these labelled sentences, so a score on them "
                f"would be too high. Its scores on other text are in {SHIPPED}/{self.pair}/{CARD}."
            )
        tagged = self.model.annotate(sentences, given_ids=True, confidence=confidence)
        return [*map(self.names.marked, tagged)] if self.names else tagged

    def transliterate(self, text: str, *, to: Script) -> str:
        """The text with its Hindi in Devanagari (`native`), or as people type it (`roman`)."""
        return transliterated(self(text), to)

    def table(self, frame: Any, *, text: str | None = None, rows: RowUnit = "post") -> Any:
        """A copy of a DataFrame with the predictions for its `text` column. With `rows="token"` it
        has a row for each token, with confidence."""

        def annotate(chunks: Chunks, confidence: bool) -> Chunks:
            return (self.annotate(chunk, confidence=confidence) for chunk in chunks)

        return tagged_frame(frame, annotate, text, rows)

    @property
    def one_core(self) -> bool:
        return isinstance(self.model, Model) and on_one_core(self.model.settings.needed_to_predict)

    @cached_property
    def _seen(self) -> Seen:
        return Seen.read(SHIPPED / str(self.pair)) if self._is_ready else Seen()

    @property
    def _is_ready(self) -> bool:
        return self.pair is not None and not isinstance(self.model, FrequencyTagger)


class Score(NamedTuple):
    """A ready model's headline figure for a task, with its 95% interval. `met` says what the model
    learnt from the rest of that corpus: nothing, text or labels."""

    task: str
    corpus: str
    met: str
    words: int
    value: float
    low: float
    high: float

    @property
    def shown(self) -> str:
        return f"{100 * self.value:.1f} ({100 * self.low:.1f} to {100 * self.high:.1f})"


def scores_of(pair: str, quality: Quality) -> list[Score]:
    return [*map(Score._make, read_json(SHIPPED / pair / SCORES)[quality])]


def load(
    name: str | Path,
    *,
    quality: Quality = "fast",
    text: Mapping[str, str | Path] | None = None,
    names: str | Path | None = None,
    device: str = "auto",
) -> Pipeline:
    """The pipeline of a pair such as hi-en, of `auto`, or of a model's folder.

    `text` has a file of raw text for a language. `names` is a table of names and their types.
    """
    if quality not in get_args(Quality):
        raise InputError(f"There is no quality {quality!r}. Use fast or best.")
    own_names = OwnNames.read(names) if names else None
    if not (codes := pair_meant(name)):
        if text or quality != "fast":
            raise InputError(f"{name}: quality and text are for a pair, such as hi-en.")
        if str(name) == AUTO and not Path(name, MANIFEST).exists():
            return Pipeline(AutoTagger(), names=own_names)
        return Pipeline(load_tagger(name, device=device), names=own_names)
    pair, files = "-".join(codes), {code: str(file) for code, file in (text or {}).items()}
    return Pipeline(_model_of(pair, quality, files, device), pair, own_names)


def pair_meant(name: str | Path) -> tuple[str, str] | None:
    """The pair that a name means. If a model's folder has that name, it means the folder."""
    return None if Path(name, MANIFEST).exists() else pair_named(str(name))


def _model_of(pair: str, quality: Quality, text: dict[str, str], device: str) -> Annotator:
    if pair in PAIRS and not text:
        if quality == "best":
            from cscore.ready.teacher import cached_teacher

            return cached_teacher(pair, device)
        return cast(Annotator, load_tagger(SHIPPED / pair))
    if quality != "fast":
        raise InputError(
            f"{pair}{' from your own text' if text else ''} has one quality, fast. Leave out "
            f"--quality, which is for {' and '.join(PAIRS)}."
        )
    model = FrequencyTagger.train((), FrequencySettings(pair=pair, text=text))
    say(f"{pair} gives language ids alone. {' and '.join(PAIRS)} also have POS and entities.")
    return model


def _has_gold(sentence: Sentence) -> bool:
    return any(getattr(sentence, n) and n not in (sentence.predicted or ()) for n in LAYERS)
