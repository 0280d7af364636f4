"""What every format yields, and the one place where that is checked, cleaned and counted."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import compress
from typing import Any, Generic, TypeVar

from cscore.data.formats.extras import own_fields
from cscore.data.labels import clean_label, relabelled
from cscore.data.records import LAYERS, PREDICTED, Sentence, merge_neutral
from cscore.data.schemes import from_bioes
from cscore.errors import InputError, some, warn
from cscore.text.languages import MAX_LANGUAGES, neutral_class

MAX_SENTENCE_TOKENS = 20_000
MAX_TOKEN_CHARACTERS = 10_000
SUSPICIOUS_LENGTH = 1000
# What GLUECoS writes in the place of a deleted tweet.
NOT_FOUND = "not found"
T = TypeVar("T")


@dataclass(slots=True)
class Draft:
    """A sentence as written. `lines` has each token's line, or one line for all of them.
    `own` has further fields of a sentence, and `row` is the table's row that held all of it."""

    id: str | None
    lines: Sequence[int]
    tokens: Sequence[str]
    labels: dict[str, Sequence[str]] = field(default_factory=dict)
    extra: dict[str, Any] = field(default_factory=dict)
    own: dict[str, Any] = field(default_factory=dict)
    row: Mapping[str, Any] | None = None

    def line(self, token: int = 0) -> int:
        return self.lines[min(token, len(self.lines) - 1)]


@dataclass(frozen=True)
class Loaded(Generic[T]):
    """Records, and how often each thing was left out or changed on the way."""

    items: list[T]
    repairs: Counter[str] = field(default_factory=Counter)


def too_long(place: str) -> InputError:
    return InputError(
        f"{place}: a sentence of more than {MAX_SENTENCE_TOKENS:,} tokens starts here. "
        "Split it; are the blank lines between sentences missing?"
    )


def assemble(drafts: Iterable[Draft], at: str, languages: Mapping[str, str]) -> Loaded[Sentence]:
    """`at` comes before a number in messages, such as `tweets.csv, line`."""
    assembly = _Assembly(at, languages)
    for position, draft in enumerate(drafts, start=1):
        assembly.add(draft, draft.id or str(position))
    return assembly.finish()


