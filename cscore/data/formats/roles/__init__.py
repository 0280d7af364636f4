"""Which column holds what. `find_roles` alone decides that, once for a whole table.

What the user names wins. Then come the header's names, and then the values. Where more than one
reading fits, the error is a question that shows the option to type.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from cscore.data.formats.names import LABEL, SKIP, ReadOptions, is_class, plain, rank, role_of
from cscore.data.formats.roles.content import content_roles, refuse_unparted
from cscore.data.formats.roles.headerless import refuse_unknown_header, roles_by_values
from cscore.data.formats.roles.hints import Hints, first_row, only
from cscore.data.formats.roles.label_columns import label_columns
from cscore.data.formats.roles.layers import layer_roles
from cscore.data.formats.table import Table
from cscore.data.records import LAYERS, PREDICTED
from cscore.errors import InputError

_OF_CORPUS = {"tokens": "token", "sent_id": "id"} | {layer: layer for layer in LAYERS}


@dataclass(frozen=True)
class Roles:
    """A column without a role is carried along. With `by_token` a row is a token, and else a
    whole item. LABEL is the whole item's label."""

    by_column: Mapping[str, str]
    by_token: bool = False

    def columns(self, role: str) -> list[str]:
        return [name for name in self.by_column if self.by_column[name] == role]

    def column(self, role: str) -> str | None:
        return next(iter(self.columns(role)), None)


def find_roles(table: Table, options: ReadOptions) -> Roles:
    named = named_roles(table, options)
    filled = [number for number, row in table.first if row]
    if table.kind == "corpus":
        return Roles({n: r for n, r in _OF_CORPUS.items() if r not in named.values()} | named)
    if not filled:
        return Roles(named)
    try:
        if not (table.header or named):
            named = roles_by_values(table, options)
        hints = _hints(table, options, named)
        roles = {name: SKIP for name in named if named[name] == SKIP}
        if options.task == "nli" or _are_pairs(hints):
            return Roles(roles | _pair_roles(hints))
        content, by_token = content_roles(hints)
        roles |= content | layer_roles(hints, content, by_token)
        if not table.header:
            refuse_unknown_header(table, roles, options)
        if by_token and "sentence" not in roles.values():
            refuse_unparted(table, [name for name in table.names if name not in roles])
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
                f"{table.source}: no column is called {wanted[:40]!r}; {first_row(table)}. "
                "Correct --columns."
            )
        roles |= dict.fromkeys([wanted] if wanted in alike else alike[:1], role)
    return roles


def _hints(table: Table, options: ReadOptions, named: dict[str, str]) -> Hints:
    """For a task, the gold labels are read, and not predictions beside them."""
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
        found = label_columns(table, options, named)
        gold = [n for n in found if found[n] == min(found.values()) and n not in named]
        roles = {n: "" if n in found or r == wanted else r for n, r in roles.items()}
        roles |= dict.fromkeys(found, "") | only(gold, wanted) | named
    return Hints(table, options, roles, named, by_header)


def _are_pairs(hints: Hints) -> bool:
    """Beside a text, a column such as `dialogue` may only say where it is from."""
    roles, content = set(hints.roles.values()), {"text", "token"}
    is_whole = "hypothesis" in roles or not roles & content
    return "premise" in roles and is_whole and not content & {*hints.named.values()}


def _pair_roles(hints: Hints) -> dict[str, str]:
    roles = only((hints.columns("id") + hints.columns("sentence"))[:1], "id")
    for role in ("premise", "hypothesis", LABEL):
        names = [name for name in hints.columns(role) if name in hints.named or not is_class(name)]
        roles |= only(names[:1], role)
    return roles
