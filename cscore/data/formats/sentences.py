"""Turning a table's rows into checked sentences with clean labels, and sentences into token
rows."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain
from sys import intern
from typing import Any, Generic, NamedTuple, TypeVar

from cscore.data.formats.delimited import SENTENCE_LABEL, read_comments
from cscore.data.formats.exports import labelled_tokens
from cscore.data.formats.names import LABEL, SKIP, SPANS, ReadOptions, plain
from cscore.data.formats.roles import Roles
from cscore.data.formats.table import FORMULA, Row, Table, as_list, as_text, as_words
from cscore.data.labels import NOT_FOUND, clean_label, from_bioes, relabelled
from cscore.data.records import LAYERS, PREDICTED, Sentence, merge_neutral
from cscore.errors import InputError, some, warn
from cscore.text.languages import MAX_LANGUAGES
from cscore.text.tokenizer import token_spans

MAX_TOKEN_CHARACTERS = 10_000
CHUNK_TOKENS = 20_000
_SUSPICIOUS_LENGTH = 1000
# Under any other name, these values are carried along too, so that the name is not lost.
_USUAL_NAMES = {
    "text": ("text",),
    LABEL: ("label", SENTENCE_LABEL, "gold_label"),
    "id": ("id", "idx", "pair_id", "pairid", "sentence", "sent_id", "sentence_id"),
}
T = TypeVar("T")
MAX_TOKENS = 20_000
CONFIDENCES = {layer: f"{layer}_confidence" for layer in LAYERS}
# A sentence's value that is longer than this is written in its first row only.
_REPEATED = 100


class Draft(NamedTuple):
    """A sentence before its labels are cleaned. `lines` has each token's line, or one for all."""

    lines: Sequence[int]
    row: dict[str, Any]
    sentence: Sentence


@dataclass(frozen=True)
class Loaded(Generic[T]):
    """Records, with a count of each kind of repair that reading made."""

    items: list[T]
    repairs: Counter[str] = field(default_factory=Counter)


def drafts(table: Table, roles: Roles, options: ReadOptions) -> Iterator[Draft]:
    """A draft for each sentence or post in the table, including empty posts."""
    if any(row for _, row in table.first) and not (roles.column("token") or roles.column("text")):
        raise InputError(
            f"{table.source}: which column holds the text: {some(table.names, 12)}? "
            "Add --columns text=NAME, or token=NAME if a row is a word."
        )
    rows: Iterable[tuple[Sequence[int], dict[str, Any]]]
    if roles.by_token:
        rows = _grouped_rows(table, roles)
        kept = {name: role for name, role in roles.by_column.items() if role != "sentence"}
        roles = Roles(kept | {"sent_id": "id"})
    else:
        rows = (([number], row) for number, row in table.rows() if row)
    for position, (lines, row) in enumerate(rows, start=1):
        try:
            sentence = _sentence(row, str(position), roles, options)
        except InputError as error:
            raise InputError(f"{table.at} {lines[0]}: {error}") from error
        if len(sentence.tokens) > MAX_TOKENS:
            raise _too_long(f"{table.at} {lines[0]}")
        if len(longest := max(sentence.tokens, key=len, default="")) > MAX_TOKEN_CHARACTERS:
            raise InputError(
                f"{table.at} {_line(lines, sentence.tokens.index(longest))}: a token has more than "
                f"{MAX_TOKEN_CHARACTERS:,} characters. Shorten or remove it."
            )
        yield Draft(lines, row, sentence)


def chunked(given: Iterable[Draft]) -> Iterator[list[Draft]]:
    """Group drafts into chunks, so that memory does not grow with the input."""
    chunk, size = [], 0
    for draft in given:
        chunk.append(draft)
        size += len(draft.sentence.tokens) + 1
        if size >= CHUNK_TOKENS:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


