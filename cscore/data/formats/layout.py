"""Which column of a table holds what: from the user's columns, a header, or the labels."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from cscore.data.formats.cells import Row
from cscore.data.formats.extras import column_names
from cscore.data.formats.names import CLASS, SKIP, TAG, Naming, plain
from cscore.data.labels import entity_label
from cscore.data.records import LAYERS, PREDICTED
from cscore.errors import InputError, warn
from cscore.text.languages import NEUTRAL, is_known, language_code

# A title and notes may stand above the header.
HEADER_WITHIN = 10
_ENOUGH_TO_JUDGE = 20
_REMEDY = (
    "Name the columns in a header row, or with --columns: by position (token,lang,_,pos) "
    "or by header (token=Word,pos=Tag)."
)


@dataclass(frozen=True)
class Layout:
    """Each column's role. The data starts after line `header_line`. `extra` has the positions and
    names of the columns that are only carried along."""

    roles: list[str]
    header: Sequence[str]
    header_line: int
    extra: Mapping[int, str]


def find_header(rows: Iterable[Row], naming: Naming, needed: set[str]) -> Row | None:
    """The first row that names all the needed roles."""
    return next((row for row in rows if needed <= set(map(naming.role, row[1]))), None)


def token_layout(
    first: list[Row], path: Path, naming: Naming, languages: Mapping[str, str], *, is_csv: bool
) -> Layout:
    """From the first filled rows of a table with a token a row, or with a `text` a row."""
    at = _header_position(first, naming, is_csv)
    line, header = first[at] if at is not None else (0, [])
    rows = [cells for number, cells in first if number > line]
    try:
        if naming.order:
            roles = [*naming.order, *[SKIP] * (header[len(naming.order) :] == [PREDICTED])]
        elif header:
            naming.require_renamed(header)
            parted = first[-1][0] - line > len(rows)
            roles = _from_header(header, rows, naming, languages, parted=parted)
        elif naming.renamed or is_csv:
            raise InputError(f"no header row names the token column. {_REMEDY}")
        else:
            roles = _from_labels(rows, naming, languages, f"{path}, line {first[0][0]}")
        free = (naming.layer or "pos") if "token" in roles else SKIP
        roles = [{TAG: free, CLASS: SKIP}.get(role, role) for role in roles]
        _check(roles)
        if not header and _starts_with_names(rows, roles, languages, is_csv):
            raise InputError(f"this looks like a header with unknown names. {_REMEDY}")
    except InputError as error:
        raise InputError(f"{path}, line {line or first[0][0]}: {error}") from error
    if header and any(len(cells) == len(header) > 2 for _, cells in first[:at]):
        warn(f"{path}, line {line}: the rows above this header are left out.")
    return Layout(roles, header, line, _extra(roles, header, naming))


def _extra(roles: list[str], header: Sequence[str], naming: Naming) -> dict[int, str]:
    """Not the columns that the user skips, nor the tokens' numbers in a file without a header."""
    names = column_names(header, len(roles))
    spare = (SKIP,) if "token" in roles else (SKIP, *LAYERS)
    start = len(naming.order) or (0 if header else 1)
    return {
        i: names[i]
        for i, role in enumerate(roles)
        if (role == "text" or (role in spare and i >= start))
        and naming.renamed.get(plain(names[i])) != SKIP
    }


def _header_position(first: list[Row], naming: Naming, is_csv: bool) -> int | None:
    """A header names the tokens and something else; `word en NOUN` is a token."""
    widest = max(len(cells) for _, cells in first[-_ENOUGH_TO_JUDGE:])
    for position, (_, cells) in enumerate(first[:HEADER_WITHIN]):
        roles = [role for role in map(naming.role, cells) if role]
        following = [len(row) for _, row in first[position + 1 : position + 2]]
        wide = len(roles) < len(cells) and len(cells) > widest
        # The last columns of a spreadsheet may be empty for many rows.
        if wide and not (is_csv and len(set(roles)) > 1):
            continue  # a title that happens to use such words
        if "token" in roles and (len(roles) > 1 or is_csv or naming.renamed):
            if len(roles) == len(cells) or is_csv or following == [len(cells)]:
                return position
        elif (
            "token" not in roles
            and (is_csv or position == 0)
            and "text" in roles
            and (is_csv or len(roles) > 1 or naming.renamed)
        ):
            return position
    return None