class _Assembly:
    def __init__(self, at: str, languages: Mapping[str, str]) -> None:
        self._at = at
        self._languages = languages
        self._sentences: list[Sentence] = []
        self._line_of: dict[str, int] = {}
        self._cleaned: dict[str, dict[str, str]] = {"lang": {}, "pos": {}, "ner": {}}
        self._repeats: Counter[str] = Counter()
        self._has_classes = False
        self._blank: list[tuple[int, Draft, str]] = []
        self._written_languages: Counter[str] = Counter()
        self._repairs: Counter[str] = Counter()
        self._warnings: dict[str, list[int]] = {}

    def add(self, draft: Draft, name: str) -> None:
        self._check_size(draft)
        if draft.row == {}:
            return None
        if not draft.tokens:
            return self._leave_out("sentences without a token", draft.line())
        if len(draft.tokens) == 1 and draft.tokens[0] == NOT_FOUND:
            return self._leave_out(f"missing sentences ({NOT_FOUND!r})", draft.line())
        own = own_fields(draft.extra, len(draft.tokens)) | draft.own
        if name in self._line_of and draft.row and own.get("text"):  # exports of posts repeat ids
            self._repeats[name] += 1
            name += f"#{self._repeats[name] + 1}"
        if name in self._line_of:
            raise InputError(
                f"{self._at} {draft.line()}: the sentence id {name[:40]!r} was already used at "
                f"{self._at.rpartition(' ')[2]} {self._line_of[name]}. "
                "Keep a sentence's rows together, and each id to one."
            )
        self._line_of[name] = draft.line()
        filled = [layer for layer, labels in draft.labels.items() if any(labels)]
        layers = {layer: self._labels(draft, layer) for layer in filled}
        self._blank += [(len(self._sentences), draft, x) for x in draft.labels if x not in filled]
        lang = fine = layers.get("lang")
        if fine and self._has_classes:
            lang = merge_neutral(fine)
        named = re.findall(r"\w+", str(draft.extra.pop(PREDICTED, "")))
        sentence = Sentence(
            name,
            tuple(draft.tokens),
            lang,
            layers.get("pos"),
            layers.get("ner"),
            predicted=tuple(sorted(set(named) & {*LAYERS, "label"})) or None,
            fine_lang=None if fine == lang else fine,
            extra=draft.extra or None,
            **own,
        )
        self._sentences.append(sentence)

    def finish(self) -> Loaded[Sentence]:
        # A layer that is empty throughout, as in a test split, holds no labels.
        for place, draft, layer in self._blank:
            if self._cleaned[layer]:
                labels: Any = {layer: self._labels(draft, layer)}
                self._sentences[place] = replace(self._sentences[place], **labels)
        for message, lines in self._warnings.items():
            times = f" ({len(lines):,} in all)" if len(lines) > 1 else ""
            warn(f"{self._at} {lines[0]}: {message}{times}")
        self._repairs += relabelled(self._written_languages, self._languages)
        if any(tag[0] in "ES" for tag in self._cleaned["ner"].values()):
            self._repairs["files converted from BIOES to BIO"] += 1
            self._sentences = [replace(s, ner=s.ner and from_bioes(s.ner)) for s in self._sentences]
        return Loaded(self._sentences, self._repairs)

    def _check_size(self, draft: Draft) -> None:
        if len(draft.tokens) > MAX_SENTENCE_TOKENS:
            raise too_long(f"{self._at} {draft.line()}")
        if len(draft.tokens) > SUSPICIOUS_LENGTH and not draft.row:
            self._warnings.setdefault(
                f"a sentence of more than {SUSPICIOUS_LENGTH:,} tokens starts here. "
                "Are the blank lines between sentences missing?",
                [],
            ).append(draft.line())
        if len(longest := max(draft.tokens, key=len, default="")) > MAX_TOKEN_CHARACTERS:
            raise InputError(
                f"{self._at} {draft.line(draft.tokens.index(longest))}: a token has more than "
                f"{MAX_TOKEN_CHARACTERS:,} characters. Shorten or remove it."
            )
        for layer, labels in draft.labels.items():
            if len(labels) != len(draft.tokens):
                raise InputError(
                    f"{self._at} {draft.line()}: {len(draft.tokens)} tokens but {len(labels)} "
                    f"{layer} labels. Give each token one label."
                )

    def _leave_out(self, what: str, line: int) -> None:
        self._repairs[f"{what} left out"] += 1
        self._warnings.setdefault(f"{what} are left out.", []).append(line)

    def _labels(self, draft: Draft, layer: str) -> tuple[str, ...]:
        labels, cleaned = draft.labels[layer], self._cleaned[layer]
        if layer == "lang":
            self._written_languages.update(labels)
        try:
            return tuple(map(cleaned.__getitem__, labels))
        except KeyError:
            return tuple(self._label(layer, label, draft.line(i)) for i, label in enumerate(labels))

    def _label(self, layer: str, label: str, line: int) -> str:
        cleaned = self._cleaned[layer]
        if label not in cleaned:
            try:
                cleaned[label] = clean_label(layer, label, self._languages)
                if layer == "lang":
                    self._has_classes |= bool(neutral_class(cleaned[label]))
                    _check_languages(merge_neutral(cleaned.values()))
            except InputError as error:
                raise InputError(f"{self._at} {line}: {error}") from error
        return cleaned[label]


def without_blanks(loaded: Loaded[Sentence]) -> Loaded[Sentence]:
    """Leave out the tokens that are empty or white space, and count them."""
    sentences, repairs = [], loaded.repairs.copy()
    for sentence in loaded.items:
        kept = [bool(token.strip()) for token in sentence.tokens]
        if not all(kept):
            repairs["tokens that are only white space left out"] += kept.count(False)
            rows = {name: getattr(sentence, name) for name in ("tokens", "fine_lang", *LAYERS)}
            own: Any = {name: row and tuple(compress(row, kept)) for name, row in rows.items()}
            sentence = replace(sentence, offsets=None, confidence=None, **own)
        if any(kept):
            sentences.append(sentence)
        else:
            repairs["sentences without a token left out"] += 1
    return Loaded(sentences, repairs)


def _check_languages(codes: Iterable[str]) -> None:
    if len(different := dict.fromkeys(codes)) > MAX_LANGUAGES:
        raise InputError(
            f"more than {MAX_LANGUAGES} different languages, such as {some(different)}. "
            "Check which column holds them."
        )
