"""The records that every part of cscore exchanges."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Final, Literal, NamedTuple, TypeVar

from cscore.data.drawing import sentence_html
from cscore.errors import InputError
from cscore.text.languages import NEUTRAL, is_neutral, usual_code
from cscore.text.mixing import cmi
from cscore.text.switch_points import SwitchPoint, switch_points
from cscore.text.tokenizer import token_spans

TagTask = Literal["pos", "ner", "lid"]
SentenceTask = Literal["pos", "ner", "lid", "classify"]
TaskName = Literal["pos", "ner", "lid", "classify", "nli"]
CLASSIFY: Final = "classify"
LAYER_OF: dict[str, str] = {"lid": "lang", "pos": "pos", "ner": "ner"}
LAYERS = tuple(LAYER_OF.values())
# The key, column or comment under which a file has `Sentence.predicted`.
PREDICTED = "predicted_layers"
# The key of `extra`, and the column, with the script of each token. `auto` gives it.
SCRIPTS = "token_script"
ENTAILMENT = "entailment"
CONTRADICTION = "contradiction"
# Each label of an item for which a system gave none. It is never right.
NO_ANSWER = "NO_ANSWER"
# Two-way data has the first two.
VERDICTS = (ENTAILMENT, CONTRADICTION, "neutral")


class Entity(NamedTuple):
    """A name. `start` and `end` count the characters of its sentence's text, if that has one."""

    text: str
    label: str
    start: int | None = None
    end: int | None = None


@dataclass(frozen=True, slots=True)
class Sentence:
    """Tokens with any of three layers of tags, each as long as the tokens, and a `label` of all.

    `predicted` names the layers that a model gave, `label` among them, where that is known; the
    others were copied from its input. `confidence` has a model's probability of each tag, by
    layer, and `probability` that of `label`. `lang` has `other` for every neutral token, and
    `fine_lang` is the same layer with their classes, such as `ne`, if there are any. `offsets` has
    each token's start and end in `text`, where the tokens came from one. `extra` holds a file's
    other columns, keys and comments; a list as long as the tokens has a value for each.
    `loss_weights` says how many times each token's tag counts in training, which may be 0.
    """

    id: str
    tokens: tuple[str, ...]
    lang: tuple[str, ...] | None = None
    pos: tuple[str, ...] | None = None
    ner: tuple[str, ...] | None = None
    label: str | None = None
    probability: float | None = field(default=None, compare=False)
    text: str | None = field(default=None, compare=False)
    offsets: tuple[tuple[int, int], ...] | None = field(default=None, compare=False)
    confidence: Mapping[str, tuple[float, ...]] | None = field(default=None, compare=False)
    predicted: tuple[str, ...] | None = field(default=None, compare=False)
    fine_lang: tuple[str, ...] | None = field(default=None, compare=False)
    extra: Mapping[str, Any] | None = field(default=None, compare=False)
    loss_weights: tuple[int, ...] | None = None

    def __post_init__(self) -> None:
        for layer in LAYERS:
            labels = getattr(self, layer)
            if labels is not None and len(labels) != len(self.tokens):
                raise InputError(
                    f"sentence {self.id} has {len(self.tokens)} tokens but {len(labels)} "
                    f"{layer} labels. Give each token one label."
                )
        if self.loss_weights is not None and len(self.loss_weights) != len(self.tokens):
            raise InputError(f"sentence {self.id}: give each token one of its loss_weights.")
        # A stored model, a stored corpus or a program may have another code of a language.
        for name, codes in (("lang", self.lang), ("fine_lang", self.fine_lang)):
            if codes and any(usual_code(code) != code for code in set(codes)):
                object.__setattr__(self, name, tuple(map(usual_code, codes)))

    @classmethod
    def of_text(cls, id: str, text: str, label: str | None = None) -> "Sentence":
        """Tokenize a text."""
        tokens, offsets = token_spans(text)
        return cls(id, tokens, label=label, text=text, offsets=offsets)

    @property
    def switches(self) -> list[SwitchPoint]:
        return switch_points(self.lang or ())

    @property
    def entities(self) -> list[Entity]:
        """The names in the sentence, from left to right."""
        spans: list[tuple[str, int, int]] = []
        for place, tag in enumerate(self.ner or ()):
            if tag[0] == "I" and spans and spans[-1][::2] == (tag[2:], place - 1):
                spans[-1] = (*spans[-1][:2], place)
            elif tag not in ("O", NO_ANSWER):
                spans.append((tag[2:], place, place))
        found = []
        for label, first, last in spans:
            if self.offsets and self.text:
                start, end = self.offsets[first][0], self.offsets[last][1]
                found.append(Entity(self.text[start:end], label, start, end))
            else:
                found.append(Entity(" ".join(self.tokens[first : last + 1]), label))
        return found

    @property
    def cmi(self) -> float | None:
        """The code-mixing index: the percentage of its words outside the main language."""
        index = cmi(self._spoken)
        return None if index is None else round(index, 2)

    @property
    def main_language(self) -> str | None:
        """The language of most words. In a tie, it is the one that comes first."""
        spoken = self._spoken
        return max(dict.fromkeys(spoken), key=spoken.count, default=None)

    @property
    def _spoken(self) -> list[str]:
        return [code for code in self.lang or () if code not in (NEUTRAL, NO_ANSWER)]

    @property
    def token_scripts(self) -> dict[str, Any]:
        """The column with each token's script, if `auto` gave one."""
        scripts = (self.extra or {}).get(SCRIPTS)
        is_per_token = isinstance(scripts, list) and len(scripts) == len(self.tokens)
        return {SCRIPTS: scripts} if is_per_token else {}

    def summaries(self, layers: Collection[str]) -> dict[str, Any]:
        """What a table of posts says of these layers, beside their tags."""
        values: dict[str, Any] = {}
        if "ner" in layers:
            values["entities"] = [_known(entity._asdict()) for entity in self.entities]
        if "lang" in layers:
            values["switches"] = len(switch_points(self._spoken))
            values |= {"cmi": self.cmi, "main_language": self.main_language}
        return values

    def to_dict(self) -> dict[str, Any]:
        """The sentence as plain values, with the keys that `cscore tag` prints."""
        layers = {layer: [*tags] for layer in LAYERS if (tags := self.written(layer)) is not None}
        confidence = {layer: [*values] for layer, values in (self.confidence or {}).items()}
        text = {"id": self.id, "text": self.text, "tokens": [*self.tokens]}
        rest = {
            "offsets": self.offsets and [[*span] for span in self.offsets],
            "confidence": confidence or None,
            "label": self.label,
            "probability": self.probability,
            PREDICTED: self.predicted and [*self.predicted],
        }
        return _known(text) | layers | self.token_scripts | self.summaries(layers) | _known(rest)

    @property
    def source(self) -> str:
        """Where it is from: `FB` for the id `FB/7` or `train/FB/7`. Empty if the id names none."""
        return self.id.rpartition("/")[0].rpartition("/")[2]

    def with_source(self, source: str) -> "Sentence":
        return replace(self, id="/".join(part.replace("/", "|") for part in (source, self.id)))

    def _repr_html_(self) -> str:
        return sentence_html(self)

    def with_class(self, label: str, probability: float | None) -> "Sentence":
        """The sentence with a model's label, which is named in `predicted`."""
        layers = tuple(sorted({"label", *(self.predicted or ())}))
        return replace(self, label=label, probability=probability, predicted=layers)

    def labels(self, task: TagTask) -> tuple[str, ...]:
        labels: tuple[str, ...] | None = getattr(self, LAYER_OF[task])
        if labels is None:
            raise InputError(f"sentence {self.id} has no {LAYER_OF[task]} labels. Add them.")
        return labels

    def written(self, layer: str) -> tuple[str, ...] | None:
        """A layer as files have it, with the classes of neutral tokens."""
        # `replace` may have changed `lang` alone, which then counts.
        if layer == "lang" and self.fine_lang and merge_neutral(self.fine_lang) == self.lang:
            return self.fine_lang
        labels: tuple[str, ...] | None = getattr(self, layer)
        return labels

    def with_labels(self, task: TagTask, labels: Iterable[str]) -> "Sentence":
        labels = tuple(labels)
        if task == "lid":
            lang = merge_neutral(labels)
            return replace(self, lang=lang, fine_lang=None if lang == labels else labels)
        return replace(self, **{LAYER_OF[task]: labels})  # type: ignore[arg-type]

    def with_predictions(self, task: TagTask, labels: Iterable[str]) -> "Sentence":
        """The sentence with a model's labels, and with their layer named in `predicted`."""
        layers = {LAYER_OF[task], *(self.predicted or ())}
        return replace(self.with_labels(task, labels), predicted=tuple(sorted(layers)))


