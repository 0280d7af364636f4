"""What the user and the header say of the columns, and how to ask where that is not enough."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from cscore.data.formats.cells import as_list, as_words, is_prose
from cscore.data.formats.names import ReadOptions
from cscore.data.formats.table import Table
from cscore.data.records import PREDICTED
from cscore.errors import InputError, some


@dataclass(frozen=True)
class Hints:
    """`roles` has a likely role for some columns, the usual names first. Several may have the same.
    Those in `named` are the user's. With `by_header`, the other columns are open to a guess."""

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
        """In rows of tokens, the column that cscore added comes before the post's of that name."""
        added = [name for name in self.table.names if name in names and name.endswith(role)]
        return only(added[-1:] if self.is_tagged and added else names, role)


def only(names: Sequence[str], role: str) -> dict[str, str]:
    """The role for the one column that can have it, if any can."""
    if len(names) > 1:
        raise InputError(
            f"which column holds the {role}: {some(names, 12)}? Add --columns {role}=NAME."
        )
    return dict.fromkeys(names, role)


def first_row(table: Table) -> str:
    cells = table.names if table.header else [table.texts(name)[0] for name in table.names]
    return f"the first row has {some(cells, 12)}"


def sizes(table: Table, name: str) -> list[int]:
    return [len(as_words(cell)) for cell in table.cells(name)]


def nested_items(table: Table, name: str) -> list[object]:
    """The items of a column's lists that are no plain values."""
    items = (item for cell in table.cells(name) for item in as_list(cell) or ())
    return [item for item in items if isinstance(item, dict | list | tuple)]


def is_parallel(table: Table, name: str, token: str) -> bool:
    """Whether each cell has a plain value for each token in its row."""
    cells = table.cells(name)
    has_several = is_prose(cells) or any(map(as_list, cells))
    alike = has_several and sizes(table, name) == sizes(table, token)
    return alike and not nested_items(table, name)


def counts_up(values: list[str]) -> bool:
    """Whether they number the tokens of each sentence."""
    if not all(map(str.isdecimal, values)):
        return False
    steps = list(pairwise(int(value[:9]) for value in values))
    return all(b in (a + 1, 0, 1) for a, b in steps) and any(b == a + 1 for a, b in steps)
