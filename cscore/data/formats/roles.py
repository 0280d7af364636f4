"""Which column holds what. `find_roles` alone decides that, once for a whole table.

What the user names wins. Then come the header's names, and then the values. Where more than one
reading fits, the error is a question that shows the option to type.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from cscore.data.formats.exports import as_span
from cscore.data.formats.names import (
    LABEL,
    SKIP,
    SPANS,
    Origin,
    ReadOptions,
    is_class,
    origin_and_role,
    plain,
    rank,
    role_of,
)
from cscore.data.formats.table import Table, as_list, as_text, as_words, is_prose
from cscore.data.labels import PAIR_LABELS, layer_of
from cscore.data.records import CLASSIFY, LAYERS, PREDICTED
from cscore.errors import InputError, some, warn
from cscore.text.languages import NEUTRAL, is_known, language_code
from cscore.text.tokenizer import tokenize

_OF_CORPUS = {"tokens": "token", "sent_id": "id"} | {layer: layer for layer in LAYERS}
_USUAL_SENTENCE = 30
_ENOUGH_TO_JUDGE = 20
_REMEDY = "Name them with --columns, such as token,lang,_,pos or id,text,label."


@dataclass(frozen=True)
class Roles:
    """Each column's role. A column without one is carried along. With `by_token` a row is a token,
    and otherwise a whole item. The role LABEL is the label of a whole item."""

    by_column: Mapping[str, str]
    by_token: bool = False

    def columns(self, role: str) -> list[str]:
        return [name for name in self.by_column if self.by_column[name] == role]

    def column(self, role: str) -> str | None:
        return next(iter(self.columns(role)), None)


@dataclass(frozen=True)
class _Hints:
    """`roles` has the likely role of some columns, the most usual names first. Several columns may
    have the same role. `named` has the user's roles. With `by_header`, other columns may be
    guessed."""

    table: Table
    options: ReadOptions
    roles: Mapping[str, str]
    named: Mapping[str, str]
    by_header: bool

    def columns(self, role: str) -> list[str]:
        return [name for name in self.roles if self.roles[name] == role]

    @property
    def is_tagged(self) -> bool:
        """Whether cscore wrote the table."""
        return PREDICTED in self.table.names

    def one_of(self, names: list[str], role: str) -> dict[str, str]:
        """Pick the role's column. In a table that cscore wrote, the one that it added wins."""
        added = [name for name in self.table.names if name in names and name.endswith(role)]
        return _sole_column(added[-1:] if self.is_tagged and added else names, role)


def find_roles(table: Table, options: ReadOptions) -> Roles:
    named = named_roles(table, options)
    filled = [number for number, row in table.first if row]
    if table.kind == "corpus":
        return Roles({n: r for n, r in _OF_CORPUS.items() if r not in named.values()} | named)
    if not filled:
        return Roles(named)
    try:
        if not (table.header or named):
            named = _roles_by_values(table, options)
        hints = _hints(table, options, named)
        roles = {name: SKIP for name in named if named[name] == SKIP}
        if options.task == "nli" or _are_pairs(hints):
            return Roles(roles | _pair_roles(hints))
        content, by_token = _content_roles(hints)
        roles |= content | _layer_roles(hints, content, by_token)
        if not table.header:
            _refuse_unknown_header(table, roles, options)
        if by_token and "sentence" not in roles.values():
            _require_sentence_breaks(table, [name for name in table.names if name not in roles])
        return Roles(roles, by_token)
    except InputError as error:
        place = table.source if table.header else f"{table.at} {filled[0]}"
        raise InputError(f"{place}: {error}") from error


