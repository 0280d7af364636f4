"""A file read as the command line would read it, but for what a visitor corrects."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from cscore.data.formats.cells import as_list, as_text, as_words
from cscore.data.formats.names import TAG, Naming
from cscore.data.formats.table import Table
from cscore.data.reading import Source


@dataclass(frozen=True)
class Corrections:
    """`roles` is by column, and empty if none is corrected. `labels` renames, by role. With
    `header`, the first row is one although cscore did not take it for one."""

    sheet: str | None = None
    header: bool = False
    lang_key: str | None = None
    roles: Mapping[str, str] = field(default_factory=dict)
    labels: Mapping[str, Mapping[str, str]] = field(default_factory=dict)


class Corrected(Source):
    def __init__(self, name: str, content: bytes, corrections: Corrections) -> None:
        super().__init__(name, content)
        self.corrections = corrections

    def items(self, *, pairs: bool) -> list[Any]:
        """Sentences, or with `pairs` whichever it holds."""
        own = self.corrections
        naming = Naming(picked=own.roles)
        if pairs and self.holds_pairs(naming):
            return self.pairs(naming)
        items = self.sentences(None, naming, own.labels.get("lang"), own.lang_key).items
        self.require(items)
        return items

    def table(self, naming: Naming) -> Table | None:
        own = self.corrections
        if (table := super().table(Naming(sheet=own.sheet))) is None or not own.roles:
            return table
        rows = [*table.rows()]
        if own.header:
            rows.remove(next(entry for entry in rows if entry[1]))
        renamed = [(number, {k: self._cell(k, v) for k, v in row.items()}) for number, row in rows]
        size = len(table.first)
        return replace(table, header=table.names, first=renamed[:size], rest=iter(renamed[size:]))

    def _cell(self, column: str, cell: Any) -> Any:
        role = self.corrections.roles.get(column, "")
        names, labels = self.corrections.labels.get(role), labels_in(cell, role)
        if not names or not labels or role == "lang":
            return cell
        new = [names.get(label, label) for label in labels]
        return new if new[1:] or as_list(cell) else new[0]


def labels_in(cell: Any, role: str) -> list[str]:
    """A text's own label may have several words."""
    labels = (as_list(cell) or [cell]) if role == TAG else as_words(cell)
    return [as_text(label).strip() for label in labels]
