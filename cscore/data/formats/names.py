"""What a column or key holds, told from its name or from the user's `columns`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Literal

import regex

from cscore.data.records import LAYER_OF, Task
from cscore.errors import InputError

SKIP = "_"
# A label column whose name does not say which layer it is, or the label of a whole row.
TAG = "tag"
# These name a sentence's label, and never a token's or a pair's.
CLASSES = "sentence_label class class_label sentiment polarity emotion intent category"
# Of two columns with one role, the one whose name comes first here counts.
_SPELLINGS = {
    "token": "token tokens word words form",
    "lang": "lang language languages langs lid langid lang_id language_id lang_tag language_tag",
    "pos": "pos upos pos_tag pos_tags postag part_of_speech",
    "ner": "ner ner_tag ner_tags entity entities named_entity ents spans",
    TAG: f"label labels gold_label {CLASSES} tag tags prediction",
    "id": "id idx uid pair_id pairid",
    "sentence": "sentence sent sent_id sentence_id sentence_no sentence_number sent_no tweet_id",
    "text": "text tweet utterance full_text post body message content comment review",
    "premise": "premise sentence1 dialogue",
    "hypothesis": "hypothesis sentence2",
}
_ROLES = {name: role for role, names in _SPELLINGS.items() for name in names.split()}
_RANKS = {name: rank for rank, name in enumerate(_ROLES)}
Origin = Literal["gold", "predicted"]
_ORIGINS: dict[Origin, str] = {
    "predicted": "pred preds predict predicted prediction predictions ypred guess guessed "
    "hat yhat system sys output model auto",
    "gold": "gold golden true truth ground gt ytrue reference ref actual expected correct "
    "target y test",
}


@lru_cache(maxsize=1024)
def plain(name: str) -> str:
    """One form for `Sentence #` and ` sentence`."""
    return regex.sub(r"[\W_]+", "_", name.lower()).strip("_") or name.strip()


def origin_and_role(name: str) -> tuple[Origin | None, str | None]:
    """Whose labels a name such as `y_true`, `predLabel` or `POS (predicted)` announces, and the
    role that the rest of it names."""
    words = plain(regex.sub(r"(?<=[a-z])(?=[A-Z])", "_", name)).split("_")
    found = [origin for origin, own in _ORIGINS.items() if set(own.split()) & set(words)]
    if not found:
        return None, _ROLES.get(plain(name))
    rest = "_".join(word for word in words if word not in " ".join(_ORIGINS.values()).split())
    return found[0], _ROLES.get(rest) if rest else TAG


def rank(name: str) -> int:
    return _RANKS.get(plain(name), -1)


def is_class(name: str) -> bool:
    return plain(name) in CLASSES.split()


@dataclass(frozen=True)
class Naming:
    """The user's columns: roles in `order`, or the role of each header name in `renamed`.
    `picked` gives roles by exact name, and goes before both."""

    task: Task | None = None
    order: tuple[str, ...] = ()
    renamed: Mapping[str, str] = field(default_factory=dict)
    sheet: str | None = None
    picked: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, columns: "Columns", task: Task | None = None) -> "Naming":
        """From `token,lang,_,pos`, or from `token=Shabd,pos=Tag 2`."""
        if isinstance(columns, Naming):
            return replace(columns, task=task)
        entries = columns.split(",") if isinstance(columns, str) else list(columns or ())
        parts = [entry.partition("=") for entry in entries]
        sheet = next((name for role, _, name in parts if plain(role) == "sheet"), None)
        parts = [part for part in parts if plain(part[0]) != "sheet"]
        if len({sign for _, sign, _ in parts}) > 1:
            raise InputError("columns: give all by position (token,pos) or by name (token=Word).")
        if parts and parts[0][1]:
            return cls(task, (), {plain(name): _role(role) for role, _, name in parts}, sheet)
        return cls(task, tuple(_role(role) for role, _, _ in parts), sheet=sheet)

    @property
    def layer(self) -> str | None:
        return LAYER_OF.get(self.task or "")

    def role(self, name: str) -> str | None:
        """None for an unknown name. A role that the user gave away is taken from other names."""
        if plain(name) in self.renamed:
            return self.renamed[plain(name)]
        role = _ROLES.get(plain(name))
        return None if role in self.renamed.values() else role


Columns = str | Sequence[str] | Naming | None


def _role(name: str) -> str:
    if name.strip() == SKIP:
        return SKIP
    if plain(name) not in _ROLES:
        raise InputError(
            f"columns: {name.strip()!r} is no kind of column. Use token, lang, pos, ner, sentence, "
            "text, label, id or _; for pairs, premise and hypothesis."
        )
    return _ROLES[plain(name)]