def named_roles(table: Table, options: ReadOptions) -> dict[str, str]:
    """The roles that the user gave."""
    roles = {}
    if options.order and table.kind in ("columns", "csv", "workbook"):
        roles = {n: str(role_of(word)) for n, word in zip(table.names, options.order, strict=False)}
        if any(table.values(name) for name in set(table.names) - {*roles, PREDICTED}):
            raise InputError(
                f"{table.source}: {len(table.names)} column(s) where {len(options.order)} were "
                "expected. Name them all with --columns, and skip one with _."
            )
    for wanted, role in options.named.items():
        alike = [name for name in table.names if plain(name) == plain(wanted)]
        if table.names and not alike:
            raise InputError(
                f"{table.source}: no column is called {wanted[:40]!r}; {_first_row(table)}. "
                "Correct --columns."
            )
        roles |= dict.fromkeys([wanted] if wanted in alike else alike[:1], role)
    return roles


def _hints(table: Table, options: ReadOptions, named: dict[str, str]) -> _Hints:
    """Collect the likely roles. For a task, gold labels are chosen over predictions beside them."""
    by_header = bool(table.header) and not ((options.order and named) or options.only_named)
    roles = dict(named)
    for name in sorted(table.names, key=rank) if by_header else ():
        if (role := role_of(name)) and role not in (SKIP, *named.values()):
            roles.setdefault(name, role)
    for name in table.names if by_header and PREDICTED in table.names else ():
        role = role_of(name.replace("predicted_", ""))
        if role in ("token", "sentence", *LAYERS) and role not in named.values():
            roles.setdefault(name, role)
    wanted = options.layer or LABEL
    if options.task and by_header and not {wanted, LABEL} & {*named.values()}:
        origins = label_columns(table, options, named)
        gold = [n for n in origins if origins[n] == min(origins.values()) and n not in named]
        roles = {n: "" if n in origins or r == wanted else r for n, r in roles.items()}
        roles |= dict.fromkeys(origins, "") | _sole_column(gold, wanted) | named
    return _Hints(table, options, roles, named, by_header)


def _are_pairs(hints: _Hints) -> bool:
    """Whether the rows are pairs. Beside a text, a `dialogue` column may only name its source."""
    roles, content = set(hints.roles.values()), {"text", "token"}
    is_whole = "hypothesis" in roles or not roles & content
    return "premise" in roles and is_whole and not content & {*hints.named.values()}


def _pair_roles(hints: _Hints) -> dict[str, str]:
    roles = _sole_column((hints.columns("id") + hints.columns("sentence"))[:1], "id")
    for role in ("premise", "hypothesis", LABEL):
        names = [name for name in hints.columns(role) if name in hints.named or not is_class(name)]
        roles |= _sole_column(names[:1], role)
    return roles


def _sole_column(names: Sequence[str], role: str) -> dict[str, str]:
    """Give the role to the only candidate, if there is one. With several, ask the user."""
    if len(names) > 1:
        raise InputError(
            f"which column holds the {role}: {some(names, 12)}? Add --columns {role}=NAME."
        )
    return dict.fromkeys(names, role)


def _first_row(table: Table) -> str:
    cells = table.names if table.header else [table.texts(name)[0] for name in table.names]
    return f"the first row has {some(cells, 12)}"


def _sizes(table: Table, name: str) -> list[int]:
    return [len(as_words(cell)) for cell in table.cells(name)]


def _nested_items(table: Table, name: str) -> list[object]:
    """The lists and objects inside a column's lists."""
    items = (item for cell in table.cells(name) for item in as_list(cell) or ())
    return [item for item in items if isinstance(item, dict | list | tuple)]


def _is_parallel(table: Table, name: str, token: str) -> bool:
    """Whether each cell has a plain value for each token in its row."""
    cells = table.cells(name)
    has_several = is_prose(cells) or any(map(as_list, cells))
    alike = has_several and _sizes(table, name) == _sizes(table, token)
    return alike and not _nested_items(table, name)


def _counts_up(values: list[str]) -> bool:
    """Whether the values number the tokens of each sentence."""
    if not all(map(str.isdecimal, values)):
        return False
    steps = list(pairwise(int(value[:9]) for value in values))
    return all(b in (a + 1, 0, 1) for a, b in steps) and any(b == a + 1 for a, b in steps)