def _from_header(
    header: Sequence[str],
    rows: list[list[str]],
    naming: Naming,
    languages: Mapping[str, str],
    *,
    parted: bool,
) -> list[str]:
    """`parted` says that there are blank rows between the `rows`."""
    roles = [naming.role(name) for name in header]
    for i, role in enumerate(roles):
        values = _column(rows, i)
        if role == "id":
            shared = _names_sentences(values, parted)
            own = "sentence" not in roles and (shared or "token" not in roles)
            roles[i] = "sentence" if own else SKIP
        elif role in (None, TAG):
            kind = layer_of(values, languages)
            if kind and kind not in roles:
                roles[i] = kind
    free = naming.layer if naming.layer and naming.layer not in roles else "pos"
    taken = free in roles or "token" not in roles
    spare = {TAG: SKIP if taken else free, "text": SKIP if "token" in roles else "text"}
    return [spare.get(role, role) if role else SKIP for role in roles]


def _from_labels(
    rows: list[list[str]], naming: Naming, languages: Mapping[str, str], place: str
) -> list[str]:
    """Tokens come first, after their number if they have one. Languages and entities are known
    by their spelling, and one column may be left for the task."""
    width = max(len(cells) for cells in rows[:_ENOUGH_TO_JUDGE])
    columns = [_column(rows, i) for i in range(width)]
    numbered = width > 1 and len(rows) > 1 and all(value.isdecimal() for value in columns[0])
    start = int(numbered and width > 2 and _counts_up(columns[0]))
    kinds = [layer_of(column, languages) for column in columns[start + 1 :]]
    left = kinds.count(None)
    free = naming.layer if naming.layer and naming.layer not in kinds else "pos"
    labels = [kind or (free if left == 1 else SKIP) for kind in kinds]
    different = [len(set(column)) for column in columns[start:]]
    misplaced = len(rows) >= _ENOUGH_TO_JUDGE and 2 * different[0] < max(different)
    if (numbered and not start) or misplaced or naming.layer not in [None, *labels]:
        wanted = f" and the {naming.layer} labels" if naming.layer else ""
        raise InputError(
            f"cannot tell which of the {width} column(s) hold the tokens{wanted}. {_REMEDY}"
        )
    if left > 1:
        warn(f"{place}: {left} columns are of no known kind, and give no labels. {_REMEDY}")
    return [*[SKIP] * start, "token", *labels]


def _column(rows: list[list[str]], i: int) -> list[str]:
    return [cells[i].strip() if i < len(cells) else "" for cells in rows]


def _names_sentences(ids: list[str], parted: bool) -> bool:
    """An id that repeats belongs to the sentence, unless it counts up and starts again: token
    numbers also repeat, after a sentence of one word."""
    counting = all(map(str.isdecimal, ids)) and _counts_up(ids)
    if counting and (parted or any(int(a[:9]) > int(b[:9]) for a, b in pairwise(ids))):
        return False
    return any(a == b or not b for a, b in pairwise(ids))


def _counts_up(values: list[str]) -> bool:
    steps = [(a, b) for a, b in pairwise(int(value[:9]) for value in values)]
    return all(b in (a + 1, 0, 1) for a, b in steps) and any(b == a + 1 for a, b in steps)


def layer_of(values: list[str], languages: Mapping[str, str]) -> str | None:
    filled = [value.lower() for value in values if value]
    known = [value for value in filled if is_known(value) or value in languages]
    entities = [label for label in map(entity_label, filled) if label]
    if len(entities) > len(filled) / 2 and (set(entities) != {"O"} or set(filled) == {"o"}):
        return "ner"
    spoken = any(value in languages or language_code(value) != NEUTRAL for value in set(known))
    return "lang" if len(known) > len(filled) / 2 and spoken else None


def _check(roles: list[str]) -> None:
    once = ("token", "text", "sentence", *LAYERS)
    if any(roles.count(role) > 1 for role in once) or not {"token", "text"} & set(roles):
        raise InputError(
            f"the columns read as {','.join(roles)}, but one must hold the tokens and no kind "
            f"may come twice. {_REMEDY}"
        )


def _starts_with_names(
    rows: list[list[str]], roles: list[str], languages: Mapping[str, str], is_csv: bool
) -> bool:
    """Whether the first row's labels occur nowhere else, and its language is none that we know."""
    labelled = {role: _column(rows, i) for i, role in enumerate(roles) if role in LAYERS}
    if len(rows) < 5 or not labelled or any(v[0] in v[1:] for v in labelled.values()):
        return False
    if "lang" in labelled:
        return not is_known(labelled["lang"][0]) and plain(labelled["lang"][0]) not in languages
    return is_csv
