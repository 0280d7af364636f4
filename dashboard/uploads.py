"""A visitor's file, in memory: how it was read, and controls to read it otherwise."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import pandas as pd
import streamlit as st

from cscore.data.formats.cells import as_text
from cscore.data.formats.layout import SPANS, layout_of
from cscore.data.formats.names import SKIP, TAG, Naming
from cscore.data.formats.table import Table
from cscore.data.formats.workbooks import WhichSheet
from cscore.data.overview import inspect_corpus
from cscore.data.records import LAYERS, Pair
from cscore.errors import InputError, collected_warnings
from dashboard import parts
from dashboard.corrected import Corrected, Corrections, labels_in
from dashboard.sharing import ONE_AT_A_TIME

_PANEL = "How the file was read"
_ROLES = {
    SKIP: "other",
    "token": "words",
    "text": "text",
    "lang": "languages",
    "pos": "parts of speech",
    "ner": "entities",
    SPANS: "entity spans",
    TAG: "label",
    "sentence": "sentence number",
    "id": "id",
    "premise": "dialogue",
    "hypothesis": "hypothesis",
}
_ROWS, _MOST_COLUMNS, _MOST_LABELS = 5, 40, 40
# The clause or sentence of a message that names an option of the command line.
_OPTION = re.compile(r"(, or [^,.]*|\. (?:(?!, or )[^.])*?) --(columns|lang-key|task)\b.*")


@dataclass(frozen=True)
class Upload:
    items: list[Any]
    warnings: list[str]

    @cached_property
    def audit(self) -> dict[str, Any]:
        return inspect_corpus(self.items)


def uploaded(file: Any, megabytes: int, *, pairs: bool = False) -> Upload:
    """Read as sentences, or with `pairs` as whichever it holds."""
    if file.size > megabytes * 2**20:
        raise InputError(f"{file.name}: larger than {megabytes} MB. Use the cscore command.")
    remedy = ""
    try:
        corrections = _corrections(file, pairs)
        remedy = f" Correct that under “{_PANEL}”."
        upload = _read(file.name, file.getvalue(), pairs, corrections)
    except InputError as error:
        raise InputError(_OPTION.sub(f".{remedy}", str(error))) from error
    for message in upload.warnings:
        parts.problem(_OPTION.sub(f".{remedy}", message))
    first = upload.items[0]
    held = [_ROLES[layer] for layer in LAYERS if getattr(first, layer, None)]
    held += ["a label each"] * (first.label is not None)
    parts.text(
        f"{file.name}: {len(upload.items):,} {'pair' if isinstance(first, Pair) else 'sentence'}(s)"
        f", with {', '.join(held) or 'no labels'}."
    )
    return upload


def _corrections(file: Any, pairs: bool) -> Corrections:
    name, content, sheet = file.name, file.getvalue(), None
    try:
        table, found = _survey(name, content, sheet)
    except WhichSheet as error:
        sheet = st.selectbox("Sheet", error.names, width=320)
        table, found = _survey(name, content, sheet)
    own = Corrections(sheet)
    try:
        plain = _read(name, content, pairs, own)
    except InputError:
        plain = Upload([], [])
    key = f"{file.file_id}/{sheet}"
    with st.expander(_PANEL, expanded=bool(plain.warnings or not plain.items)):
        if table:
            own, labels = _columns(table, found, own, key)
        else:
            lang_key = st.text_input("CoNLL-U's MISC key for the language", placeholder="Lang")
            own = replace(own, lang_key=lang_key or None)
            items = _read(name, content, pairs, own).items if lang_key else plain.items
            labels = {"lang": Counter(x for item in items for x in item.written("lang") or ())}
        renamed = {role: _renamed(role, counts, key) for role, counts in labels.items() if counts}
    if not (own.header or any(renamed.values())) and _used(own.roles) == _used(found):
        return replace(own, roles={})
    return replace(own, labels=renamed)


def _used(roles: Any) -> dict[str, str]:
    return {name: role for name, role in roles.items() if role not in (None, SKIP)}


def _columns(
    table: Table, found: dict[str, Any], own: Corrections, key: str
) -> tuple[Corrections, dict[str, Counter[str]]]:
    """The visitor's role for each column, and the labels that these hold."""
    rows, names = [row for _, row in table.first if row], table.names[:_MOST_COLUMNS]
    st.dataframe(
        pd.DataFrame([[as_text(row.get(n)) for n in names] for row in rows[:_ROWS]], columns=names),
        hide_index=True,
    )
    header = not table.header and st.checkbox("The first row is a header", key=f"{key}/header")
    roles = _used(found)
    with st.container(horizontal=True):
        for name in names:
            roles[name] = st.selectbox(
                f"{_code(name)} holds",
                _ROLES,
                [*_ROLES].index(found.get(name) or SKIP),
                _ROLES.__getitem__,
                key=f"{key}/column/{name}",
                width=170,
            )
    labels: dict[str, Counter[str]] = {}
    for name, role in roles.items():
        if role in (*LAYERS, TAG):
            cells = (labels_in(row.get(name), role) for row in rows[header:])
            labels[role] = Counter(label for cell in cells for label in cell if label)
    # A text's other columns go along with it, while a word's would be taken for its tags.
    if "token" not in roles.values():
        roles = {n: role for n, role in roles.items() if role != SKIP or found.get(n)}
    return replace(own, header=header, roles=roles), labels


def _renamed(role: str, counts: Counter[str], key: str) -> dict[str, str]:
    more = f" These are the commonest {_MOST_LABELS}." * (len(counts) > _MOST_LABELS)
    hint = " A neutral one, such as a name's, is `other`." * (role == "lang")
    parts.text(f"To rename a label of “{_ROLES[role]}”, type the new one.{hint}{more}")
    with st.container(horizontal=True):
        typed = {
            label: st.text_input(_code(label), key=f"{key}/label/{role}/{label}", width=110).strip()
            for label, _ in counts.most_common(_MOST_LABELS)
        }
    return {label: new for label, new in typed.items() if new}


def _code(text: str) -> str:
    """A widget's title is Markdown, which leaves only code as it is."""
    return "`" + " ".join(text.replace("`", "'").split())[:40] + "`"


@st.cache_resource(max_entries=4, ttl="1h", show_spinner="Reading the file")
def _survey(name: str, content: bytes, sheet: str | None) -> tuple[Table | None, dict[str, Any]]:
    """The file as a table with all rows in `first`, and the roles that cscore finds in it."""
    with ONE_AT_A_TIME, collected_warnings():
        source, roles = Corrected(name, content, Corrections(sheet)), {}
        naming = Naming("nli" if source.holds_pairs() else None)
        if table := source.table(naming):
            with suppress(InputError):  # the reading says why
                roles = layout_of(table, naming, {}).roles
        return table and replace(table, first=[*table.rows()]), roles


@st.cache_resource(
    max_entries=4, ttl="1h", show_spinner="Reading the file", hash_funcs={Corrections: repr}
)
def _read(name: str, content: bytes, pairs: bool, corrections: Corrections) -> Upload:
    with ONE_AT_A_TIME, collected_warnings() as warnings:
        items = Corrected(name, content, corrections).items(pairs=pairs)
    return Upload(items, warnings)
