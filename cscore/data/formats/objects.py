"""Records from tables with an item a row: a text, a list of tokens, a pair or a verdict."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from cscore.data.formats.cells import as_list, as_text, as_words
from cscore.data.formats.drafts import Draft
from cscore.data.formats.extras import LABEL, Keys, extra_cells
from cscore.data.formats.layout import SPANS, Layout, layout_of
from cscore.data.formats.names import SKIP, TAG, Naming, plain
from cscore.data.formats.spans import labelled_tokens
from cscore.data.formats.table import Table
from cscore.data.labels import pair_label
from cscore.data.records import LAYERS, Pair, Verdict
from cscore.errors import InputError, some
from cscore.text.tokenizer import token_spans

# A row's values by role.
Fields = dict[str, Any]
Record = TypeVar("Record", Pair, Verdict)
# Under any other name, these values are carried along too, so that the name is not lost.
_OWN_NAMES = {
    "text": ("text",),
    TAG: ("label", LABEL, "gold_label"),
    "id": ("id", "idx", "pair_id", "pairid", "sentence", "sent_id", "sentence_id"),
}


def item_drafts(table: Table, layout: Layout, naming: Naming) -> Iterator[Draft]:
    """A draft for every row. That of a blank row or an empty text has no tokens."""
    if any(row for _, row in table.first) and not {"token", "text"} & {*layout.roles.values()}:
        raise InputError(
            f"{table.at.rpartition(',')[0]}: no column holds tokens or texts; there are "
            f"{some(table.names, 12)}. Name one, as in --columns text=NAME."
        )
    spans, position = (naming.layer or "ner") if layout.name(SPANS) else None, 0
    for number, row in table.rows() if table.names else ():
        fields, extra = _split(row, layout, naming, {"token", "text", "id", TAG, SPANS, *LAYERS})
        position += bool(row)
        draft = Draft(_text(fields, "id") or str(position), [number], (), {}, extra, row=row)
        try:
            _fill(draft, fields, spans)
        except InputError as error:
            raise InputError(f"{table.at} {number}: {error}") from error
        yield draft


def item_records(
    table: Table, naming: Naming, build: Callable[[Fields, str], Record]
) -> list[Record]:
    layout = layout_of(table, naming, {})
    records: list[Record] = []
    line_of: dict[str, int] = {}
    for number, row in (entry for entry in table.rows() if entry[1]):
        try:
            fields, extra = _split(row, layout, naming, {"id", "premise", "hypothesis", TAG})
            record = build(fields, str(len(records) + 1))
            if isinstance(record, Pair):
                record = replace(record, extra=extra or None)
            if record.id is not None and line_of.setdefault(record.id, number) != number:
                raise InputError(
                    f"the id {record.id[:40]!r} was already used at "
                    f"{table.at.rpartition(' ')[2]} {line_of[record.id]}. Change one."
                )
        except InputError as error:
            raise InputError(f"{table.at} {number}: {error}") from error
        records.append(record)
    return records


def pair_from(fields: Fields, position: str) -> Pair:
    """A pair without an id gets its position."""
    if missing := [role for role in ("premise", "hypothesis") if not _text(fields, role)]:
        raise InputError(f'"{missing[0]}" is missing or empty. Give it, or name it with --columns.')
    label = pair_label(fields[TAG]) if _text(fields, TAG) else None
    return Pair(
        _text(fields, "id") or position, _premise(fields), _text(fields, "hypothesis"), label
    )


def verdict_from(fields: Fields, _position: str) -> Verdict:
    """With the label as it is written."""
    if not (label := _text(fields, TAG)):
        raise InputError('"label" is missing. Give each prediction one.')
    premise, hypothesis = _premise(fields) or None, _text(fields, "hypothesis") or None
    return Verdict(_text(fields, "id") or None, label, premise=premise, hypothesis=hypothesis)


def pair_rows(pairs: Sequence[Pair], keys: Keys) -> Iterator[Sequence[str]]:
    yield ("id", "premise", "hypothesis", "label", *keys)
    for pair in pairs:
        extra = (extra_cells(pair, key, per_token=False)[0] for key in keys)
        yield (pair.id, pair.premise, pair.hypothesis, pair.label or "", *extra)


def _split(
    row: dict[str, Any], layout: Layout, naming: Naming, used: set[str]
) -> tuple[Fields, dict[str, Any]]:
    """The first value of each used role, and the other values by name."""
    roles, fields, extra = layout.roles, {}, dict(row)
    # Objects may bring a key that the first ones lack.
    late = {name: naming.role(name) for name in row if name not in roles}
    for name, role in (roles | late).items():
        value = row.get(name)
        if role == SKIP:
            extra.pop(name, None)
        elif role in used and role not in fields and value is not None:
            if name in late and (role in ("token", *LAYERS)) != isinstance(value, list):
                continue
            fields[role] = value
            own = role not in _OWN_NAMES or plain(name) in _OWN_NAMES[role]
            if own and (role != TAG or _label(value)):
                del extra[name]
    return fields, extra


def _fill(draft: Draft, fields: Fields, spans: str | None) -> None:
    """`spans` is the layer that the table's spans give."""
    text = as_text(fields.get("text"))
    draft.own = {"label": _label(fields.get(TAG))} | ({"text": text} if text else {})
    if "token" in fields:
        draft.tokens = _strings(fields, "token")
        draft.labels = {layer: _strings(fields, layer) for layer in LAYERS if layer in fields}
    elif spans:
        items = as_list(fields.get(SPANS)) or []
        draft.tokens, offsets, labels = labelled_tokens(text, items, entities=spans == "ner")
        draft.own["offsets"], draft.labels = tuple(offsets), {spans: labels}
    else:
        draft.tokens, draft.own["offsets"] = token_spans(text)


def _label(value: Any) -> str | None:
    """Annotation tools write one label as a list of one."""
    items = as_list(value)
    return as_text(value if items is None else items[0] if len(items) == 1 else "").strip() or None


def _strings(fields: Fields, role: str) -> Sequence[str]:
    values = ["" if value is None else value for value in as_words(fields[role])]
    if not set(map(type, values)) <= {str}:
        name = "tokens" if role == "token" else role
        raise InputError(
            f'"{name}" is not a list of strings. Give it as one, with names for numbers.'
        )
    return values


def _premise(fields: Fields) -> str:
    """GLUECoS ends the last turn with `##` too."""
    return _text(fields, "premise").removesuffix("##").rstrip()


def _text(fields: Fields, role: str) -> str:
    return as_text(fields.get(role)).strip()
