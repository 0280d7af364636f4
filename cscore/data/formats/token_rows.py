"""Tables with a token a row: gathered into sentences, and spread out again."""

from collections.abc import Iterator, Mapping, Sequence
from sys import intern
from typing import Any

from cscore.data.formats.cells import as_text
from cscore.data.formats.comments import read_comments
from cscore.data.formats.names import LABEL, SKIP
from cscore.data.formats.roles import Roles
from cscore.data.formats.table import Row, Table
from cscore.data.records import LAYERS
from cscore.errors import InputError

MAX_TOKENS = 20_000
CONFIDENCES = {layer: f"{layer}_confidence" for layer in LAYERS}
# A sentence's value of more characters stands in its first row alone.
_REPEATED = 100


def too_long(place: str) -> InputError:
    return InputError(
        f"{place}: a sentence of more than {MAX_TOKENS:,} tokens starts here. "
        "Split it; are the blank lines between sentences missing?"
    )


def spread(whole: Mapping[str, Any], columns: Mapping[str, Sequence[Any]]) -> list[dict[str, Any]]:
    """A row for each token, with the values of the `whole` sentence. Long ones are not repeated,
    so that the output grows no faster than the text."""
    if not columns:
        return [dict(whole)]
    short = {name: value for name, value in whole.items() if len(as_text(value)) <= _REPEATED}
    rows = (dict(zip(columns, cells, strict=True)) for cells in zip(*columns.values(), strict=True))
    return [{**(short if i else whole), **row} for i, row in enumerate(rows)]


def grouped_rows(table: Table, roles: Roles) -> list[tuple[Sequence[int], dict[str, Any]]]:
    """Each sentence's lines, and a row of its comments, its `sent_id` and its columns as lists."""
    token, label = str(roles.column("token")), roles.column(LABEL)
    layers = [name for name, role in roles.by_column.items() if role in LAYERS]
    used = {token, *layers, *roles.columns("sentence"), *roles.columns(SKIP)}
    carried = [name for name in table.names if name not in used]
    empty = "" if table.kind in ("columns", "csv") else None
    sentences: list[tuple[Sequence[int], dict[str, Any]]] = []
    for name, block in _blocks(table, roles.columns("sentence"), [token, *layers]):
        lines, rows = zip(*block, strict=True)
        values = read_comments(table.comments.get(lines[0], ()))
        values |= {key: [row.get(key, empty) for row in rows] for key in carried}
        values |= {key: [intern(as_text(row.get(key))) for row in rows] for key in layers}
        values[token] = [(word := as_text(row.get(token))).strip() or word for row in rows]
        for line, word in zip(lines, values[token], strict=True):
            if "\n" in word:
                raise InputError(
                    f"{table.at} {line}: a token runs over several lines. "
                    'Is a quote unclosed? Write the token " as """".'
                )
        if label:
            values[label] = [*dict.fromkeys(filter(None, map(as_text, values[label])))]
        sentences.append((lines, values | {"sent_id": name} if name else values))
    for key in set(carried) - {label, "offsets", *CONFIDENCES.values()}:
        if all(_is_one_value(values[key]) for _, values in sentences):
            for _, values in sentences:
                values[key] = values[key][0]
    return sentences


def _is_one_value(cells: list[Any]) -> bool:
    """Whether the cells are a sentence's value, such as its speaker, as `spread` writes one."""
    is_long = len(as_text(cells[0])) > _REPEATED
    return cells.count(cells[0]) == len(cells) or (is_long and not any(cells[1:]))


def _blocks(table: Table, ids: list[str], content: list[str]) -> Iterator[tuple[str, list[Row]]]:
    """A sentence ends where its id changes or, without one, at a row with no token and no label.
    An empty id continues the sentence above."""
    key, block = [""] * len(ids), list[Row]()
    for number, row in table.rows():
        filled = row.get(content[0]) or any(as_text(row.get(name)) for name in content)
        current = ids and [as_text(row.get(n)).strip() or k for n, k in zip(ids, key, strict=True)]
        if block and (current != key or not (filled or any(key))):
            yield "-".join(key), block
            block = []
        key = current
        if filled:
            block.append((number, row))
            if len(block) > MAX_TOKENS:
                raise too_long(f"{table.at} {block[0][0]}")
    if block:
        yield "-".join(key), block
