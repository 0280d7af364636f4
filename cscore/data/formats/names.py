"""What a column's name says about its role, and the user's options for reading a file."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import lru_cache

import regex

from cscore.data.records import LAYER_OF, TaskName
from cscore.errors import InputError
from cscore.text.languages import own_codes

SKIP, LABEL, SPANS = "_", "label", "spans"
# These name a sentence's label, and never a token's or a pair's.
_CLASSES = "sentence_label class class_label sentiment polarity emotion intent category"
_SPELLINGS = {
    "token": "token tokens word words form",
    "lang": "lang language languages langs lid langid lang_id language_id lang_tag language_tag",
    "pos": "pos upos pos_tag pos_tags postag part_of_speech",
    "ner": "ner ner_tag ner_tags entity entities named_entity ents spans",
    LABEL: f"label labels gold_label {_CLASSES} tag tags prediction",
    "id": "id idx uid pair_id pairid",
    "sentence": "sentence sent sent_id sentence_id sentence_no sentence_number sent_no tweet_id",
    "text": "full_text extended_tweet_full_text text tweet utterance post body message content "
    "comment review",
    "premise": "premise sentence1 dialogue",
    "hypothesis": "hypothesis sentence2",
}
_ROLES = {name: role for role, names in _SPELLINGS.items() for name in names.split()}
_PREDICTED = (
    "pred preds predict predicted prediction predictions ypred guess guessed hat yhat system sys "
    "output model auto"
)
_GOLD = "gold golden true truth ground gt ytrue reference ref actual expected correct target y test"
ColumnSpec = str | Sequence[str] | None


class Origin(IntEnum):
    """What a column's name says about its labels, from surely gold to surely predicted."""

    GOLD = 0
    LAYER = 1
    LABEL = 2
    NOTHING = 3
    PREDICTED = 4


@dataclass(frozen=True)
class ReadOptions:
    """The user's options for reading a file. `order` gives the columns' roles from the left, and
    `named` gives roles by header. `header` says that the first row is a header, and `only_named`
    that no role may be guessed. `rename` maps a role and a label to the label that is meant."""

    task: TaskName | None = None
    order: tuple[str, ...] = ()
    named: Mapping[str, str] = field(default_factory=dict)
    sheet: str | None = None
    header: bool = False
    only_named: bool = False
    languages: Mapping[str, str] = field(default_factory=dict)
    lang_key: str | None = None
    rename: Callable[[str, str], str] | None = None

    @classmethod
    def of(
        cls,
        task: TaskName | None = None,
        columns: ColumnSpec = None,
        languages: Mapping[str, str] | None = None,
        lang_key: str | None = None,
    ) -> "ReadOptions":
        """Parse the user's options. `columns` is like `token,_,pos` or `token=Shabd,pos=Tag 2`."""
        order, named, sheet = [], {}, None
        for entry in columns.split(",") if isinstance(columns, str) else columns or ():
            word, sign, name = entry.partition("=")
            if plain(word) == "sheet":
                sheet = name
            elif not (role := role_of(word)):
                raise InputError(
                    f"columns: {word.strip()!r} is no kind of column. Use token, lang, pos, ner, "
                    "sentence, text, label, id or _; for pairs, premise and hypothesis."
                )
            elif sign:
                named[name] = role
            else:
                order.append(word.strip())
        if order and named:
            raise InputError(
                "columns: give all by position (token,pos) or all by name (token=Word)."
            )
        codes = own_codes(languages or {})
        return cls(task, tuple(order), named, sheet, languages=codes, lang_key=lang_key)

    @property
    def layer(self) -> str | None:
        return LAYER_OF.get(self.task or "")


@lru_cache(maxsize=1024)
def plain(name: str) -> str:
    """Normalize a column's name, so that `Sentence #` and ` sentence` are equal."""
    return regex.sub(r"[\W_]+", "_", name.lower()).strip("_") or name.strip()


def role_of(name: str) -> str | None:
    return SKIP if name.strip() == SKIP else _ROLES.get(plain(name))


def origin_and_role(name: str) -> tuple[Origin, str | None]:
    """Split a name like `y_true` or `POS (predicted)` into its labels' origin and its role."""
    words = plain(regex.sub(r"(?<=[a-z])(?=[A-Z])", "_", name[:99])).split("_")
    rest = [word for word in words if word not in f"{_PREDICTED} {_GOLD}".split()]
    if rest == words:
        role = _ROLES.get(plain(name))
        return Origin.LABEL if role == LABEL else Origin.LAYER if role else Origin.NOTHING, role
    origin = Origin.PREDICTED if set(words) & set(_PREDICTED.split()) else Origin.GOLD
    return origin, _ROLES.get("_".join(rest)) if rest else LABEL


def rank(name: str) -> int:
    """Order the names of one role, the most usual first."""
    return list(_ROLES).index(plain(name)) if plain(name) in _ROLES else -1


def is_class(name: str) -> bool:
    """Whether the name can only mean the label of a whole text, as `sentiment` does."""
    return plain(name) in _CLASSES.split()
