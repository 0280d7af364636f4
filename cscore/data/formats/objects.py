"""Records from objects with named fields: a JSON line, a data set's row, a table's pair."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from cscore.data.formats.drafts import Draft
from cscore.data.formats.names import CLASS, SKIP, TAG, Naming, plain
from cscore.data.labels import entity_label, pair_label
from cscore.data.records import LAYERS, Pair, Verdict
from cscore.errors import InputError

# Objects, each with its line or row number.
Objects = Iterable[tuple[int, Mapping[str, Any]]]
Fields = dict[str, Any]
Record = TypeVar("Record", Pair, Verdict)
_PAIR_ROLES = {"id", "premise", "hypothesis", TAG}
_SENTENCE_IDS = ("sent_id", "sentence_id")


def by_role(row: Mapping[str, Any], naming: Naming) -> Fields:
    """The first value of each role, and a prediction only where no other column has the role."""
    naming.require_renamed(list(row))
    fields: Fields = {}
    for name, value in sorted(row.items(), key=lambda entry: plain(entry[0]) == "prediction"):
        if (role := naming.role(name)) not in (None, SKIP) and value is not None:
            fields.setdefault(role, value)
    return fields


def object_drafts(objects: Objects, at: str, naming: Naming) -> Iterator[Draft]:
    for number, row in objects:
        try:
            fields = by_role(row, naming)
            if "sentence" in fields:  # under that very name it is usually the sentence's text
                ids = (value for name, value in row.items() if plain(name) in _SENTENCE_IDS)
                fields.setdefault("id", next(ids, ""))
            draft = _draft(fields, number, naming)
            used = {"token", "id", *LAYERS}
            if any(labels is fields.get(TAG) for labels in draft.labels.values()):
                used.add(TAG)
            draft.label = _label(fields)
            draft.extra = _extra(row, naming, used) | draft.extra
            if draft.label and _label({TAG: draft.extra.get("label")}) == draft.label:
                del draft.extra["label"]
            for name in _SENTENCE_IDS:
                if str(draft.extra.get(name)).strip() == draft.id:
                    del draft.extra[name]
            yield draft
        except InputError as error:
            raise InputError(f"{at} {number}: {error}") from error


def object_records(
    objects: Objects, at: str, naming: Naming, build: Callable[[Fields, str], Record]
) -> list[Record]:
    records: list[Record] = []
    line_of: dict[str, int] = {}
    for number, row in objects:
        try:
            record = build(by_role(row, naming), str(len(records) + 1))
            if isinstance(record, Pair):
                record = replace(record, extra=_extra(row, naming, _PAIR_ROLES) or None)
            if record.id is not None and line_of.setdefault(record.id, number) != number:
                raise InputError(
                    f"the id {record.id[:40]!r} was already used at "
                    f"{at.rpartition(' ')[2]} {line_of[record.id]}. Change one."
                )
        except InputError as error:
            raise InputError(f"{at} {number}: {error}") from error
        records.append(record)
    return records


def pair_from(fields: Fields, position: str) -> Pair:
    """A pair without an id gets its position. GLUECoS ends the last turn with `##` too."""
    label = pair_label(fields[TAG]) if str(fields.get(TAG, "")).strip() else None
    premise = _text(fields, "premise").removesuffix("##").rstrip()
    return Pair(_id(fields) or position, premise, _text(fields, "hypothesis"), label)


def verdict_from(fields: Fields, _position: str) -> Verdict:
    if TAG not in fields:
        raise InputError('"label" is missing. Give each prediction one.')
    premise = str(fields.get("premise", "")).strip().removesuffix("##").rstrip() or None
    hypothesis = str(fields.get("hypothesis", "")).strip() or None
    return Verdict(_id(fields), pair_label(fields[TAG]), premise=premise, hypothesis=hypothesis)


def _extra(row: Mapping[str, Any], naming: Naming, used: set[str]) -> dict[str, Any]:
    """All but the first value of each used role, and what the user's columns skip."""
    extra, seen = {}, set()
    for name, value in row.items():
        if (role := naming.role(name)) in used and role not in seen:
            seen |= set() if value is None else {role}
        elif name != SKIP and naming.renamed.get(plain(name)) != SKIP:
            extra[name] = value
    return extra


def _draft(fields: Fields, number: int, naming: Naming) -> Draft:
    if "premise" in fields:
        raise InputError("holds an entailment pair, not a sentence. Use it with --task nli.")
    labels = {layer: _strings(fields, layer) for layer in LAYERS if layer in fields}
    if "token" not in fields and "text" in fields and not labels:
        return Draft.of_text(_id(fields), number, str(fields["text"]))
    if isinstance(fields.get(TAG), list):
        tags = _strings(fields, TAG)
        labels.setdefault(naming.layer or ("ner" if all(map(entity_label, tags)) else "pos"), tags)
    return Draft(_id(fields), [number], _strings(fields, "token"), labels)


def _label(fields: Fields) -> str | None:
    values = (fields.get(role) for role in (TAG, CLASS))
    return next((str(v).strip() for v in values if isinstance(v, str | int | float)), "") or None


def _id(fields: Fields) -> str | None:
    return str(fields.get("id", "")).strip() or None


def _strings(fields: Fields, role: str) -> Sequence[str]:
    values = fields.get(role)
    if role == "lang" and isinstance(values, list) and None in values:
        values = ["" if value is None else value for value in values]
    if not isinstance(values, list) or not set(map(type, values)) <= {str}:
        name = "tokens" if role == "token" else role
        raise InputError(
            f'"{name}" is missing or not a list of strings. Give it as one, with names for numbers.'
        )
    return values


def _text(fields: Fields, role: str) -> str:
    value = fields.get(role)
    if not isinstance(value, str) or not value.strip():
        raise InputError(f'"{role}" is missing, empty or not a string. Give it as text.')
    return value.strip()