def _content_roles(hints: _Hints) -> tuple[dict[str, str], bool]:
    """The columns of the text, the tokens and the ids, and whether a row is a token."""
    table = hints.table
    spelt_out = [name for name in hints.columns("sentence") if _is_text(hints, name)]
    texts = hints.columns("text") + ([] if "text" in hints.named.values() else spelt_out)
    text = next(iter(texts), None)
    tokens = [name for name in hints.columns("token") if _holds_tokens(hints, name, text)]
    if tokens and not _is_listed(table, tokens[0]):
        return hints.one_of(tokens, "token") | _sentence_roles(hints), True
    ids = [n for n in hints.columns("id") + hints.columns("sentence") if n not in spelt_out]
    ids = [name for name in ids if name in hints.named][:1] or ids[:1]
    if tokens or not text or text in hints.named:
        return _sole_column(tokens[:1], "token") | _sole_column(ids, "id") | _sole_column(
            texts[:1], "text"
        ), False
    texts = _likely_texts(table, texts)
    roles = _sole_column(ids, "id") | _sole_column(texts, "text")
    words, keys = table.texts(texts[0]), table.texts(next(iter(ids), None))
    if any(keys) and len(words) > 5 and _has_runs(keys) and not is_prose(words):
        raise _word_or_text(texts[0], ids[0], texts[0])
    return roles, False


def _likely_texts(table: Table, names: list[str]) -> list[str]:
    """An export may cut `text`, and have the whole of it beside under a name like `full_text`."""
    longest = {name: max(map(len, table.texts(name))) for name in names}
    full = [n for n in names if "full_text" in plain(n) and longest[n] >= max(longest.values()) / 2]
    if full:
        return full[:1] if all(table.cells(full[0])) else names
    usual = [name for name in names if plain(name) == "text"]
    return usual[:1] or [name for name in names if is_prose(table.cells(name))] or names


def _word_or_text(token: str, sentence: str, text: str) -> InputError:
    return InputError(
        f"is a row a word? Then add --columns token={token},sentence={sentence}. "
        f"If it is a text, add --columns text={text}."
    )


def _require_sentence_breaks(table: Table, carried: list[str]) -> None:
    """Refuse token rows with no sentence breaks, unless they are few and no column looks like
    ids."""
    keys = [
        name for name in carried if _has_runs(table.texts(name)) and len({*table.texts(name)}) > 1
    ]
    is_long = len(table.first) > _USUAL_SENTENCE and (carried or table.kind != "columns")
    if (keys or is_long) and not (table.has_blank_rows or table.comments):
        maybe = f" It may be {some(keys)}; name several as sentence=A,sentence=B." if keys else ""
        raise InputError(
            "where does a sentence end? Put a blank row between sentences, or name the column of "
            f"their ids with --columns sentence=NAME.{maybe}"
        )


def _is_text(hints: _Hints, name: str) -> bool:
    """Whether a column called `sentence` holds the text, and not the id."""
    if name in hints.named or plain(name) != "sentence":
        return False
    numbers = all(any(map(str.isdecimal, value)) for value in hints.table.values(name))
    alone = hints.table.kind == "objects" or not {"text", "token"} & {*hints.roles.values()}
    return is_prose(hints.table.cells(name)) or (alone and not numbers)


