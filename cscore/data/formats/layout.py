"""Which column of a table holds what: from the user's columns, a header, or the values."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import pairwise

from cscore.data.formats.cells import as_list, as_text, as_words
from cscore.data.formats.names import SKIP, TAG, Naming, is_class, plain, rank
from cscore.data.formats.spans import as_span
from cscore.data.formats.table import Table, is_prose
from cscore.data.labels import entity_label
from cscore.data.records import CLASSIFY, LAYERS, PREDICTED
from cscore.errors import InputError, some, warn
from cscore.text.languages import are_languages, is_known

# The role of each column. One that is only carried along has None.
Roles = dict[str, str | None]
SPANS = "spans"
_ENOUGH_TO_JUDGE = 20
_REMEDY = (
    "Name the columns in a header row, or with --columns: by position (token,lang,_,pos) "
    "or by header (token=Word,pos=Tag or text=Post,label=Mood)."
)


@dataclass(frozen=True)
class Layout:
    """With `by_token` a row is a token, and else a whole item. TAG is the whole item's label."""

    roles: Roles
    by_token: bool = False

    def name(self, role: str) -> str | None:
        return next((name for name, own in self.roles.items() if own == role), None)


def given_roles(table: Table, naming: Naming) -> Roles:
    """What the user and the header say."""
    roles: Roles = {name: naming.role(name) if table.header else None for name in table.names}
    if naming.order and table.kind != "objects":
        roles = dict.fromkeys(roles) | dict(zip(table.names, naming.order, strict=False))
    taken = set(naming.picked.values()) - {SKIP}
    return {n: naming.picked.get(n, None if role in taken else role) for n, role in roles.items()}


def layout_of(table: Table, naming: Naming, languages: Mapping[str, str]) -> Layout:
    filled = [number for number, row in table.first if row]
    if not filled:
        return Layout(given_roles(table, naming))
    place = f"{table.at} {filled[0]}" if not table.header else table.at.rpartition(",")[0]
    try:
        _check_given(table, naming)
        roles = given_roles(table, naming)
        if not (table.header or naming.order):
            roles = _from_values(table, naming, languages, place)
        if naming.task == "nli" or not _has_token_rows(table, roles, naming):
            return Layout(_item_roles(table, roles, naming, languages))
        roles = _token_roles(table, roles, naming, languages)
        if not table.header and _starts_with_names(table, roles, languages):
            raise InputError(f"this looks like a header with unknown names. {_REMEDY}")
        return Layout(roles, by_token=True)
    except InputError as error:
        raise InputError(f"{place}: {error}") from error


def layer_of(values: Iterable[str], languages: Mapping[str, str]) -> str | None:
    """`ner` or `lang`, if that is plainly what the values are."""
    filled = [value.lower() for value in values if value]
    entities = [label for label in map(entity_label, filled) if label]
    if len(entities) > len(filled) / 2 and (set(entities) != {"O"} or set(filled) == {"o"}):
        return "ner"
    return "lang" if are_languages(filled, languages) else None


def _check_given(table: Table, naming: Naming) -> None:
    firsts = table.header or [as_text(table.cells(name)[0]) for name in table.names]
    if absent := set(naming.renamed).difference(map(plain, firsts)):
        raise InputError(
            f"no column is called {some(sorted(absent))}; there are {some(firsts, 12)}. "
            "Correct --columns."
        )
    if not (table.header or naming.order):
        if table.kind != "columns" or naming.renamed or naming.task == "nli":
            what = "premise and hypothesis" if naming.task == "nli" else "tokens or texts"
            raise InputError(f"no header row names the {what}; it has {some(firsts)}. {_REMEDY}")
    elif naming.order and table.kind != "objects":
        unnamed = set(table.names[len(naming.order) :]) - {*naming.picked, PREDICTED}
        if any(map(table.values, unnamed)):
            raise InputError(
                f"{len(table.names)} column(s) where {len(naming.order)} were expected. "
                "Name them all with --columns, and skip one with _."
            )


