"""What a column or key holds, told from its name or from the user's `columns`."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from cscore.data.records import LAYER_OF, SentenceTask
from cscore.errors import InputError, some

SKIP = "_"
# A label column whose name does not say which layer it is.
TAG = "tag"
# The label of a whole sentence.
CLASS = "class"
_SPELLINGS = {
    "token": "tokens word words form",
    "lang": "language languages langs lid langid lang_id language_id lang_tag language_tag",
    "pos": "upos pos_tag pos_tags postag part_of_speech",
    "ner": "entity entities ner_tag ner_tags named_entity",
    TAG: "tags label labels gold_label prediction",
    CLASS: "category sentiment polarity emotion intent sentence_label class_label",
    "sentence": "sent sent_id sentence_id sentence_no sentence_number sent_no tweet_id",
    "id": "idx uid pair_id pairid",
    "text": "tweet utterance",
    "premise": "sentence1 dialogue",
    "hypothesis": "sentence2",
}
_ROLES = {name: role for role, names in _SPELLINGS.items() for name in [role, *names.split()]}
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
    return re.sub(r"[\W_]+", "_", name.lower()).strip("_")


def origin_and_role(name: str) -> tuple[Origin | None, str | None]:
    """Whose labels a name such as `y_true`, `predLabel` or `POS (predicted)` announces, and the
    role that the rest of it names."""
    words = plain(re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name)).split("_")
    found = [origin for origin, own in _ORIGINS.items() if set(own.split()) & set(words)]
    if not found:
        return None, _ROLES.get(plain(name))
    rest = "_".join(word for word in words if word not in " ".join(_ORIGINS.values()).split())
    return found[0], _ROLES.get(rest) if rest else TAG


@dataclass(frozen=True)
class Naming:
    """The user's columns: roles in `order`, or the role of each header name in `renamed`."""

    task: SentenceTask | None = None
    order: tuple[str, ...] = ()
    renamed: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, columns: str | Sequence[str] | None, task: SentenceTask | None = None) -> "Naming":
        """From `token,lang,_,pos`, or from `token=Shabd,pos=Tag 2`."""
        entries = columns.split(",") if isinstance(columns, str) else list(columns or ())
        parts = [entry.partition("=") for entry in entries]
        if len({sign for _, sign, _ in parts}) > 1:
            raise InputError("columns: give all by position (token,pos) or by name (token=Word).")
        roles = tuple(_role(role) for role, _, _ in parts)
        if parts and parts[0][1]:
            names = (plain(name) for _, _, name in parts)
            return cls(task, renamed=dict(zip(names, roles, strict=True)))
        return cls(task, roles)

    @property
    def layer(self) -> str | None:
        return LAYER_OF.get(self.task or "")

    def role(self, name: str) -> str | None:
        """None for an unknown name. A role that the user gave away is taken from other names."""
        if plain(name) in self.renamed:
            return self.renamed[plain(name)]
        role = _ROLES.get(plain(name))
        return SKIP if role in self.renamed.values() else role

    def require_renamed(self, names: Sequence[str]) -> None:
        if absent := set(self.renamed).difference(map(plain, names)):
            raise InputError(
                f"no column is called {some(sorted(absent))}; there are {some(names, 12)}. "
                "Correct --columns."
            )


def _role(name: str) -> str:
    if name.strip() == SKIP:
        return SKIP
    if plain(name) not in _ROLES:
        raise InputError(
            f"columns: {name.strip()!r} is no kind of column. Use token, lang, pos, ner, sentence, "
            "text or _; for pairs, premise, hypothesis, label or id."
        )
    return _ROLES[plain(name)]