def _holds_tokens(hints: _Hints, name: str, text: str | None) -> bool:
    """Whether the column holds the tokens. Beside a text, `words` may instead hold a count, a
    keyword, spaCy's token objects, or the words of another text."""
    table, posts = hints.table, hints.table.texts(text)
    if name in hints.named or not text:
        return name in hints.named or not _nested_items(table, name)
    text_wins = text in hints.named and not hints.options.layer
    if _is_listed(table, name):
        rows = list(zip(map(as_words, table.cells(name)), posts, strict=True))
        if all("".join(map(str, words)) == "".join(tokenize(post)) for words, post in rows):
            return True
        has_layers = any(
            _is_parallel(table, other, name) for other in {*table.names} - {name, text}
        )
        is_corpus = has_layers and not hints.is_tagged
        lacks_text = any(words and not post for words, post in rows)
        return not text_wins and (is_corpus or lacks_text) and not _nested_items(table, name)
    words = table.texts(name)
    if text_wins or all(word.replace(".", "").isdecimal() for word in words if word):
        return False
    within = sum(not post or word in post for word, post in zip(words, posts, strict=True))
    repeats = len(set(posts) - {""}) <= len(posts) / 2
    keys = hints.columns("sentence") + hints.columns("id")
    if within > len(posts) / 2 and (repeats or (name.endswith("token") and keys)):
        return True
    if text in keys:  # the ids under `sentence` may have spaces
        return repeats or name == "token"
    if hints.is_tagged:
        return False
    if not is_prose(posts) and (repeats or all(map(str.isdecimal, posts))):
        return True  # such as the number of an `utterance`
    if keys := [key for key in keys if any(table.cells(key)) and _has_runs(table.texts(key))]:
        raise _word_or_text(name, keys[0], text)
    return False


def _is_listed(table: Table, name: str) -> bool:
    """Whether a cell holds a whole sentence's tokens."""
    cells = [cell for cell in table.cells(name) if cell]
    lists = [as_list(cell) for cell in cells]
    spaced = is_prose(cells) and bool(table.header) and not table.has_blank_rows
    return spaced or (any(lists) and lists.count(None) < len(lists) / 2)


def _sentence_roles(hints: _Hints) -> dict[str, str]:
    """The columns that identify a token row's sentence. A repeating `id` does, unless it numbers
    the tokens."""
    if names := hints.columns("sentence"):
        return (
            dict.fromkeys(names, "sentence")
            if names[0] in hints.named
            else hints.one_of(names, "sentence")
        )
    for name in hints.columns("id"):
        ids = hints.table.texts(name)
        restarts = _counts_up(ids) and any(int(a[:9]) > int(b[:9]) for a, b in pairwise(ids))
        is_number = restarts or (_counts_up(ids) and hints.table.has_blank_rows)
        if not is_number and any(a == b or not b for a, b in pairwise(ids)):
            return {name: "sentence"}
    return {}


def _has_runs(values: list[str]) -> bool:
    """Whether most values repeat the one above."""
    return len(list(groupby(values))) <= len(values) / 2


def _layer_roles(hints: _Hints, content: dict[str, str], by_token: bool) -> dict[str, str]:
    """The columns of layers, spans and item labels. `content` has the roles found so far."""
    table, options = hints.table, hints.options
    token = next((name for name in content if content[name] == "token"), None)
    roles, per_token = dict[str, str](), []
    for name in dict.fromkeys([*hints.roles, *table.names]):
        hint = hints.roles.get(name)
        if name in content or hint not in (None, LABEL, SPANS, *LAYERS):
            continue
        lists = [items for items in map(as_list, table.cells(name)) if items is not None]
        nested = _nested_items(table, name)
        if hint and not token and lists and (nested or not any(lists)):
            if (
                all(map(as_span, nested))
                and (nested or options.layer)
                and SPANS not in roles.values()
            ):
                roles[name] = SPANS
        elif hint == LABEL and _labels_whole_item(hints, name, content, by_token):
            if LABEL not in roles.values() and (options.task == CLASSIFY or not by_token):
                roles[name] = LABEL
        elif by_token or (hint and name in hints.named):
            per_token.append(name)
        elif token and not nested:
            # A platform's one language for a post is no layer.
            fits = _sizes(table, name) == _sizes(table, token) or not table.values(name)
            fits = fits or (bool(lists) and not hints.is_tagged)
            per_token += [name] if (hint and fits) or _is_parallel(table, name, token) else []
    roles |= _by_layer(hints, per_token, by_token)
    if token and not by_token and table.kind == "objects":
        # A later object may bring a layer that the first ones lack.
        roles |= {x: x for x in LAYERS if x not in (*table.names, *roles.values())}
    return roles


