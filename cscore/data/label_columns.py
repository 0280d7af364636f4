"""Which column has the gold labels and which the predictions, in a file that may have both."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import islice
from typing import Any

from cscore.data.formats.conllu import is_conllu
from cscore.data.formats.layout import HEADER_WITHIN, layer_of
from cscore.data.formats.names import CLASS, SKIP, TAG, Naming, origin_and_role, plain
from cscore.data.reading import Columns, Source
from cscore.data.records import CONTRADICTION, ENTAILMENT
from cscore.errors import InputError, some
from cscore.text.languages import NEUTRAL, language_code

_ROWS_TO_JUDGE = 2000
_PAIR_LABELS = (ENTAILMENT, CONTRADICTION, "entailed", "contradictory", "neutral")


class Named(IntEnum):
    """What a column's name says, from surely gold to surely predicted."""

    GOLD = 0
    LAYER = 1
    LABEL = 2
    NOTHING = 3
    PREDICTED = 4


@dataclass(frozen=True)
class Column:
    """`values` are those of the first rows."""

    position: int
    name: str
    named: Named
    values: list[str]


class LabelColumns:
    """The columns or keys of a source that hold labels of one role: a layer, or TAG for pairs.

    `columns` are the user's. With `borrowed` they were given for the gold file, and count only
    where they fit. `known` are labels by which a column of any name is recognised.
    """

    def __init__(
        self,
        source: Source,
        role: str,
        columns: Columns,
        *,
        borrowed: bool = False,
        known: Iterable[str] = (),
    ) -> None:
        self._path, self._borrowed = source.path, borrowed
        self._role = TAG if role == "label" else role
        self._known = {*map(self._folded, _PAIR_LABELS if role == TAG else set(known))}
        role = self._role
        naming = Naming.of(columns)
        header, self._table = self._sample(source, naming)
        self._order, self._renamed = list(naming.order), dict(naming.renamed)
        misfit = role == TAG and (header or len(self._table) != len(self._order))
        if source.has_objects or (borrowed and misfit):
            self._order = []
        if borrowed:
            present = set(map(plain, header))
            self._renamed = {name: own for name, own in self._renamed.items() if name in present}
        self._given: Column | None = None
        self.found = self._with_labels(header) if header or self._order else []

    def gold(self) -> Column | None:
        """The column that the user chose, or else the one that is most plainly named as gold."""
        plainest = min((column.named for column in self.found), default=None)
        best = [column for column in self.found if column.named == plainest]
        return self._given or (best[0] if len(best) == 1 else None)

    def predicted(self) -> Column | None:
        """The column that the user chose, or else the only one that can be meant."""
        if not self._borrowed and any(own in (self._role, TAG) for own in self._roles()):
            return self._given
        named = [column for column in self.found if column.named == Named.PREDICTED]
        others = [column for column in self.found if column.named != Named.GOLD]
        best = [*filter(self._has_labels, named)] or named or others or self.found
        if len(best) > 1:
            raise self.refusal("has several columns of labels")
        return best[0] if best else None

    def reading(self, chosen: Column | None) -> Columns:
        """The `columns` that take the labels from this column, and from no other."""
        order, renamed = list(self._order), dict(self._renamed)
        for column in self.found if chosen else ():
            role = self._role if column == chosen else SKIP
            if order:
                order += [SKIP] * (column.position + 1 - len(order))
                order[column.position] = role
            elif column == chosen or plain(column.name) != plain(chosen.name if chosen else ""):
                renamed[plain(column.name)] = role
        if chosen and len(self.found) == 1 and not order and Naming().role(chosen.name):
            renamed = self._renamed  # the header says it already, and later rows may differ
        return order or [f"{role}={name}" for name, role in renamed.items()] or None

    def refusal(self, problem: str) -> InputError:
        role = "label" if self._role == TAG else self._role
        how = ", by position" if self._order else f" {role}=NAME"
        return InputError(
            f"{self._path}: {problem}. There are labels under "
            f"{some((column.name for column in self.found), 12)}. "
            f"Say which are the predictions with --pred-columns{how}."
        )

    def _roles(self) -> list[str]:
        return self._order or list(self._renamed.values())

    def _with_labels(self, header: Sequence[str]) -> list[Column]:
        candidates = []
        for i, values in enumerate(self._table):
            name = header[i] if header else f"column {i + 1}"
            origin, role = origin_and_role(name)
            role = TAG if role == CLASS and self._role == TAG else role
            given = self._order[i] if i < len(self._order) else self._renamed.get(plain(name))
            named = Named.LABEL if role == TAG else Named.LAYER if role else Named.NOTHING
            column = Column(i, name, Named[origin.upper()] if origin else named, values)
            if role == TAG != self._role and origin != "predicted":
                role = layer_of(values, {}) or TAG
            if given in (self._role, TAG):
                self._given = self._given or column
            elif given not in (None, SKIP) or role not in (self._role, TAG, None):
                continue
            candidates.append((column, role))
        # `system` and `model` also name columns that say which model was run.
        guesses = [
            column
            for column, role in candidates
            if column.named == Named.PREDICTED
            and role
            and (len(set(column.values)) > 1 or plain(column.name) not in ("system", "model"))
        ]
        plainly = [column for column, role in candidates if role and column.named < Named.NOTHING]
        sure = (
            [self._given]
            if self._given
            else [c for c, role in candidates if role == self._role != TAG and c in plainly]
            or [column for column in plainly if column.named == Named.LABEL]
            or plainly
        )
        if not self._known:
            self._known = {self._folded(value) for c in sure or guesses for value in set(c.values)}
        return [c for c, _ in candidates if c in sure or c in guesses or self._has_labels(c)]

    def _has_labels(self, column: Column) -> bool:
        values = [self._folded(value) for value in column.values if value.strip()]
        labels = [v for v in values if v in self._known or re.fullmatch(r"label_\d+", v)]
        # Entities' O is also a spelling of the neutral language.
        return len(labels) > len(values) / 2 and (self._role != "lang" or set(labels) != {NEUTRAL})

    def _folded(self, label: str) -> str:
        return language_code(label) if self._role == "lang" else label.strip().lower()

    def _sample(self, source: Source, naming: Naming) -> tuple[list[str], list[list[str]]]:
        """The header, if there is one, and the first values of each column."""
        if source.has_objects:
            objects = [row for _, row in islice(source.objects(), _ROWS_TO_JUDGE)]
            keys = list(objects[0]) if objects else []
            return keys, [_values(objects, key) for key in keys]
        if not naming.order and is_conllu(source.text):
            return [], []
        filled = (cells for _, cells in source.rows() if cells)
        rows = list(islice(filled, _ROWS_TO_JUDGE))
        fits = [self._names_in(cells, naming) for cells in rows[:HEADER_WITHIN]]
        start = fits.index(max(fits)) + 1 if any(fits) else 0
        header = rows[start - 1] if start else []
        rows = [cells for cells in rows[start:] if not cells[0].startswith("#")]
        width = len(header) or max(map(len, rows), default=0)
        return header, [[cells[i] for cells in rows if i < len(cells)] for i in range(width)]

    def _names_in(self, cells: Sequence[str], naming: Naming) -> int:
        """How many columns this row would name as a header. `word en NOUN` is a token's row."""
        roles = [naming.renamed.get(plain(cell)) or origin_and_role(cell)[1] for cell in cells]
        labelled = any(self._folded(cell) in self._known - {NEUTRAL} for cell in cells)
        if labelled or not (self._role == TAG or "token" in roles):
            return 0
        return sum(map(bool, roles))


def gold_columns(source: Source, role: str, columns: Columns) -> Columns:
    """The `columns` that read a source's gold labels, and not predictions beside them.
    `role` is a layer, `label` for classes or TAG for pairs."""
    table = LabelColumns(source, role, columns)
    chosen = table.gold()
    return columns if chosen is None or Naming.of(columns).order else table.reading(chosen)


def _values(objects: Sequence[Mapping[str, Any]], key: str) -> list[str]:
    cells = (row.get(key, []) for row in objects)
    return [str(value) for cell in cells for value in (cell if isinstance(cell, list) else [cell])]
