"""Which column has the gold labels and which the predictions, in a file that may have both."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import IntEnum

from cscore.data.formats.layout import given_roles, layer_of
from cscore.data.formats.names import (
    SKIP,
    TAG,
    Columns,
    Naming,
    is_class,
    origin_and_role,
    plain,
    rank,
)
from cscore.data.formats.table import Table
from cscore.data.reading import Source
from cscore.data.records import CLASSIFY, CONTRADICTION, ENTAILMENT, Task
from cscore.errors import InputError, some
from cscore.text.languages import NEUTRAL, language_code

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

    name: str
    named: Named
    values: list[str]


class LabelColumns:
    """The columns or keys of a source that hold a task's labels.

    With `borrowed`, the naming was given for the gold file, and counts only where it fits.
    `known` are labels by which a column of any name is recognised.
    """

    def __init__(
        self, source: Source, naming: Naming, *, borrowed: bool = False, known: Iterable[str] = ()
    ) -> None:
        self._path, self._borrowed, self._role = source.path, borrowed, naming.layer or TAG
        self._known = {*map(self._folded, _PAIR_LABELS if naming.task == "nli" else set(known))}
        self.table = table = source.table(naming)
        if borrowed and table:
            present = set(map(plain, table.header))
            misfit = self._role == TAG and (table.header or len(table.names) != len(naming.order))
            renamed = {name: role for name, role in naming.renamed.items() if name in present}
            naming = replace(naming, order=() if misfit else naming.order, renamed=renamed)
        self._naming = replace(naming, order=()) if source.has_objects else naming
        self._given: Column | None = None
        self.found = self._with_labels(table) if table and (table.header or naming.order) else []

    def gold(self) -> Column | None:
        """The column that the user chose, or else the one that is most plainly named as gold."""
        plainest = min((column.named for column in self.found), default=None)
        best = [column for column in self.found if column.named == plainest]
        return self._given or (best[0] if len(best) == 1 else None)

    def predicted(self) -> Column | None:
        """The column that the user chose, or else the only one that can be meant."""
        if self._given and not self._borrowed:
            return self._given
        named = [column for column in self.found if column.named == Named.PREDICTED]
        others = [column for column in self.found if column.named != Named.GOLD]
        best = [*filter(self._has_labels, named)] or named or others or self.found
        if len(best) > 1:
            raise self.refusal("has several columns of labels")
        return best[0] if best else None

    def reading(self, chosen: Column | None) -> Naming:
        """The naming that takes the labels from this column, and from no other."""
        picked = {c.name: self._role if c == chosen else SKIP for c in self.found if chosen}
        return replace(self._naming, picked=picked)

    def refusal(self, problem: str) -> InputError:
        role = "label" if self._role == TAG else self._role
        how = ", by position" if self._naming.order else f" {role}=NAME"
        return InputError(
            f"{self._path}: {problem}. There are labels under "
            f"{some((column.name for column in self.found), 12)}. "
            f"Say which are the predictions with --pred-columns{how}."
        )

    def _with_labels(self, table: Table) -> list[Column]:
        naming, candidates = self._naming, []
        for name, own in given_roles(table, naming).items():
            origin, role = origin_and_role(name) if table.header else (None, None)
            role = None if is_class(name) and naming.task != CLASSIFY else role
            given = own if naming.order or plain(name) in naming.renamed else None
            named = Named.LABEL if role == TAG else Named.LAYER if role else Named.NOTHING
            if given not in (self._role, TAG) and (
                given not in (None, SKIP) or role not in (self._role, TAG, None)
            ):
                continue
            column = Column(name, Named[origin.upper()] if origin else named, table.values(name))
            if role == TAG != self._role and origin != "predicted":
                role = layer_of(column.values, {}) or TAG
            if given in (self._role, TAG):
                self._given = self._given or column
            elif role not in (self._role, TAG, None):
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
        layers = [c for c, role in candidates if role == self._role != TAG and c in plainly]
        labels = [column for column in plainly if column.named == Named.LABEL]
        # Of `label` and `category`, or of `ner` and `entities`, the second may hold something else.
        best = sorted(layers or labels, key=lambda column: rank(column.name))[:1]
        sure = [self._given] if self._given else best or plainly
        if not self._known:
            self._known = {self._folded(value) for c in sure or guesses for value in set(c.values)}
        return [c for c, _ in candidates if c in sure or c in guesses or self._has_labels(c)]

    def _has_labels(self, column: Column) -> bool:
        if column.named == Named.NOTHING and all(map(str.isdecimal, column.values)):
            return False  # counts look like classes that are numbered
        folded = {value: self._folded(value) for value in set(column.values)}
        values = [folded[value] for value in column.values]
        labels = [v for v in values if v in self._known or re.fullmatch(r"label_\d+", v)]
        # Entities' O is also a spelling of the neutral language.
        return len(labels) > len(values) / 2 and (self._role != "lang" or set(labels) != {NEUTRAL})

    def _folded(self, label: str) -> str:
        return language_code(label) if self._role == "lang" else label.strip().lower()


def gold_columns(source: Source, task: Task, columns: Columns) -> Columns:
    """The `columns` that read a source's gold labels, and not predictions beside them."""
    table = LabelColumns(source, naming := Naming.of(columns, task))
    return columns if naming.order else table.reading(table.gold())