def _labels_whole_item(hints: _Hints, name: str, content: dict[str, str], by_token: bool) -> bool:
    """Whether a column of labels has one for each sentence, and not for each token."""
    table, column = hints.table, {role: name for name, role in content.items()}
    if hints.options.task == CLASSIFY or "token" not in column:
        return True
    if not by_token:
        return not (
            any(map(as_list, table.cells(name))) or _is_parallel(table, name, column["token"])
        )
    ids = table.texts(column.get("sentence"))
    constant = len({*zip(ids, table.texts(name), strict=True)}) == len({*ids})
    has_texts = "text" in map(role_of, table.names)
    return name not in hints.named and (is_class(name) or (constant and has_texts))


def _by_layer(hints: _Hints, names: list[str], by_token: bool) -> dict[str, str]:
    """Give each per-token column its layer: by its name, else by its values or the task."""
    table, options, kinds = hints.table, hints.options, {}
    for name in names:
        is_open = name not in hints.roles and origin_and_role(name)[0] != Origin.PREDICTED
        if hints.roles.get(name) == LABEL or (hints.by_header and is_open):
            words = (as_text(word) for cell in table.cells(name) for word in as_words(cell))
            kinds[name] = layer_of(words, options.languages)
    roles: dict[str, str] = {}
    for layer in LAYERS:
        alike = [name for name in kinds if kinds[name] == layer]
        found = [name for name in hints.columns(layer) if name in names]
        found = found or [name for name in alike if name in hints.named] or alike
        roles |= hints.one_of(found if by_token else found[:1], layer)
    for name in hints.columns(LABEL):
        free = options.layer if options.layer and options.layer not in roles.values() else "pos"
        if name in kinds and not kinds[name] and free not in roles.values():
            roles[name] = free
    return roles


def _roles_by_values(table: Table, options: ReadOptions) -> dict[str, str]:
    """Guess roles without a header. A spreadsheet nearly always has one, so ask about those."""
    if options.task == "nli":
        raise InputError(f"no header row names the premise and hypothesis. {_REMEDY}")
    columns = {name: table.texts(name) for name in table.names}
    text = max(columns, key=lambda name: sum(map(len, columns[name])))
    has_texts = not (options.layer or table.comments) and (options.task or is_prose(columns[text]))
    if table.kind != "columns" and not (has_texts and table.source.lower().endswith(".tsv")):
        raise InputError(
            "which column holds the text or the words? Add --columns text=NAME; "
            f"{_first_row(table)}. If that row is no header, name every column instead, as in "
            "--columns id,text,label."
        )
    if not has_texts:
        return _token_roles(table, columns, options)
    others = {name: cells for name, cells in columns.items() if name != text}
    labels = [name for name, cells in others.items() if len(set(cells)) <= len(cells) / 2]
    has_ids = any(cell[-1:].isdigit() for cells in others.values() for cell in cells)
    if len(others) == 1 and (options.task or not has_ids):
        labels = list(others)
    rivals = [name for name in others if name not in labels and is_prose(others[name])]
    return _sole_column([text, *rivals], "text") | (
        _sole_column(labels, LABEL) if len(labels) == 1 else {}
    )


