"""Roles from the values alone, for a file with no header."""

from collections.abc import Mapping

from cscore.data.formats.cells import is_prose
from cscore.data.formats.names import LABEL, SKIP, ReadOptions
from cscore.data.formats.roles.hints import counts_up, first_row, only
from cscore.data.formats.table import Table
from cscore.data.labels import layer_of
from cscore.data.records import LAYERS
from cscore.errors import InputError, warn
from cscore.text.languages import is_known

_ENOUGH_TO_JUDGE = 20
_REMEDY = "Name them with --columns, such as token,lang,_,pos or id,text,label."


def roles_by_values(table: Table, options: ReadOptions) -> dict[str, str]:
    """A spreadsheet nearly always has a header, so one that seems to lack it is asked about."""
    if options.task == "nli":
        raise InputError(f"no header row names the premise and hypothesis. {_REMEDY}")
    columns = {name: table.texts(name) for name in table.names}
    text = max(columns, key=lambda name: sum(map(len, columns[name])))
    has_texts = not (options.layer or table.comments) and (options.task or is_prose(columns[text]))
    if table.kind != "columns" and not (has_texts and table.source.lower().endswith(".tsv")):
        raise InputError(
            f"which column holds the text or the words? No header row says; {first_row(table)}. "
            "Add --columns text=NAME, or without a header name them all: --columns id,text,label."
        )
    if not has_texts:
        return _token_roles(table, columns, options)
    others = {name: cells for name, cells in columns.items() if name != text}
    labels = [name for name, cells in others.items() if len(set(cells)) <= len(cells) / 2]
    has_ids = any(cell[-1:].isdigit() for cells in others.values() for cell in cells)
    if len(others) == 1 and (options.task or not has_ids):
        labels = list(others)
    rivals = [name for name in others if name not in labels and is_prose(others[name])]
    return only([text, *rivals], "text") | (only(labels, LABEL) if len(labels) == 1 else {})


def _token_roles(
    table: Table, columns: dict[str, list[str]], options: ReadOptions
) -> dict[str, str]:
    """Tokens come first, or after their number. Languages and entities are known by their
    spelling, and one column may be left for the task."""
    values, width = list(columns.values()), len(columns)
    numbered = width > 1 and len(values[0]) > 1 and all(map(str.isdecimal, values[0]))
    start = int(width > 2 and counts_up(values[0]))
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


def refuse_unknown_header(table: Table, roles: Mapping[str, str], options: ReadOptions) -> None:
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