def corpus_of(given: Iterable[Draft], at: str, options: ReadOptions) -> Loaded[Sentence]:
    """Clean the drafts, leave out empty ones, and make sure that ids are unique."""
    kept, line_of, uses = [], dict[str, int](), Counter[str]()
    left_out = defaultdict[str, list[int]](list)
    for draft in given:
        sentence, line = draft.sentence, draft.lines[0]
        if sentence.tokens in ((), (NOT_FOUND,)):
            missing = f"missing sentences ({NOT_FOUND!r})"
            left_out[missing if sentence.tokens else "sentences without a token"].append(line)
            continue
        uses[sentence.id] += 1
        if uses[sentence.id] > 1 and sentence.text and len(draft.lines) == 1:  # as exports do
            sentence = replace(sentence, id=f"{sentence.id}#{uses[sentence.id]}")
        if sentence.id in line_of:
            raise InputError(
                f"{at} {line}: the sentence id {sentence.id[:40]!r} was already used at "
                f"{at.rpartition(' ')[2]} {line_of[sentence.id]}. Keep a sentence's rows together. "
                "If two columns make its id, add --columns sentence=A,sentence=B."
            )
        if len(draft.lines) > _SUSPICIOUS_LENGTH:
            warn(
                f"{at} {line}: a sentence of more than {_SUSPICIOUS_LENGTH:,} tokens starts here. "
                "Are the blank lines between sentences missing?"
            )
        line_of[sentence.id] = line
        kept.append(Draft(draft.lines, {}, sentence))
    loaded = cleaned(kept, at, options)
    for what, lines in left_out.items():
        times = f" ({len(lines):,} in all)" if len(lines) > 1 else ""
        warn(f"{at} {lines[0]}: {what} are left out.{times}")
        loaded.repairs[f"{what} left out"] = len(lines)
    return loaded


def cleaned(given: Sequence[Draft], at: str, options: ReadOptions) -> Loaded[Sentence]:
    """The sentences with their labels in the form that cscore stores."""
    forms, repairs = {}, Counter[str]()
    for layer in LAYERS:
        written = Counter(chain.from_iterable(getattr(d.sentence, layer) or () for d in given))
        # A layer that is empty throughout, as in a test split, holds no labels.
        forms[layer] = _clean_forms(layer, written, given, at, options) if any(written) else {}
        if layer == "lang" and forms[layer]:
            repairs += relabelled(written, options.languages)
    is_bioes = any(tag[0] in "ES" for tag in forms["ner"].values())
    repairs.update(["files converted from BIOES to BIO"] * is_bioes)
    has_classes = merge_neutral(forms["lang"].values()) != tuple(forms["lang"].values())
    sentences = []
    for draft in given:
        layers: dict[str, Any] = {}
        for layer, form in forms.items():
            if (labels := getattr(draft.sentence, layer)) is not None:
                layers[layer] = tuple(map(form.__getitem__, labels)) if form else None
        if is_bioes and layers.get("ner"):
            layers["ner"] = from_bioes(layers["ner"])
        if has_classes and (fine := layers.get("lang")) and merge_neutral(fine) != fine:
            layers |= {"lang": merge_neutral(fine), "fine_lang": fine}
        sentences.append(replace(draft.sentence, **layers) if layers else draft.sentence)
    return Loaded(sentences, repairs)


def split_row(row: dict[str, Any], roles: Roles) -> tuple[dict[str, Any], dict[str, Any]]:
    """A row's values by role, and the other values by name."""
    values, extra = {}, dict(row)
    for name, role in roles.by_column.items():
        if role != SKIP and row.get(name) is not None:
            values[role] = row[name]
        if role not in _USUAL_NAMES or plain(name) in _USUAL_NAMES[role]:
            extra.pop(name, None)
    return values, extra


def _sentence(row: dict[str, Any], position: str, roles: Roles, options: ReadOptions) -> Sentence:
    values, extra = split_row(row, roles)
    text, fields = as_text(values.get("text")), dict[str, Any]()
    layers = {layer: as_words(values[layer]) for layer in LAYERS if layer in values}
    if tokens := _strings(as_words(values.get("token")), "tokens"):
        fields = _stored_fields(extra, len(tokens), text)
    elif roles.column(SPANS):
        spans, layer = as_list(values.get(SPANS)) or [], options.layer or "ner"
        tokens, fields["offsets"], layers[layer] = labelled_tokens(text, spans, layer == "ner")
    else:
        tokens, fields["offsets"] = token_spans(text)
        layers = {layer: labels for layer, labels in layers.items() if labels}
    # Annotation tools write one label as a list of one.
    labels = as_list(values.get(LABEL))
    labels = [values.get(LABEL)] if labels is None else labels
    if len(labels) > 1:
        extra[str(roles.column(LABEL))] = values[LABEL]
    elif label := "".join(map(as_text, labels)).strip() or fields.get("label"):
        fields["label"] = options.rename(LABEL, label) if options.rename else label
    for layer, labels in layers.items():
        if options.rename:
            labels = [options.rename(layer, as_text(label)) for label in labels]
        fields[layer] = _strings(labels, layer)
    predicted = set(re.findall(r"\w+", str(extra.pop(PREDICTED, "")))) & {*LAYERS, "label"}
    fields |= {"text": text} if text else {}
    name = as_text(values.get("id")).strip() or position
    return Sentence(
        name, tokens, predicted=tuple(sorted(predicted)) or None, extra=extra or None, **fields
    )