def _from_values(table: Table, naming: Naming, languages: Mapping[str, str], place: str) -> Roles:
    """A text may have a label beside it. Tokens come first, after their number if they have one.
    Languages and entities are known by their spelling, and one column may be left for the task."""
    columns = {name: [as_text(cell) for cell in table.cells(name)] for name in table.names}
    values, width = list(columns.values()), len(columns)
    text = max(columns, key=lambda name: sum(map(len, columns[name])))
    if not naming.layer and not table.comments and (naming.task or is_prose(columns[text])):
        labels = [n for n, own in columns.items() if n != text and len(set(own)) <= len(own) / 2]
        labels = (
            [name for name in columns if name != text] if width == 2 and naming.task else labels
        )
        return (
            dict.fromkeys(columns)
            | {name: TAG for name in labels if len(labels) == 1}
            | {text: "text"}
        )
    numbered = width > 1 and len(values[0]) > 1 and all(map(str.isdecimal, values[0]))
    start = int(numbered and width > 2 and _counts_up(values[0]))
    kinds = [SKIP if set(own) == {"_"} else layer_of(own, languages) for own in values[start + 1 :]]
    left = kinds.count(None)
    free = naming.layer if naming.layer and naming.layer not in kinds else "pos"
    roles = [kind or (free if left == 1 else None) for kind in kinds]
    different = [len(set(own)) for own in values[start:]]
    misplaced = len(values[0]) >= _ENOUGH_TO_JUDGE and 2 * different[0] < max(different)
    if (numbered and not start) or misplaced or naming.layer not in [None, *roles]:
        wanted = f" and the {naming.layer} labels" if naming.layer else ""
        raise InputError(
            f"cannot tell which of the {width} column(s) hold the tokens{wanted}. {_REMEDY}"
        )
    if left > 1:
        warn(f"{place}: {left} columns are of no known kind, and give no labels. {_REMEDY}")
    return dict(zip(columns, [*[SKIP] * start, "token", *roles], strict=True))


def _has_token_rows(table: Table, roles: Roles, naming: Naming) -> bool:
    """Beside a text, a column such as `words` may count them. It then loses its role."""
    text = next((name for name, role in roles.items() if role == "text"), None)
    texts = [as_text(cell) for cell in table.cells(text)] if text else []
    names = sorted((name for name, role in roles.items() if role == "token"), key=rank)
    for name in names:
        cells = table.cells(name)
        lists = [as_list(cell) for cell in cells if cell]
        if any(lists) and None not in lists:
            if not any(own and isinstance(own[0], dict) for own in lists):
                return False
            roles[name] = None  # spaCy's description of each token
            continue
        if table.header and is_prose(cells) and not any(not row for _, row in table.first):
            return False
        words = [as_text(cell) for cell in cells]
        if not texts or "token" in (*naming.order, *naming.renamed.values()):
            return True
        within = sum(bool(w) and w in own for w, own in zip(words, texts, strict=True))
        counts = all(word.replace(".", "").isdecimal() for word in words if word)
        if within > len(words) / 2 or not (counts or len(set(texts)) > len(texts) / 2):
            return True
        roles[name] = None
    return False


def _token_roles(table: Table, roles: Roles, naming: Naming, languages: Mapping[str, str]) -> Roles:
    texts = table.cells("text")
    for name, role in roles.items():
        if role == "id":
            ids = [as_text(cell) for cell in table.cells(name)]
            parted = any(row and not before for (_, before), (_, row) in pairwise(table.first))
            own = "sentence" not in roles.values() and _names_sentences(ids, parted)
            roles[name] = "sentence" if own else None
        elif role == TAG and naming.task != CLASSIFY:
            of_text = any(texts) and len({*zip(texts, table.cells(name), strict=True)}) == len(
                {*texts}
            )
            whole = of_text or (is_class(name) and plain(name) not in naming.renamed)
            roles[name] = None if whole else TAG
    _assign_layers(table, roles, naming, languages, [*roles])
    found = [role for role in roles.values() if role]
    if any(found.count(role) > 1 for role in ("token", "sentence", *LAYERS)):
        raise InputError(
            f"the columns read as {','.join(found)}, but no kind may come twice. {_REMEDY}"
        )
    return roles


