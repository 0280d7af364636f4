"""A visitor's file, in memory: how it was read, and controls to read it otherwise."""

import re
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import pandas as pd
import streamlit as st

from cscore.data.audit import inspect_corpus
from cscore.data.formats.names import LABEL, SPANS, ReadOptions
from cscore.data.formats.roles import find_roles
from cscore.data.formats.table import Table, as_list, as_text, as_words
from cscore.data.formats.workbooks import WhichSheet
from cscore.data.reading import read_records, read_table
from cscore.data.records import LAYERS, Pair
from cscore.errors import InputError, collected_warnings
from cscore.text.languages import own_codes
from dashboard import parts
from dashboard.workspace import ONE_AT_A_TIME

_PANEL = "How the file was read"
_ROLES = {
    "": "other",
    "token": "words",
    "text": "text",
    "lang": "languages",
    "pos": "parts of speech",
    "ner": "entities",
    SPANS: "entity spans",
    LABEL: "label",
    "sentence": "sentence number",
    "id": "id",
    "premise": "dialogue",
    "hypothesis": "hypothesis",
}
_ROWS, _MOST_COLUMNS, _MOST_LABELS = 5, 40, 40
# The clause or sentence of a message that names an option of the command line.
_OPTION = re.compile(
    r"(, or [^,.]*|(?:\.|(?<=\?)) (?:(?!, or )[^.?])*?) --(columns|lang-key|task)\b.*"
)


@dataclass(frozen=True)
class Upload:
    """`table` holds all its rows, and gives `items` when it is read with `options`."""

    table: Table
    options: ReadOptions
    items: list[Any]
    warnings: list[str]

    @cached_property
    def audit(self) -> dict[str, Any]:
        return inspect_corpus(self.items)


def uploaded(file: Any, megabytes: int) -> Upload:
    """Its sentences or pairs."""
    if file.size > megabytes * 2**20:
        raise InputError(f"{file.name}: larger than {megabytes} MB. Use the cscore command.")
    try:
        options, labels = _corrections(file)
    except InputError as error:
        raise InputError(without_options(str(error), remedy="")) from error
    try:
        upload = _read(file.name, file.getvalue(), options, labels)
    except InputError as error:
        raise InputError(without_options(str(error))) from error
    for message in upload.warnings:
        parts.problem(without_options(message))
    first = upload.items[0]
    found = [_ROLES[layer] for layer in LAYERS if getattr(first, layer, None)]
    found += ["a label each"] * (first.label is not None)
    unit = ("pair" if isinstance(first, Pair) else "sentence") + ("s" if upload.items[1:] else "")
    parts.note(
        f"{file.name} has {len(upload.items):,} {unit}, with {', '.join(found) or 'no labels'}."
    )
    return upload


def without_options(message: str, remedy: str = f" Correct that under “{_PANEL}”.") -> str:
    """The message with a control of the page in the place of an option of the command line."""
    return _OPTION.sub(f".{remedy}", message).replace("?.", "?")


def _corrections(file: Any) -> tuple[ReadOptions, dict[str, dict[str, str]]]:
    """What the visitor says of the file, and the new names of each role's labels."""
    name, content, options = file.name, file.getvalue(), ReadOptions()
    try:
        table, warnings = _table(name, content, options)
    except WhichSheet as error:
        options = ReadOptions(sheet=st.selectbox("Sheet", error.names, width=320))
        table, warnings = _table(name, content, options)
    key, unclear = f"{file.file_id}/{options.sheet}", True
    with suppress(InputError):  # the reading below says why
        unclear = bool(warnings or _read(name, content, options, {}).warnings)
    with st.expander(_PANEL, expanded=unclear):
        if table.kind == "corpus":
            lang_key = st.text_input("CoNLL-U's MISC key for the language", placeholder="Lang")
            options = replace(options, lang_key=lang_key or None)
        elif not table.header and st.checkbox("The first row is a header", key=f"{key}/header"):
            options = replace(options, header=True)
        table, roles = _table(name, content, options)[0], dict[str, str]()
        with suppress(InputError), ONE_AT_A_TIME, collected_warnings():
            roles = {
                n: r for n, r in find_roles(table, options).by_column.items() if n in table.names
            }
        if table.kind != "corpus" and (chosen := _chosen_roles(table, roles, key)) != roles:
            options, roles = replace(options, named=chosen, only_named=True), chosen
        labels = {
            role: _renamed(role, _labels(table, column, role), key)
            for column, role in roles.items()
            if role in (*LAYERS, LABEL) and table.values(column)
        }
    return options, labels


def _chosen_roles(table: Table, roles: dict[str, str], key: str) -> dict[str, str]:
    names, chosen = table.names[:_MOST_COLUMNS], dict(roles)
    cells = {name: table.texts(name)[:_ROWS] for name in names}
    st.dataframe(pd.DataFrame(cells), hide_index=True)
    with st.container(horizontal=True):
        for name in names:
            found = roles.get(name) if roles.get(name) in _ROLES else ""
            role = st.selectbox(
                f"{_code(name)} holds",
                _ROLES,
                [*_ROLES].index(found or ""),
                _ROLES.__getitem__,
                key=f"{key}/column/{name}",
                width=170,
            )
            chosen |= {name: role} if role != found else {}
    return {name: role for name, role in chosen.items() if role}


def _labels(table: Table, column: str, role: str) -> Counter[str]:
    """A text's own label may have several words."""
    cells = (row.get(column) for _, row in table.rows())
    lists = ((as_list(cell) or [cell]) if role == LABEL else as_words(cell) for cell in cells)
    return Counter(text for labels in lists for x in labels if (text := as_text(x).strip()))


def _renamed(role: str, counts: Counter[str], key: str) -> dict[str, str]:
    more = f" These are the commonest {_MOST_LABELS}." * (len(counts) > _MOST_LABELS)
    hint = " A neutral one, such as a name's, is `other`." * (role == "lang")
    parts.note(f"To rename a label of “{_ROLES[role]}”, type the new one.{hint}{more}")
    with st.container(horizontal=True):
        typed = {
            label: st.text_input(_code(label), key=f"{key}/label/{role}/{label}", width=110).strip()
            for label, _ in counts.most_common(_MOST_LABELS)
        }
    return {label: new for label, new in typed.items() if new}


def _code(text: str) -> str:
    """A widget's title is Markdown, which leaves only code as it is."""
    return "`" + " ".join(text.replace("`", "'").split())[:40] + "`"


_cached = st.cache_resource(
    max_entries=4, ttl="1h", show_spinner="Reading the file", hash_funcs={ReadOptions: repr}
)


@_cached
def _table(name: str, content: bytes, options: ReadOptions) -> tuple[Table, list[str]]:
    with ONE_AT_A_TIME, collected_warnings() as warnings:
        table = read_table(name, options, content)
        return replace(table, rest=list(table.rest)), warnings


@_cached
def _read(
    name: str, content: bytes, options: ReadOptions, labels: Mapping[str, Mapping[str, str]]
) -> Upload:
    table, earlier = _table(name, content, replace(options, named={}, only_named=False))
    options = replace(options, languages=own_codes(labels.get("lang", {})))
    if others := {role: names for role, names in labels.items() if names and role != "lang"}:
        options = replace(options, rename=lambda role, x: others.get(role, {}).get(x.strip(), x))
    with ONE_AT_A_TIME, collected_warnings() as warnings:
        items = read_records(table, options).items
    return Upload(table, options, items, earlier + warnings)