def _strings(values: list[Any], name: str) -> tuple[str, ...]:
    kinds = set(map(type, values))
    if not kinds <= {str, type(None)}:
        raise InputError(
            f'"{name}" is not a list of strings. Write each item as text, not as a number.'
        )
    return tuple(values if kinds == {str} else map(as_text, values))


def _stored_fields(extra: dict[str, Any], size: int, text: str) -> dict[str, Any]:
    """Move the fields that cscore writes, such as offsets, out of `extra` if they are valid."""

    def parsed(value: Any) -> Any:
        return json.loads(value) if isinstance(value, str) else value

    def each(values: Any) -> list[Any]:
        return [parsed(value) for value, _ in zip(parsed(values), range(size), strict=True)]

    fields: dict[str, Any] = {}
    for key, value in list(extra.items()):
        with suppress(TypeError, ValueError, RecursionError):
            if key == SENTENCE_LABEL or (key == "text" and not text):
                fields[key.removeprefix("sentence_")] = value + "" or None
            elif key == "probability":
                fields[key] = float(value)
            elif key == "offsets":
                fields[key] = tuple((int(start), int(end)) for start, end in each(value))
            elif key == "confidence" or key in CONFIDENCES.values():
                layers = parsed(value) if key == "confidence" else {key.split("_")[0]: value}
                found = {x: tuple(map(float, each(v))) for x, v in dict.items(layers)}
                fields["confidence"] = fields.get("confidence", {}) | found
            else:
                continue
            del extra[key]
    offsets = fields.get("offsets")
    if offsets and offsets[0][0] == 1 and FORMULA.match(text or fields.get("text") or ""):
        fields["offsets"] = tuple((start - 1, end - 1) for start, end in offsets)  # from CSV
    return fields


def _clean_forms(
    layer: str, written: Iterable[str], given: Sequence[Draft], at: str, options: ReadOptions
) -> dict[str, str]:
    """Map each label as written to its clean form. An error names the label's first line."""
    forms = {}
    for label in written:
        try:
            forms[label] = clean_label(layer, label, options.languages)
            codes = dict.fromkeys(merge_neutral(forms.values())) if layer == "lang" else {}
            if len(codes) > MAX_LANGUAGES:
                raise InputError(
                    f"more than {MAX_LANGUAGES} different languages, such as {some(codes)}. "
                    "Check which column holds them."
                )
        except InputError as error:
            draft = next(d for d in given if label in (getattr(d.sentence, layer) or ()))
            line = _line(draft.lines, getattr(draft.sentence, layer).index(label))
            raise InputError(f"{at} {line}: {error}") from error
    return forms


def _line(lines: Sequence[int], token: int) -> int:
    return lines[min(token, len(lines) - 1)]


def _too_long(place: str) -> InputError:
    return InputError(
        f"{place}: a sentence of more than {MAX_TOKENS:,} tokens starts here. "
        "Split it, or add the blank lines that are missing between sentences."
    )


def token_rows(
    whole: Mapping[str, Any], columns: Mapping[str, Sequence[Any]]
) -> list[dict[str, Any]]:
    """A row for each token, with the values of the `whole` sentence. A long value is not repeated,
    so that the output grows linearly with the text."""
    if not columns:
        return [dict(whole)]
    short = {name: value for name, value in whole.items() if len(as_text(value)) <= _REPEATED}
    rows = (dict(zip(columns, cells, strict=True)) for cells in zip(*columns.values(), strict=True))
    return [{**(short if i else whole), **row} for i, row in enumerate(rows)]


def _grouped_rows(table: Table, roles: Roles) -> list[tuple[Sequence[int], dict[str, Any]]]:
    """Join token rows into one row a sentence, with lists as cells. Also give its lines."""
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
    """Whether the cells hold one value for the sentence, such as its speaker."""
    is_long = len(as_text(cells[0])) > _REPEATED
    return cells.count(cells[0]) == len(cells) or (is_long and not any(cells[1:]))


def _blocks(table: Table, ids: list[str], content: list[str]) -> Iterator[tuple[str, list[Row]]]:
    """Each sentence's id and rows. It ends where the id changes or, without ids, at a blank row. An
    empty id continues the sentence above."""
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
                raise _too_long(f"{table.at} {block[0][0]}")
    if block:
        yield "-".join(key), block