def _item_roles(table: Table, roles: Roles, naming: Naming, languages: Mapping[str, str]) -> Roles:
    """The roles in a table with an item a row, the column that counts for each coming first."""
    roles = {name: roles[name] for name in sorted(roles, key=rank)}
    token, listed = Layout(roles).name("token"), []
    sizes = [len(as_words(cell)) for cell in table.cells(token)] if token else None
    for name, role in roles.items():
        cells = table.cells(name)
        lists = [own for own in map(as_list, cells) if own is not None]
        nested = [item for own in lists for item in own if isinstance(item, dict | list | tuple)]
        if role == "sentence":
            numbers = all(any(map(str.isdecimal, value)) for value in table.values(name))
            alone = table.kind == "objects" or not {"token", "text"} & {*roles.values()}
            is_text = plain(name) == role and (is_prose(cells) or (alone and not numbers))
            roles[name] = "text" if is_text else "id"
        elif role == TAG and naming.task == "nli" and is_class(name):
            roles[name] = naming.picked.get(name) or naming.renamed.get(plain(name))
        elif not token and role in (TAG, "ner") and lists and (nested or not any(lists)):
            is_spans = all(map(as_span, nested)) and (nested or naming.layer)
            roles[name] = SPANS if is_spans else None
        elif role in (None, TAG, *LAYERS):
            alike = sizes == [len(as_words(cell)) for cell in cells]
            per_token = (alike and (lists or is_prose(cells))) or (role and lists)
            if token and per_token and not nested and (role, naming.task) != (TAG, CLASSIFY):
                listed.append(name)
            elif role in LAYERS and (not token or (any(cells) and not alike)):
                roles[name] = None  # such as the one language that a platform gave a post
    _assign_layers(table, roles, naming, languages, listed)
    return roles


def _assign_layers(
    table: Table, roles: Roles, naming: Naming, languages: Mapping[str, str], names: list[str]
) -> None:
    """Give these columns of a value a token their layer, by their values or by the task."""
    for name in names if table.header and not naming.order else ():
        if roles[name] in (None, TAG):
            words = (as_text(word) for cell in table.cells(name) for word in as_words(cell))
            if (kind := layer_of(words, languages)) and kind not in roles.values():
                roles[name] = kind
    for name in names:
        if roles[name] == TAG and naming.task != CLASSIFY:
            free = naming.layer if naming.layer and naming.layer not in roles.values() else "pos"
            roles[name] = None if free in roles.values() else free


def _names_sentences(ids: list[str], parted: bool) -> bool:
    """An id that repeats belongs to the sentence, unless it counts up and starts again: token
    numbers also repeat, after a sentence of one word. `parted` says that there are blank rows."""
    counting = all(map(str.isdecimal, ids)) and _counts_up(ids)
    if counting and (parted or any(int(a[:9]) > int(b[:9]) for a, b in pairwise(ids))):
        return False
    return any(a == b or not b for a, b in pairwise(ids))


def _counts_up(values: list[str]) -> bool:
    steps = [(a, b) for a, b in pairwise(int(value[:9]) for value in values)]
    return all(b in (a + 1, 0, 1) for a, b in steps) and any(b == a + 1 for a, b in steps)


def _starts_with_names(table: Table, roles: Roles, languages: Mapping[str, str]) -> bool:
    """Whether the first row's labels occur nowhere else, and its language is none that we know."""
    labelled = {role: table.cells(name) for name, role in roles.items() if role in LAYERS}
    if not labelled or any(len(v) < 5 or not v[0] or v[0] in v[1:] for v in labelled.values()):
        return False
    if "lang" in labelled:
        first = as_text(labelled["lang"][0])
        return not is_known(first) and first.lower() not in languages
    return table.kind != "columns"