@dataclass(frozen=True, slots=True)
class Pair:
    """A dialogue, a statement about it and, where known, one of `VERDICTS`."""

    id: str
    premise: str
    hypothesis: str
    label: str | None = None
    extra: Mapping[str, Any] | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Verdict:
    """A prediction for a pair. `probability` is that of `label`. `evidence` numbers the turns
    that the model relied on, from 1. `premise` and `hypothesis` are those that a file of
    predictions repeats."""

    id: str | None
    label: str
    probability: float | None = None
    evidence: tuple[int, ...] | None = None
    premise: str | None = field(default=None, compare=False)
    hypothesis: str | None = field(default=None, compare=False)


Prediction = TypeVar("Prediction", Sentence, Verdict)


def _known(values: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value is not None}


def merge_neutral(labels: Iterable[str]) -> tuple[str, ...]:
    """Language labels with `other` for each neutral one."""
    return tuple(NEUTRAL if is_neutral(label) else label for label in labels)


def merged_labels(sentences: Iterable[Sentence]) -> Counter[str]:
    """The uses of each language label that says more than `other` and counts as it."""
    counts = Counter(label for s in sentences for label in s.written("lang") or ())
    merged = (item for item in counts.most_common() if item[0] != NEUTRAL and is_neutral(item[0]))
    return Counter(dict(merged))


def languages_of(sentences: Sequence[Sentence]) -> list[tuple[str, ...]]:
    return [sentence.lang for sentence in sentences if sentence.lang is not None]
