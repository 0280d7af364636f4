"""A table in, and the same table out, with columns for what a model predicted.

The command, `Pipeline.table` and the dashboard's download all come through here.
"""

import json
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any, Literal

from cscore.data.formats.delimited import SENTENCE_LABEL
from cscore.data.formats.names import LABEL, ReadOptions, plain
from cscore.data.formats.roles import Roles, find_roles
from cscore.data.formats.sentences import (
    CONFIDENCES,
    Draft,
    chunked,
    cleaned,
    corpus_of,
    drafts,
    token_rows,
)
from cscore.data.formats.table import FORMULA, Row, Table
from cscore.data.reading import frame_table, is_frame, refuse_pairs
from cscore.data.records import LAYERS, PREDICTED, Sentence
from cscore.data.stored import row_of
from cscore.data.writing import (
    BINARY_FORMATS,
    TABLE_FORMATS,
    as_in_csv,
    format_of,
    refuse_to_empty,
    write_chunks,
    write_table,
)
from cscore.errors import InputError

RowUnit = Literal["post", "token"]
Chunks = Iterable[list[Sentence]]
# It tags a stream of chunks, and gives each tag's confidence if asked.
Annotate = Callable[[Chunks, bool], Chunks]
Values = dict[str, Any]
_SUMMARIES = {"entities", "switches", "cmi", "main_language"}


def write_tagged(
    path: Path, table: Table, options: ReadOptions, annotate: Annotate, rows: RowUnit | None = None
) -> None:
    """A table of posts gains columns. A corpus is written anew, with the model's layers."""
    roles, suffix = find_roles(table, options), format_of(path)
    refuse_pairs(table, roles)
    if _is_written_anew(table, roles, rows, suffix):
        tagged = annotate(table_sentences(table, options, roles), True)
        return write_chunks(path, ([*map(_refreshed, chunk)] for chunk in tagged))
    if not any(row for _, row in table.first):
        refuse_to_empty(path)
    if roles.by_token or table.kind == "corpus":
        sentences = corpus_of(drafts(table, roles, options), table.at, options).items
        table = Table.of_objects(enumerate(map(row_of, sentences), start=1), table.at)
        roles = find_roles(table, options := ReadOptions())
    # In JSON, every row of a table has every key. A row without an id gets the one it is scored by.
    blank = None if table.kind == "workbook" else ""
    empty = dict.fromkeys(table.names if table.kind != "objects" else (), blank)
    needs_id = suffix == ".jsonl" and not roles.column("id") and "id" not in table.names

    def joined(draft: Draft, added: Values, columns: Values) -> list[Row]:
        row = ({"id": draft.sentence.id} if needs_id else {}) | empty | draft.row | added
        return [(draft.lines[0], row) for row in token_rows(row, columns)]

    chunks = _predictions(table, roles, options, annotate, rows or "post", suffix)
    spelt = table.names if table.kind in ("csv", "columns") else []
    numeric = [name for name in spelt if name != roles.column("text")]
    numeric += ["predicted_label"] * (roles.column(LABEL) in numeric)
    output = ([row for entry in chunk for row in joined(*entry)] for chunk in chunks)
    return write_table(path, output, table, numeric)


def table_sentences(table: Table, options: ReadOptions, roles: Roles | None = None) -> Chunks:
    """The table's sentences, some at a time."""
    roles = roles or find_roles(table, options)
    refuse_pairs(table, roles)
    given = drafts(table, roles, options)
    parts = [given] if roles.by_token else chunked(given)
    return (corpus_of(part, table.at, options).items for part in parts)


def _is_written_anew(table: Table, roles: Roles, rows: RowUnit | None, suffix: str) -> bool:
    """Whether the output is a corpus, and not the input's rows with more columns."""
    if suffix not in TABLE_FORMATS:
        return True
    if rows == "post" or (rows == "token" and suffix == ".jsonl"):
        return False
    if _is_in_place(table, roles, suffix):
        return False
    if table.kind == "objects" and roles.column("token") and suffix not in BINARY_FORMATS:
        return table.arrow is None or roles.by_token or not roles.column("text")
    return roles.by_token or table.kind == "corpus"


def _is_in_place(table: Table, roles: Roles, suffix: str) -> bool:
    """JSON Lines with cscore's own keys keeps its rows, and a layer is replaced where it stands."""
    usual = all(roles.column(layer) in (None, layer) for layer in LAYERS)
    usual = usual and all(roles.column(layer) for layer in LAYERS if layer in table.names)
    is_json = table.kind == "objects" and table.arrow is None and suffix == ".jsonl"
    return is_json and usual and roles.column("token") == "tokens" and not roles.by_token


