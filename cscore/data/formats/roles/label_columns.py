"""The columns that hold a task's labels, in a file that may have both gold and predictions."""

import re
from collections.abc import Iterable, Mapping

from cscore.data.formats.names import (
    LABEL,
    SKIP,
    Origin,
    ReadOptions,
    is_class,
    origin_and_role,
    plain,
    rank,
)
from cscore.data.formats.table import Table
from cscore.data.labels import PAIR_LABELS, layer_of
from cscore.data.records import CLASSIFY
from cscore.text.languages import NEUTRAL, language_code


def label_columns(
    table: Table, options: ReadOptions, named: Mapping[str, str], known: Iterable[str] = ()
) -> dict[str, Origin]:
    """Those that the user has `named`, those whose names say so, and any other that holds the same
    labels or `known` ones."""
    wanted, origins, roles = options.layer or LABEL, {}, {}
    for name in table.names if (table.header or named) and table.kind != "corpus" else ():
        origin, role = origin_and_role(name) if table.header else (Origin.NOTHING, None)
        if is_class(name) and options.task != CLASSIFY:
            origin, role = Origin.NOTHING, None
        if role == LABEL != wanted and origin != Origin.PREDICTED:
            role = layer_of(table.values(name), options.languages) or LABEL
        is_free = named.get(name, SKIP) == SKIP and role in (wanted, LABEL, None)
        if is_free or named.get(name) in (wanted, LABEL):
            origins[name], roles[name] = origin, role
    # `system` and `model` also name columns that say which model was run.
    guesses = [
        name
        for name, role in roles.items()
        if role and origins[name] == Origin.PREDICTED
        if plain(name) not in ("system", "model") or len(set(table.values(name))) > 1
    ]
    plainly = [name for name, role in roles.items() if role and origins[name] < Origin.NOTHING]
    layers = [name for name in plainly if roles[name] == wanted != LABEL]
    labels = sorted((name for name in plainly if origins[name] == Origin.LABEL), key=rank)
    # Beside `label`, `category` may hold something else, and so may `entities` beside `ner`.
    usual = sorted(layers, key=rank)[:1] or [name for name in labels[:1] if not is_class(name)]
    given = [name for name in roles if named.get(name) in (wanted, LABEL)]
    sure = given or usual or labels or plainly
    if options.task == "nli":
        known = PAIR_LABELS
    known = {*known} or {value for name in sure or guesses for value in table.values(name)}
    return {
        name: origin
        for name, origin in origins.items()
        if name in sure + guesses or holds_labels(table, name, wanted, known)
    }


def holds_labels(table: Table, name: str, role: str, known: Iterable[str]) -> bool:
    values = table.values(name)
    if origin_and_role(name)[0] == Origin.NOTHING and all(map(str.isdecimal, values)):
        return False  # counts look like classes that are numbered
    expected = set(folded(known, role))
    labels = [v for v in folded(values, role) if v in expected or re.fullmatch(r"label_\d+", v)]
    # Entities' O is also a spelling of the neutral language.
    return len(labels) > len(values) / 2 and (role != "lang" or set(labels) != {NEUTRAL})


def folded(labels: Iterable[str], role: str) -> list[str]:
    """One form for each label's spellings."""
    lowered = [label.strip().lower() for label in labels]
    forms = {x: language_code(x) if role == "lang" else PAIR_LABELS.get(x, x) for x in {*lowered}}
    return [forms[label] for label in lowered]