def _token_roles(
    table: Table, columns: dict[str, list[str]], options: ReadOptions
) -> dict[str, str]:
    """Tokens come first, or after their number. Languages and entities are known by their
    spelling, and one column may be left for the task."""
    values, width = list(columns.values()), len(columns)
    numbered = width > 1 and len(values[0]) > 1 and all(map(str.isdecimal, values[0]))
    start = int(width > 2 and _counts_up(values[0]))
    kinds = [SKIP if {*v} == {"_"} else layer_of(v, options.languages) for v in values[start + 1 :]]
    left = kinds.count(None)
    free = options.layer if options.layer and options.layer not in kinds else "pos"
    roles = [*[SKIP] * start, "token", *(kind or (free if left == 1 else None) for kind in kinds)]
    different = [len(set(cells)) for cells in values[start:]]
    misplaced = len(values[0]) >= _ENOUGH_TO_JUDGE and 2 * different[0] < max(different)
    if (numbered and not start) or misplaced or options.layer not in [None, *roles]:
        wanted = f" and the {options.layer} labels" if options.layer else ""
        raise InputError(
            f"cannot tell which of the {width} column(s) hold the tokens{wanted}. {_REMEDY}"
        )
    if left > 1:
        warn(f"{table.source}: {left} columns are of no known kind, and give no labels. {_REMEDY}")
    return {name: role for name, role in zip(columns, roles, strict=True) if role}


def _refuse_unknown_header(table: Table, roles: Mapping[str, str], options: ReadOptions) -> None:
    """The first row may be a header if its labels occur nowhere else."""
    cells = {role: table.texts(name) for name, role in roles.items()}
    labels = [cells[role] for role in (*LAYERS, LABEL) if role in cells]
    if not labels or any(len(v) < 5 or not v[0] or v[0] in v[1:] for v in labels):
        return
    if "lang" in cells:
        first = cells["lang"][0]
        is_header = not is_known(first) and first.lower() not in options.languages
    elif "text" in cells:
        is_header = " " not in cells["text"][0] and len(set(labels[0])) <= len(labels[0]) / 2
    else:
        is_header = table.kind != "columns"
    if is_header:
        raise InputError(
            "this looks like a header with unknown names. Say what they mean with --columns, "
            "such as token=Word,pos=Tag or text=Post,label=Mood."
        )


def label_columns(
    table: Table, options: ReadOptions, named: Mapping[str, str], known: Iterable[str] = ()
) -> dict[str, Origin]:
    """The columns that may hold the task's labels, each with its origin: those that the user
    `named`, those whose names say so, and any other with the same labels or `known` ones."""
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
    announced = [name for name, role in roles.items() if role and origins[name] < Origin.NOTHING]
    layers = [name for name in announced if roles[name] == wanted != LABEL]
    labels = sorted((name for name in announced if origins[name] == Origin.LABEL), key=rank)
    # Beside `label`, `category` may hold something else, and so may `entities` beside `ner`.
    usual = sorted(layers, key=rank)[:1] or [name for name in labels[:1] if not is_class(name)]
    given = [name for name in roles if named.get(name) in (wanted, LABEL)]
    sure = given or usual or labels or announced
    if options.task == "nli":
        known = PAIR_LABELS
    known = {*known} or {value for name in sure or guesses for value in table.values(name)}
    return {
        name: origin
        for name, origin in origins.items()
        if name in sure + guesses or holds_labels(table, name, wanted, known)
    }


def holds_labels(table: Table, name: str, role: str, known: Iterable[str]) -> bool:
    """Whether most of the column's values are among the `known` labels."""
    values = table.values(name)
    if origin_and_role(name)[0] == Origin.NOTHING and all(map(str.isdecimal, values)):
        return False  # counts look like classes that are numbered
    expected = set(folded(known, role))
    labels = [v for v in folded(values, role) if v in expected or re.fullmatch(r"label_\d+", v)]
    # Entities' O is also a spelling of the neutral language.
    return len(labels) > len(values) / 2 and (role != "lang" or set(labels) != {NEUTRAL})


def folded(labels: Iterable[str], role: str) -> list[str]:
    """Normalize labels, so that the spellings of one label are equal."""
    lowered = [label.strip().lower() for label in labels]
    forms = {x: language_code(x) if role == "lang" else PAIR_LABELS.get(x, x) for x in {*lowered}}
    return [forms[label] for label in lowered]