def tagged_frame(frame: Any, annotate: Annotate, text: str | None, rows: RowUnit) -> Any:
    """A copy of a DataFrame with the predictions for its `text` column, a row a post or a token."""
    if rows not in ("post", "token"):
        raise InputError(f"rows is post or token, not {rows!r}.")
    if not is_frame(frame):
        raise InputError(
            f"table() takes a DataFrame, not a {type(frame).__name__}. "
            'For some texts, write pandas.DataFrame({"text": texts}).'
        )
    import pandas  # cscore does not need it, but a caller with a DataFrame has it

    table = frame_table(frame)
    options = ReadOptions(named={} if text is None else {str(text): "text"})
    roles = find_roles(table, options)
    refuse_pairs(table, roles)
    if roles.by_token:
        raise InputError("The table has a token a row. Give it a text a row.")
    places, values = [], []
    for chunk in _predictions(table, roles, options, annotate, rows, ""):
        for draft, added, columns in chunk:
            new = token_rows(added, columns)
            values += new
            places += [draft.lines[0] - 1] * len(new)
    result = frame.iloc[places].copy()
    for name in dict.fromkeys(name for row in values for name in row):
        cells = [row.get(name) for row in values]
        # Whole numbers stay whole beside the gaps of empty posts.
        is_whole = set(map(type, cells)) - {type(None)} == {int}
        result[name] = pandas.Series(cells, dtype="Int64" if is_whole else None).array
    return result


def _predictions(
    table: Table, roles: Roles, options: ReadOptions, annotate: Annotate, rows: RowUnit, suffix: str
) -> Iterator[list[tuple[Draft, Values, Values]]]:
    """Every row in order, with the values to add and, for a row a token, the columns. An added
    column whose name is taken starts with `predicted_`."""
    waiting: deque[list[Draft]] = deque()
    numbers, in_place = count(1), rows == "post" and _is_in_place(table, roles, suffix)
    taken = {plain(name) for name in table.names}
    taken |= {role for role in (LABEL, *LAYERS) if roles.column(role) in table.names}
    kinds = set(map(type, table.cells(roles.column(LABEL)))) - {type(None)}
    empty: Values = {}

    def given() -> Iterator[list[Sentence]]:
        for chunk in chunked(drafts(table, roles, options)):
            waiting.append(chunk)
            items = cleaned([draft for draft in chunk if draft.sentence.tokens], table.at, options)
            # What an earlier model gave has its columns already.
            yield [replace(s, predicted=None) if s.predicted else s for s in items.items]

    def freed(values: Values, row: Values) -> Values:
        if in_place:
            return {k: v for k, v in values.items() if k in row or k not in _SUMMARIES}
        free = {}
        for name, value in values.items():
            while name != PREDICTED and (name in taken or name in row):
                name = f"predicted_{name}"
            free[name] = value
        return free

    for sentences in annotate(given(), suffix == ".jsonl" or rows == "token"):
        tagged, found = iter(sentences), []
        for draft in waiting.popleft():
            added: Values = {"sentence": next(numbers)} if rows == "token" else {}
            columns: Values = {}
            if draft.sentence.tokens:
                sentence = next(tagged)
                layers = sentence.predicted or ()
                if rows == "token":
                    columns = _token_columns(as_in_csv(sentence) if suffix == ".csv" else sentence)
                else:
                    added = _post_values(sentence, bool(roles.column("token")), suffix)
                if LABEL in layers:
                    name = SENTENCE_LABEL if rows == "token" else LABEL
                    added[name] = _typed(sentence.label, kinds)
                    added["probability"] = sentence.probability
                added[PREDICTED] = sorted({*layers, *(draft.sentence.predicted or ())})
            empty |= dict.fromkeys(["sentence", *columns, *added] if rows == "token" else added)
            found.append((draft, added, columns))
        yield [
            (d, freed(empty | added, d.row), freed(columns, d.row)) for d, added, columns in found
        ]


def _typed(label: Any, kinds: set[type]) -> Any:
    """The label as a number or a truth value if the table's own are, so that the two compare."""
    with suppress(ValueError):
        value = json.loads(label.lower())
        if (kinds == {bool} == {type(value)}) or (kinds and kinds | {type(value)} <= {int, float}):
            return value
    return label


def _refreshed(sentence: Sentence) -> Sentence:
    """The sentence with the summaries that an earlier tagging left in it brought up to date."""
    if not (sentence.extra and sentence.offsets and _SUMMARIES & {*sentence.extra}):
        return sentence
    new = sentence.summaries(sentence.predicted or ())
    return replace(sentence, extra={k: new.get(k, v) for k, v in sentence.extra.items()})


def _post_values(sentence: Sentence, listed: bool, suffix: str) -> Values:
    """A row whose tokens are `listed` has them already."""
    values: Values = {} if listed else {"tokens": list(sentence.tokens)}
    layers = [layer for layer in LAYERS if layer in (sentence.predicted or ())]
    values |= {layer: list(sentence.written(layer) or ()) for layer in layers}
    values |= sentence.token_scripts | sentence.summaries(layers)
    if suffix == ".csv" and sentence.offsets and FORMULA.match(sentence.text or ""):
        for entity in values.get("entities", ()):  # the cell starts with an added apostrophe
            entity |= {"start": entity["start"] + 1, "end": entity["end"] + 1}
    if suffix == ".jsonl" and not listed:
        values["offsets"] = sentence.offsets
    if suffix == ".jsonl" and sentence.confidence:
        values["confidence"] = sentence.confidence
    return values


def _token_columns(sentence: Sentence) -> Values:
    columns: dict[str, Sequence[Any]] = {"token": sentence.tokens}
    if sentence.offsets:
        columns["start"], columns["end"] = zip(*sentence.offsets, strict=True)
    for layer in LAYERS:
        if labels := sentence.written(layer):
            columns[layer] = labels
        if probabilities := (sentence.confidence or {}).get(layer):
            columns[CONFIDENCES[layer]] = probabilities
    return columns | sentence.token_scripts
